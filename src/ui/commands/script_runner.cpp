#include "ui/commands/script_runner.hpp"

#include "ui/commands/script.hpp"

namespace pipefit {

void ScriptRunner::add_commands(CommandTable& table, const std::function<void()>& before_try,
                                const ShowError& show_error) {
  table.add("async", "on|off", "With 'on', go to the next line without waiting for background work",
            [this](const Arguments& arguments) { waits_ = !arguments[0].flag(); });
  table.add("wait", "", "Wait for the background work", [this](const Arguments&) { waiting_ = true; });
  table.add("try", "COMMAND...", "Run a command; if it fails, show that in the window and go on",
            [this, &table, before_try, show_error](const Arguments& arguments) {
              Words words(arguments.size());
              for (std::size_t at = 0; at < words.size(); ++at) words[at] = arguments[at].text;
              strict_ = false;
              before_try();
              try {
                table.run(words);
              } catch (const std::exception& error) {
                show_error(error);
              }
            });
}

void ScriptRunner::advance(Script& script, const Execute& execute) {
  const auto line = waiting_ ? std::nullopt : script.next();
  if (!line) return;
  try {
    const Words words = split_words(line->text);
    if (words.empty()) return;
    waiting_ = strict_ = waits_;
    execute(words);
  } catch (InputError& error) {
    error.locate(line->where);
    throw;
  }
}

}  // namespace pipefit
