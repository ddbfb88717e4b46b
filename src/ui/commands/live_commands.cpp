#include <fmt/ranges.h>

#include "ui/commands/view_commands.hpp"

namespace pipefit {
namespace {

double slider_value(Slider slider, Value value, const LiveJob& live) {
  const SliderScale scale = live.scale_of(slider);
  if (slider == Slider::filter) return value.is_none() ? WhatIf::no_filter : value.number(scale.least, 1e6);
  if (slider != Slider::pipes) return value.number(scale.least, scale.most);
  const auto all = static_cast<std::uint32_t>(scale.most);
  return value.text == "all" ? all : value.count(2, all);
}

void change_live(const Arguments& arguments, View& view, LiveJob& live) {
  enum class Other { engine = slider_names.size(), reset };
  std::vector<std::string_view> names(slider_names.begin(), slider_names.end());
  names.insert(names.end(), {"engine", "reset"});
  const auto chosen = arguments[0].choice<Other>(names);
  if ((chosen == Other::reset) != (arguments.size() == 1))
    throw InputError(fmt::format("live {} {}", arguments[0].text,
                                 chosen == Other::reset ? "takes no value" : "needs a value"));
  if (chosen == Other::reset) {
    view.matrix.limit_mm.reset();
    return live.reset();
  }
  const std::string name = fmt::format("live {}", arguments[0].text);
  const Value value{name, arguments[1].text};
  if (chosen == Other::engine) return live.set_engine(value.choice<LiveEngine>(live_engine_names));
  const auto slider = static_cast<Slider>(chosen);
  live.set(slider, slider_value(slider, value, live));
}

}  // namespace

void add_live_commands(CommandTable& table, View& view, Job& job, LiveJob& live) {
  const auto in_live = [&](auto run) {
    return [&, run](const Arguments& arguments) {
      job.state().need_lot();
      if (view.layout != Layout::live) lay_out_for(Layout::live, view, job.state());
      live.set_on(true);
      run(arguments);
    };
  };
  table.add("live", "NAME [VALUE]",
            fmt::format("Ask what if, leaving the job as it is: set {} or engine, or reset them all",
                        fmt::join(slider_names, ", ")),
            in_live([&](const Arguments& arguments) { change_live(arguments, view, live); }));
  table.add("live-play", "[on|off]", "Let the sliders move by themselves",
            in_live([&](const Arguments& arguments) { live.play(arguments.toggled(live.is_playing())); }));
  table.add("live-lot", "own|auto|PIPES",
            "Work on the open lot, or on a sample: of as many pipes as the engine matches in a third of a "
            "frame, or of "
            "so many",
            in_live([&](const Arguments& arguments) {
              live.use_sample(arguments[0].text == "own"    ? std::nullopt
                              : arguments[0].text == "auto" ? std::optional(live.pipes_in_a_frame())
                                                            : arguments[0].count());
            }));
  table.add("sweep", "NAME|none", "Plot the best string's worst weld and failing welds against one slider",
            in_live([&](const Arguments& arguments) {
              live.start_sweep(arguments[0].is_none()
                                   ? std::nullopt
                                   : std::optional(arguments[0].choice<Slider>(slider_names)));
            }));
  table.add("save-sweep", "FILE", "Write the sweep (.csv, .xlsx)", [&](const Arguments& arguments) {
    if (!live.lot() || !live.sweep() || !live.sweep()->is_finished())
      throw InputError("no sweep has been run to its end: start one in the Live layout, or wait for it");
    const OutputTable rows = live.sweep()->table(live.is_sample() ? "simulated sample" : job.state().name(),
                                                 live.colours().limit_mm);
    job.save_list(arguments.paths().front(), [rows] { return OutputTable(rows); }, "Sweep");
  });
}

}  // namespace pipefit
