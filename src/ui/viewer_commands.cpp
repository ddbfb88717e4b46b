// Commands that need the window itself.

#include <cstdio>

#include "ui/state_json.hpp"
#include "ui/viewer.hpp"

namespace pipefit {
namespace {

void print_line(const std::string& line) {
  fmt::print("{}\n", line);
  std::fflush(stdout);
}

}  // namespace

void Viewer::add_own_commands() {
  commands_.add("save-project", "", "Save the project where it came from, or ask where",
                [this](const Arguments&) {
                  job_.state().need_lot();
                  if (job_.state().project_path.empty()) return view_.open(Dialog::save);
                  if (view_.dialog == Dialog::unsaved) view_.open(Dialog::none);
                  job_.save(job_.state().project_path);
                });
  commands_.add("drop", "FILE...", "Do as if these files were dropped on the window",
                [this](const Arguments& arguments) { take_dropped(arguments.paths()); });

  commands_.add("resize", "WIDTH HEIGHT", "Set the window's size", [this](const Arguments& arguments) {
    asked_size_ = {};
    window_.resize({arguments[0].count(1, 8192), arguments[1].count(1, 8192)});
    pacer_.owe(2);
  });
  commands_.add("redraw", "", "Set the 3-D view and the heatmap up again after a failure",
                [this](const Arguments&) { display_.retry(); });
  commands_.add("tour", "[on|off|next|previous|pause]",
                "Play a minute's tour of the open lot, step through it, or pause it and go on",
                [this](const Arguments& arguments) {
                  const std::string_view word = arguments.empty() ? "" : arguments[0].text;
                  if (word == "next" || word == "previous") return tour_.step(word == "next" ? 1 : -1);
                  if (word == "pause") return tour_.pause(!tour_.is_paused());
                  arguments.toggled(false) ? tour_.start() : tour_.stop();
                });
  commands_.add("quit", "", "Close the window", Effect::loses_work,
                [this](const Arguments&) { quit_ = true; });
}

void Viewer::add_script_commands() {
  commands_.add("state", "", "Print the state as one line of JSON", [this](const Arguments&) {
    display_.update(job_.state(), lift_, live_, view_);
    print_line(state_json(ui_, frames_));
  });
  commands_.add("pick", "X Y", "Print what lies at a place in the 3-D view, each from -1 to 1, as JSON",
                [this](const Arguments& arguments) {
                  display_.update(job_.state(), lift_, live_, view_);
                  print_line(pick_json(ui_, pick({arguments[0].number(-1, 1), arguments[1].number(-1, 1)})));
                });
  commands_.add("commands", "", "Print the commands", [this](const Arguments&) {
    for (const Command& command : commands_.all())
      print_line(fmt::format("{} {}\t{}", command.name, command.usage, command.help));
  });
  commands_.add("play", "SECONDS", "Let this much time pass for all that moves",
                [this](const Arguments& arguments) {
                  const auto ticks = static_cast<int>(std::round(arguments[0].number(0, 600) * 60));
                  for (int tick = 0; tick < ticks; ++tick) {
                    pass_time(1.0 / 60, false);
                    take_in_work();
                  }
                });
  runner_.add_commands(
      commands_, [this] { view_.message = {}; }, [this](const std::exception& error) { show_error(error); });
}

}  // namespace pipefit
