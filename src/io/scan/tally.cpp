#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "io/scan/read_survey.hpp"
#include "io/table/cells.hpp"
#include "io/table/table.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

// A length outside these is in the wrong unit.
constexpr double shortest_m = 0.05;
constexpr double longest_m = 100;

struct Tally {
  std::vector<std::optional<double>> lengths_m;  ///< Of the survey's pipes.
  std::vector<std::string> strangers;            ///< The first few pipes that the survey lacks.
  std::size_t stranger_count = 0;
};

double length_m(std::string_view text, const Column& column, NumberParser& numbers) {
  const double value = numbers.parse<double>(text).value_or(NAN);
  if (std::isnan(value))
    throw InputError(fmt::format("the length {} is not a number: give one, or remove the row", quote(text)));
  const double metres = value * (column.scale.value_or(1000) / 1000);
  if (metres < shortest_m || metres > longest_m)
    throw InputError(
        fmt::format("a length of {:g} m is not between {} and {} m: put the unit in the header, as in "
                    "'Length (mm)'",
                    metres, shortest_m, longest_m));
  return metres;
}

Tally read_tally(Table& table, const Survey& survey) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const SurveyedPipe& pipe : survey.pipes) places.emplace(pipe.name, places.size());
  Tally tally{std::vector<std::optional<double>>(survey.pipes.size())};
  NumberParser numbers;
  for (Row row = table.next(); !row.empty(); row = table.next()) {
    try {
      table.check_width(row);
      const std::string_view name = field(row, *table.header().find(Role::pipe));
      if (name.empty()) continue;  // A sum or a remark.
      const auto place = places.find(parse_pipe_name(name));
      if (place == places.end()) {
        if (tally.stranger_count++ < 5) tally.strangers.push_back(quote(name));
        continue;
      }
      const std::size_t column = *table.header().find(Role::length);
      const double length = length_m(field(row, column), table.header().columns[column], numbers);
      std::optional<double>& known = tally.lengths_m[place->second];
      if (known.value_or(length) != length)
        throw InputError(
            fmt::format("{} is {:g} m here and {:g} m above: keep one", place->first, length, *known));
      known = length;
    } catch (InputError& error) {
      error.locate(table.where());
      throw;
    }
  }
  return tally;
}

}  // namespace

void apply_tally(Survey& survey, const ScanOptions& options) {
  Table table(options.tally, options.encoding);
  const std::string name = table.file().name();
  if (!table.find_header(
          [](const Header& header) { return header.has(Role::pipe) && header.has(Role::length); }))
    throw InputError(
        fmt::format("{}: a tally needs the columns pipe and length, but {}", name, table.describe_start()),
        "tally");
  const Tally tally = read_tally(table, survey);
  const std::string strangers =
      listed(tally.strangers, 5) + (tally.stranger_count > tally.strangers.size() ? ", ..." : "");

  std::vector<std::string> untallied;
  for (std::size_t i = 0; i < survey.pipes.size(); ++i)
    if (!tally.lengths_m[i]) untallied.push_back(survey.pipes[i].name);
  if (untallied.size() == survey.pipes.size())
    throw InputError(
        fmt::format("{} names none of the scanned pipes ({}){}: names must match exactly, leading zeros "
                    "too",
                    name, listed(untallied, 3), strangers.empty() ? "" : ", only " + strangers));

  for (std::size_t i = 0; i < survey.pipes.size(); ++i)
    if (tally.lengths_m[i]) survey.pipes[i].length_m = tally.lengths_m[i];
  if (const std::string& guessed = table.file().guessed_encoding(); !guessed.empty())
    survey.notes.push_back(fmt::format("read {} as {}; if names look wrong, give --encoding", name, guessed));
  if (!untallied.empty())
    survey.notes.push_back(fmt::format("{} has no length for {}; a pipe without one counts as {} m", name,
                                       listed(untallied, 5), default_pipe_length_m));
  if (!strangers.empty())
    survey.notes.push_back(
        fmt::format("{} lists {} with no scans: {}", name, counted(tally.stranger_count, "pipe"), strangers));
  survey.inputs.push_back({name, table.file().sha256()});
}

}  // namespace pipefit
