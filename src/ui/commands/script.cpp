#include "ui/commands/script.hpp"

#include <fmt/format.h>

#include "io/table/text_file.hpp"
#include "platform/process.hpp"

namespace pipefit {

Script::Script(const std::filesystem::path& path, std::function<void()> wake)
    : name_(path == "-" ? "standard input" : path.string()), open_(path == "-") {
  if (open_)
    listener_ =
        std::jthread([this, wake = std::move(wake)](const std::stop_token& stop) { listen(stop, wake); });
  if (path.empty() || path == "-") return;
  TextFile file(path, "");
  for (std::string_view piece = file.next(); !piece.empty(); piece = file.next()) add(piece);
  add("\n");
}

void Script::add(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) continue;
    if (text[at] == '\n' || text[at] == '\r')
      lines_.emplace_back();
    else
      lines_.back() += text[at];
  }
}

void Script::listen(const std::stop_token& stop, const std::function<void()>& wake) {
  for (bool is_open = true; is_open;) {
    const std::string bytes = platform::read_standard_input(stop);
    if (stop.stop_requested()) return;
    is_open = !bytes.empty();
    add(is_open ? bytes : "\n");
    const std::scoped_lock lock(mutex_);
    open_ = is_open;
    wake();
  }
}

std::optional<Script::Line> Script::next() {
  const std::scoped_lock lock(mutex_);
  if (lines_.size() < 2) return std::nullopt;
  Line line{std::move(lines_.front()), fmt::format("{}, line {}", name_, ++taken_)};
  lines_.pop_front();
  return line;
}

bool Script::has_line() {
  const std::scoped_lock lock(mutex_);
  return lines_.size() > 1;
}

bool Script::finished() {
  const std::scoped_lock lock(mutex_);
  return !open_ && lines_.size() < 2;
}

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
