#include "job/command_table.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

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
  std::istringstream stream(line);
  Words words;
  for (std::string word; stream >> std::ws && stream.peek() != '#' && !stream.eof(); words.push_back(word))
    if (!(stream >> std::quoted(word))) throw InputError("a quotation mark is not closed");
  return words;
}

}  // namespace pipefit
