#include "job/command_table.hpp"

#include <algorithm>

namespace pipefit {

void CommandTable::add(std::string name, std::string usage, std::string help, Run run) {
  add(std::move(name), std::move(usage), std::move(help), Effect::ordinary, std::move(run));
}

void CommandTable::add(std::string name, std::string usage, std::string help, Effect effect, Run run) {
  commands_.push_back({std::move(name), std::move(usage), std::move(help), effect, std::move(run)});
}

const Command& CommandTable::find(std::string_view name) const {
  const auto found = std::ranges::find(commands_, name, &Command::name);
  if (found == commands_.end())
    throw InputError(fmt::format("unknown command '{}': the command 'commands' lists them", name));
  return *found;
}

void CommandTable::run(const Words& words) const {
  if (words.empty()) return;
  const Command& command = find(words.front());
  const Words slots = split_words(command.usage);
  const auto least = static_cast<std::size_t>(
      std::ranges::count_if(slots, [](const std::string& slot) { return slot[0] != '['; }));
  const bool open_ended = command.usage.find("...") != std::string::npos;
  const Arguments arguments(words);
  if (arguments.size() < least || (arguments.size() > slots.size() && !open_ended))
    throw InputError(fmt::format("usage: {} {}", command.name, command.usage));
  command.run(arguments);
}

Words split_words(const std::string& line) {
  constexpr std::string_view blanks = " \t\n\v\f\r";
  Words words;
  for (std::size_t at = 0; (at = line.find_first_not_of(blanks, at)) < line.size() && line[at] != '#'; ++at) {
    std::string& word = words.emplace_back();
    if (line[at] != '"') {
      word = line.substr(at, line.find_first_of(blanks, at) - at);
      at += word.size();
      continue;
    }
    for (++at; at < line.size() && line[at] != '"'; ++at) {
      // Any other backslash stays, as a path on Windows needs.
      if (line[at] == '\\' && (line[at + 1] == '"' || line[at + 1] == '\\')) ++at;
      word += line[at];
    }
    if (at == line.size()) throw InputError("a quotation mark is not closed");
  }
  return words;
}

}  // namespace pipefit
