#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {

void draw_compute_panel(Ui& ui) {
  heading(ui.job.recipe ? "2  Compute" : "Compute");
  explain("compute");
  setting_choice(ui, "Engine", "engine", engine_names,
                 static_cast<std::size_t>(ui.job.settings.compute.engine));
  button_row(ui, {{"Compute", {"compute"}}, {"Race engines", {"show-race"}}});
  const std::optional<Lap>& lap = ui.job.results.last_lap;
  if (!lap) return label("Every end against every other", theme::dim, Face::small);
  const auto pairs = static_cast<double>(pair_count(ui.job.lot()->ends()));
  paragraph(fmt::format("{} pairs in {} on {}", grouped(pairs), duration_text(lap->compute_ms), lap->engine),
            theme::text);
  hint(lap->device);
}

}  // namespace pipefit
