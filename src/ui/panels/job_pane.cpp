#include "ui/panels/job_pane.hpp"

#include "report/phrases.hpp"
#include "text/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

/// The open lot's matrix both ways, with each time under its button.
void draw_with_and_without(Ui& ui) {
  const bool has_lot = ui.job.lot() != nullptr;
  button_row(ui, {{"With OpenCL", {"compute", "opencl"}, has_lot}, {"Without", {"compute", "cpu"}, has_lot}});
  const auto& [rule, with, without] = ui.job.results.timed;
  if (!with && !without) return;
  const double ratio = with && without ? without->compute_ms / with->compute_ms : 1;
  for (const auto& [lap, name, wins] :
       {std::tuple{&with, "With OpenCL", ratio > 1}, {&without, "Without", ratio < 1}})
    if (const Rect& above = ui.places.at(name); *lap)
      draw::text(above.at(0.5F, 1) + px(0, 2), {0.5F, 0}, duration_text((*lap)->compute_ms),
                 wins ? theme::pass : theme::text, Face::strong);
  ImGui::Dummy({room().x, px(13)});
  hint(fmt::format("With: {}\nWithout: {}", with ? with->device : "not timed yet",
                   without ? without->device : "not timed yet"));
  if (!with || !without) return;
  const std::string verdict =
      fmt::format("OpenCL {} is {} {}", ui.live.has_gpu() ? "on the GPU" : "with no GPU",
                  times_text(std::max(ratio, 1 / ratio)), ratio >= 1 ? "as fast" : "as slow");
  paragraph(verdict, theme::text);
  ui.labels.push_back({verdict, last_item()});
}

void draw_compute_panel(Ui& ui) {
  heading(ui.job.recipe ? "2  Compute" : "Compute");
  explain("compute");
  setting_choice(ui, "Engine", "engine", engine_names,
                 static_cast<std::size_t>(ui.job.settings.compute.engine));
  button_row(ui, {{"Compute", {"compute"}}, {"Race engines", {"show-race"}}});
  const std::optional<Lap>& lap = ui.job.results.last_lap;
  if (!lap) return label("Every end against every other", theme::dim, Face::small);

  paragraph(fmt::format("{} pairs in {} on {}", pairs_text(ui.job.lot()->pipes()),
                        duration_text(lap->compute_ms), lap->engine),
            theme::text);
  hint(lap->device);
}

/// Needs a plan.
void draw_line_panel(Ui& ui) {
  const Changes& changes = ui.job.report->changes;
  setting_row(ui, "Job", "job", "its title");
  paragraph(changes.since == nullptr ? "No revision is issued yet."
                                     : fmt::format("The crew holds revision {} of {}.", changes.since->name,
                                                   changes.since->stamp.date));
  if (!changes.empty())
    paragraph(
        fmt::format("{}: {}.", changes.since == nullptr ? "So far" : "Since then", changes_phrase(changes)),
        theme::limit);
  if (!ui.job.report->findings->warnings.empty())
    paragraph("The readings contradict the scans: see Readings.", theme::fail);
  button_row(ui, {{"Changes, issue…", {"dialog", "changes"}}, {"Mend…", {"choices"}}});
}

void draw_header(Ui& ui) {
  const Lot& lot = *ui.job.lot();
  const Rect row = Rect::sized(vec(ImGui::GetCursorScreenPos()), {room().x - px(corner_width), px(24)});
  ImGui::PushClipRect(im(row.low), im(row.high), true);
  label(ui.job.name(), theme::text, Face::large);
  ImGui::PopClipRect();
  const Report* report = ui.job.report.get();
  label(fmt::format("{} pipes{}", grouped(lot.pipes()),
                    report == nullptr ? ""
                                      : fmt::format(", {} of {} made", grouped(report->verdict.made),
                                                    counted(report->welds.size(), "weld"))),
        theme::dim, Face::small);
  if (report == nullptr) return;
  const Rect track = surface(ui, "progress", {room().x, px(4)});
  draw::box(track, theme::control, 2);
  draw::box(
      {track.low,
       track.at(static_cast<float>(report->verdict.made) / static_cast<float>(report->welds.size()), 1)},
      theme::pass, 2);
}

}  // namespace

void JobPane::draw_recipe(Ui& ui) {
  if (const auto& recipe = ui.job.recipe; recipe && lot_revision_ != ui.job.lot_revision) {
    model_ = static_cast<std::size_t>(recipe->model);
    has_outside_ = recipe->has_outside;
    numbers_ = {std::to_string(recipe->pipes), std::to_string(recipe->points), std::to_string(recipe->seed)};
  }
  lot_revision_ = ui.job.lot_revision;

  if (ui.job.recipe || !ui.job.project) heading("1  Pipes");
  if (const Lot* lot = ui.job.lot(); lot != nullptr && ui.job.recipe) {
    ImGui::SameLine();
    draw::text(vec(ImGui::GetCursorScreenPos()) + glm::vec2(room().x - px(corner_width), px(1)), {1, 0},
               fmt::format("{} pipes, {} points", grouped(lot->pipes()), grouped(lot->points)), theme::dim);
    ImGui::NewLine();
  }
  caption("Model", "model");
  if (const auto model = choice(ui, "model", model_names, model_))
    model_ = static_cast<std::size_t>(parse_model(*model));

  const float width = share_of_row(3);
  const ImVec2 corner = ImGui::GetCursorPos();
  constexpr std::array titles{"Pipes", "Points", "Seed"};
  constexpr std::array terms{"", "samples", "seed"};
  for (std::size_t at = 0; at < titles.size(); ++at) {
    ImGui::SetCursorPos(
        {corner.x + static_cast<float>(at) * (width + ImGui::GetStyle().ItemSpacing.x), corner.y});
    ImGui::BeginGroup();
    label(titles.at(at), theme::dim, Face::small);
    explain(terms.at(at));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
    ImGui::SetNextItemWidth(width);
    if (const auto typed = field(ui, titles.at(at), numbers_.at(at))) numbers_.at(at) = *typed;
    ImGui::EndGroup();
  }

  ImGui::Checkbox("With an outside", &has_outside_);
  const Words generate{"generate",  std::string(model_names.at(model_)), numbers_[0], numbers_[1],
                       numbers_[2], has_outside_ ? "outside" : "bore"};
  button_row(ui, {{"Generate", generate}, {"Open scans…", {"dialog", "open"}}});
  draw_with_and_without(ui);
}

void JobPane::draw(Ui& ui) {
  if (ui.job.recipe || !ui.job.project) {
    draw_recipe(ui);
    draw_scan_section(ui);
    draw_compute_panel(ui);
    draw_sort_panel(ui);
    if (ui.job.plan() == nullptr) return;
    heading("4  Line");
    return draw_line_panel(ui);
  }
  draw_header(ui);
  if (ui.job.plan() != nullptr) draw_line_panel(ui);
  draw_sort_panel(ui);
  heading("Scans");
  button_row(ui, {{"Add scans…", {"dialog", "remeasure"}}, {"Read a tally…", {"dialog", "new-tally"}}});
  draw_scan_section(ui);
  if (!section(ui, "Simulated lots and engines", "simulation")) return;
  draw_recipe(ui);
  draw_compute_panel(ui);
}

}  // namespace pipefit
