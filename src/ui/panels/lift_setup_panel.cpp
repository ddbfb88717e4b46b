#include "ui/panels/plain_panels.hpp"
#include "ui/panels/widgets.hpp"

namespace pipefit {
namespace {

void lift_field(Ui& ui, std::string_view title, const std::string& name, double value) {
  setting_field(ui, title, name, fmt::format("{:.6g}", value), "", "lift-set");
}

void draw_stalk_options(Ui& ui, const PlannedLift& planned) {
  const LiftSettings& settings = ui.lift.settings();
  const lift::Setup& setup = planned.setup;
  heading("Stalk");
  setting_field(
      ui, "Stalk number", "stalk",
      settings.pipe_count || settings.length_m ? "" : std::to_string(settings.stalk.value_or(0) + 1), "none",
      "lift-set");
  const std::string first = std::to_string(planned.first_pipe + 1),
                    count = settings.pipe_count ? std::to_string(*settings.pipe_count) : "";
  caption("or from pipe no.", "run");
  if (const auto typed = field(ui, "run first", count.empty() ? "" : first))
    ui.issue("lift-set", "run", *typed + ':' + (count.empty() ? "2" : count));
  caption("so many pipes", "run");
  if (const auto typed = field(ui, "run count", count)) ui.issue("lift-set", "run", first + ':' + *typed);
  lift_field(ui, "Outside Ø, mm", "outside-diameter", setup.outside_diameter_m * 1000);
  lift_field(ui, "Wall, mm", "wall", setup.wall_m * 1000);
  lift_field(ui, "E, GPa", "youngs-modulus", setup.steel.youngs_modulus_pa / 1e9);
  lift_field(ui, "Density, kg/m³", "density", setup.steel.density_kg_m3);
  lift_field(ui, "Yield, MPa", "yield", setup.steel.yield_pa / 1e6);
  lift_field(ui, "Damping", "damping", setup.damping_ratio);
  lift_field(ui, "Spacing, m", "spacing", settings.spacing_m);
  setting_switch(ui, "The ground carries the pipe", "ground-bears", settings.ground_bears, "lift-set");
}

void draw_hooks(Ui& ui, const lift::Setup& setup) {
  heading("Supports");
  explain("skid");
  float height = 0;
  for (const lift::Support& support : setup.supports)
    if (support.kind == lift::SupportKind::hook) height = static_cast<float>(support.height_m);
  ImGui::SetNextItemWidth(-1);
  if (slider(ui, "raise", height, {0, 10}, fmt::format("raise the hooks: {:.2f} m", height)))
    ui.issue("raise", fmt::format("{:.2f}", height));
  hint(ui.commands.find("raise").help);
  button(ui, "Back on the skids", {"reset-supports"}, -1);
}

void draw_motion(Ui& ui, const LiftDisplay::Motion& motion) {
  heading("Motion");
  button_row(ui, {{"Pause", {"pause"}, true, motion.paused ? Weight::primary : Weight::plain},
                  {"Step", {"step"}},
                  {"Reset", {"rest"}}});
  if (bool warped = motion.warped; ImGui::Checkbox("Modal warping", &warped)) ui.issue("warp");
  hint(
      "Plain linear modes stretch the pipe in a large swing. Warping turns each section as it moves, and "
      "keeps its length.");
  if (!ui.lift.analysis()) return;
  const std::vector<lift::Mode>& modes = ui.lift.analysis()->modes;
  std::vector<std::string> titles{"none"};
  for (const lift::Mode& mode : modes)
    titles.push_back(fmt::format("{}: {:.2f} Hz {}", titles.size(), mode.frequency_hz,
                                 mode.plane == lift::Plane::vertical ? "up" : "side"));
  caption("Show one mode", "modes");
  const std::vector<std::string_view> names(titles.begin(), titles.end());
  if (const auto chosen =
          choice(ui, "show-mode", names, motion.mode && *motion.mode < modes.size() ? *motion.mode + 1 : 0))
    ui.issue("show-mode", chosen->substr(0, chosen->find(':')));
}

}  // namespace

void draw_lift_setup(Ui& ui) {
  if (!ui.lift.at_rest()) {
    paragraph("There is no stalk to lift until the pipes are sorted.", theme::dim, Face::body);
    button(ui, "Choose a stalk", {"mode", "lift"});
    return;
  }
  draw_stalk_options(ui, ui.lift.at_rest()->planned);
  draw_hooks(ui, ui.lift.at_rest()->planned.setup);
  if (const LiftDisplay* stalk = ui.display.lift()) draw_motion(ui, stalk->motion());
}

}  // namespace pipefit
