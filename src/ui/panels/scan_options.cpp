#include "io/table/text_file.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

void draw_encodings(Ui& ui) {
  std::vector<std::string_view> titles(usual_encodings.begin(), usual_encodings.end());
  const auto name_in_title = [](std::string_view title) { return title.substr(0, title.find(' ')); };
  const std::string& given = ui.job.settings.scan.encoding;
  const auto chosen = static_cast<std::size_t>(
      given.empty() ? 0 : std::ranges::find(titles, given, name_in_title) - titles.begin());
  if (chosen == titles.size()) titles.push_back(given);
  caption("Encoding");
  if (const auto title = choice(ui, "encodings", titles, chosen)) {
    ui.issue("dismiss");  // The refusal under the last encoding.
    ui.issue("set", "encoding", *title == titles[0] ? "none" : name_in_title(*title));
  }
}

void draw_scan_options(Ui& ui) {
  const ScanOptions& options = ui.job.settings.scan;
  label("How scans are read", theme::text, Face::large);
  paragraph("These hold for the next scans that are read.");
  draw_encodings(ui);
  setting_rows(ui, SettingWords::Part::reading);
  caption("Tally", "tally");
  button(ui, options.tally.empty() ? "Choose…" : "Leave it out",
         options.tally.empty() ? Words{"dialog", "tally"} : Words{"set", "tally", "none"});
  ImGui::SameLine();
  label(draw::fitted(printable(options.tally.filename().string()), room().x, Face::body));

  if (bool accepts = !options.accepted.empty(); ImGui::Checkbox("Use scans that are in doubt", &accepts))
    ui.issue("set", "accept", accepts ? "all" : "none");

  ImGui::BeginDisabled(!ui.job.can_read_again());
  if (button(ui, "Read again", {}, share_of_row(3), Weight::primary)) {
    ui.issue("dialog", "none");
    ui.issue("reopen");
  }
  ImGui::SameLine();
  button(ui, "Columns…", {"preview-scans"}, share_of_row(2));
  ImGui::EndDisabled();
  ImGui::SameLine();
  button(ui, "Close", {"dialog", "none"}, -1);
}

}  // namespace pipefit
