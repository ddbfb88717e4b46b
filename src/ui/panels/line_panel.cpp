#include "report/phrases.hpp"
#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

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

}  // namespace pipefit
