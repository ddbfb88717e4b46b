#include "ui/commands/view_commands.hpp"
#include "ui/view/display.hpp"
#include "ui/view/framing.hpp"

namespace pipefit {
namespace {

LiftDisplay& need_stalk(const View& view, Display& display) {
  if (view.mode != Mode::lift || display.lift() == nullptr)
    throw InputError("nothing is being lifted: use 'mode lift' first");
  return *display.lift();
}

void enter(Mode mode, View& view, const JobState& job, LiftJob& lift) {
  if (mode == Mode::lift) lift.begin();
  if (view.layout == Layout::live) lay_out_for(Layout::weld, view, job);
  view.mode = mode;
  view.come_to_rest();
  view.layout = view.layout == Layout::string && mode == Mode::fit_up ? Layout::string : Layout::weld;
  view.goal.yaw_deg = mode == Mode::lift ? -32 : opening_angles.x;
  view.goal.pitch_deg = mode == Mode::lift ? 10 : opening_angles.y;
  if (mode == Mode::lift) suit_to_stalk(view, lift.at_rest()->planned.setup);
  aim_at_weld(view, job, true);
  view.camera = view.goal;
}

}  // namespace

void add_motion_commands(CommandTable& table, View& view, const JobState& job, LiftJob& lift,
                         Display& display) {
  const auto change = [&](auto edit) {
    return [&, edit](const Arguments& arguments) {
      LiftDisplay& stalk = need_stalk(view, display);
      LiftDisplay::Motion motion = stalk.motion();
      edit(motion, arguments);
      stalk.set_motion(motion);
    };
  };
  using Motion = LiftDisplay::Motion;
  table.add("mode", "[fit-up|lift]", "Fit the string up, or lift a stalk of it",
            [&](const Arguments& arguments) {
              enter(!arguments.empty()        ? arguments[0].choice<Mode>(mode_names)
                    : view.mode == Mode::lift ? Mode::fit_up
                                              : Mode::lift,
                    view, job, lift);
            });
  table.add("tool", "pull|skid|hook|clamp|remove", "Choose what the mouse does to the stalk",
            [&](const Arguments& arguments) { view.tool = arguments[0].choice<Tool>(tool_names); });
  table.add("pull", "AT Y Z", "Draw the point AT metres along the stalk towards height Y and side Z",
            change([](Motion& motion, const Arguments& arguments) {
              motion.pull = {arguments[0].number(),
                             {arguments[0].number(), arguments[1].number(), arguments[2].number()}};
              motion.mode.reset();
            }));
  table.add("release", "", "Let go, and let it swing",
            change([](Motion& motion, const Arguments&) { motion.pull.reset(); }));
  const auto pause_stalk = change(
      [](Motion& motion, const Arguments& arguments) { motion.paused = arguments.toggled(motion.paused); });
  table.add("pause", "[on|off]", "Hold the motion still", [&, pause_stalk](const Arguments& arguments) {
    if (!view.assembled) return pause_stalk(arguments);
    view.assembly_waits = arguments.toggled(view.assembly_waits);
  });
  table.add(
      "stress-to-yield", "[on|off]", "Let the stress colours run up to yield, not to what suits this lift",
      [&](const Arguments& arguments) { view.stress_to_yield = arguments.toggled(view.stress_to_yield); });
  table.add("warp", "[on|off]", "Use modal warping, or plain linear modes",
            change([](Motion& motion, const Arguments& arguments) {
              motion.warped = arguments.toggled(motion.warped);
            }));
  table.add(
      "show-mode", "N|none", "Swing one mode by itself, counting from the slowest",
      change([&](Motion& motion, const Arguments& arguments) {
        const auto modes = static_cast<std::uint32_t>(lift.analysis() ? lift.analysis()->modes.size() : 0);
        motion.mode = arguments[0].is_none() ? std::nullopt
                                             : std::optional<std::size_t>(arguments[0].count(1, modes) - 1);
      }));
  table.add("step", "[SECONDS]", "Pause, and move on by one frame or by this long",
            [&](const Arguments& arguments) {
              LiftDisplay& stalk = need_stalk(view, display);
              const double seconds = arguments.empty() ? 1.0 / 60 : arguments[0].number(0, 10);
              Motion motion = stalk.motion();
              motion.paused = true;
              stalk.set_motion(motion);
              stalk.step(seconds);
            });
  table.add("rest", "", "Bring the stalk back to rest",
            [&](const Arguments&) { need_stalk(view, display).reset(); });
}

}  // namespace pipefit
