#include "io/project/spec_file.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>

#include <toml++/toml.h>

#include "io/table/text_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// As the command line would spell it.
std::string text_of(const toml::node& value, const Setting& setting) {
  if (value.is_boolean() && setting.value_name.empty()) return **value.as_boolean() ? "on" : "off";
  if (value.is_string()) return **value.as_string();
  if (value.is_integer()) return std::to_string(**value.as_integer());
  if (value.is_floating_point()) return fmt::format("{}", **value.as_floating_point());
  throw InputError(fmt::format("{} needs {}", setting.name,
                               setting.value_name.empty()
                                   ? "true or false"
                                   : fmt::format("a number or a text in quotes: {}", setting.value_name)));
}

void add_setting(Patch& patch, std::string_view key, const toml::node& value,
                 const std::filesystem::path& folder) {
  if (value.is_table() || value.is_array_of_tables())
    throw InputError(
        fmt::format("[{}] is a table, and a specification has none: write each setting as name = value, and "
                    "zones as zone = [\"1-30:0.3\"]",
                    printable(key)));
  const Setting& setting = find_setting(key);
  // The key for a file of zones is easily taken for the list.
  if (setting.name == "zones" && value.is_array()) return add_setting(patch, "zone", value, folder);
  const std::string name(setting.name);
  if (setting.is_list && value.is_array()) {
    if (value.as_array()->empty()) patch.push_back({&setting, "none", name});
    for (const toml::node& entry : *value.as_array())
      patch.push_back({&setting, text_of(entry, setting), name});
  } else if (value.is_array() && setting.value_name.ends_with(",...")) {
    std::string joined;
    for (const toml::node& entry : *value.as_array())
      joined += (joined.empty() ? "" : ",") + text_of(entry, setting);
    patch.push_back({&setting, joined.empty() ? "none" : joined, name});
  } else {
    const std::string text = text_of(value, setting);
    patch.push_back(
        {&setting, setting.value_name == "FILE" && text != "none" ? (folder / text).string() : text, name});
  }
}

std::string in_quotes(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string value_of(const Setting& setting, const Settings& settings) {
  const std::string text = setting.get(settings);
  if (setting.value_name.empty()) return text == "on" ? "true" : "false";
  if (setting.is_list) {
    std::string entries;
    for (std::optional rest = Value{setting.name, text}; rest; rest = rest->split('\n').second)
      entries += fmt::format("  {},\n", in_quotes(std::string(rest->split('\n').first.text)));
    return "[\n" + entries + ']';
  }
  double number = 0;
  const bool is_number =
      setting.value_name != "NAME" &&
      std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
  return is_number ? text : in_quotes(text);
}

}  // namespace

Patch read_spec(const std::filesystem::path& path) {
  constexpr std::size_t most_bytes = 1 << 20;
  const std::string name = printable(path.string());
  TextFile file(path, "");
  std::string text;
  for (std::string_view piece = file.next(); !piece.empty(); piece = file.next()) {
    text += piece;
    if (text.size() > most_bytes) throw InputError(name + " is over 1 MB, and so is no specification");
  }
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}, line {}: {}. Write name = value, with a decimal point in numbers and straight "
                    "quotes round other values, such as seam-apart = \"100mm\"",
                    name, error.source().begin.line, printable(error.description())));
  }
  Patch patch;
  for (const auto& [key, value] : table) {
    try {
      add_setting(patch, key.str(), value, path.parent_path());
      patched({}, patch);
    } catch (InputError& error) {
      error.locate(fmt::format("{}, line {}", name, key.source().begin.line));
      throw;
    }
  }
  for (const std::string sha256 = file.sha256(); GivenSetting & given : patch) given.sha256 = sha256;
  return patch;
}

std::string spec_of(const Project& project) {
  const Settings settings = settings_of(project);
  std::string text;
  for (const Setting& setting : all_settings())
    if (setting.name == "limit" || (setting.differs(settings, {}) && setting.value_name != "FILE"))
      text += fmt::format("{} = {}\n", setting.name, value_of(setting, settings));
  return text;
}

}  // namespace pipefit
