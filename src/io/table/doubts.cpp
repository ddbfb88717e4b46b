#include "io/table/doubts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "io/table/status.hpp"

namespace pipefit {
namespace {

constexpr std::string_view status_cues =
    "status state disposition verdict decision result outcome accept approv release usable qc qa inspection "
    "ok pass fail fit valid ut mpi ndt nde visual zustand befund freigabe estado statut stato";

bool is_fit(std::string_view cell) {
  return status_of(cell) == Status::fit;
}

bool looks_like_status(const Column& column, const ColumnCells& cells, const Header& header) {
  if (std::ranges::any_of(cells.words, plainly_holds)) return true;
  // Only a tally can lift a hold, so elsewhere a column that never objects has no consequence.
  const bool never_objects = cells.is_numeric()
                                 ? cells.is_constant()
                                 : cells.finite.empty() && std::ranges::all_of(cells.words, is_fit);
  if (never_objects && (header.kind != TableKind::tally || header.is_chosen(Role::status))) return false;
  if (mentions(column.name, "hold held reject quarantin scrap scrapped ncr blocked gesperrt defect damage") &&
      !mentions(column.name, "ship vessel"))
    return true;
  if (is_of_no_consequence(column) || (cells.is_numeric() && cells.has_decimals)) return false;
  if (column.word == "condition" ||
      (column.word == "pass" ? !cells.is_numeric() : mentions(column.name, status_cues)))
    return true;
  return !never_objects && std::ranges::any_of(cells.words, is_fit) &&
         2 * std::ranges::count_if(cells.texts, is_fit) >= std::ssize(cells.texts);
}

bool looks_like_unit(const ColumnCells& cells) {
  // "In" and "M" alone may as well say where a pipe is, or how it was treated.
  const auto is_unit = [](std::string_view cell) {
    return cell != "M" && cell != "In" && unit_scale(cell, Measure::length);
  };
  return std::ranges::any_of(cells.words, is_unit) && cells.mostly(is_unit);
}

/// Whether each figure is the one above with a length more.
bool is_running_total(const Column& column, const ColumnCells& cells) {
  const std::vector<double>& figures = cells.finite;
  return mentions(column.name, "running cumulative cum accumulated progressive chainage") ||
         (figures.size() > 2 && std::ranges::is_sorted(figures) && figures.back() > 2 * figures.front());
}

/// All of the role's columns, and these, for a role that may repeat.
std::string choices_for(const Header& header, Role role, std::vector<std::size_t> places) {
  std::vector<ColumnChoice> choices;
  const std::string_view use = term_of(role, header.kind).use;
  if (ColumnChoice{std::string(use)}.may_repeat())
    for (const std::size_t place : header.claimants(role))
      if (std::ranges::count(places, place) == 0) places.push_back(place);
  std::ranges::sort(places);
  choices.reserve(places.size());
  for (const std::size_t place : places) choices.push_back(header.choice_of(use, place));
  return spelt(choices);
}

/// Readings that differ only in their number or their place are all of the one weld.
bool are_one_series(const Header& header, std::span<const std::size_t> places) {
  const auto kind_of = [&](std::size_t place) {
    const Column& column = header.columns[place];
    return std::pair(column.at_deg ? "" : column.word.substr(0, 2),
                     column.scale.value_or(header.columns[places[0]].scale.value_or(1)));
  };
  return std::ranges::all_of(places, [&](std::size_t place) { return kind_of(place) == kind_of(places[0]); });
}

void add_rivals(std::vector<Doubt>& doubts, const Header& header, Role role) {
  const std::vector<std::size_t> rivals = header.claimants(role);
  if (rivals.size() < 2 || header.is_chosen(role) || (role == Role::hilo && are_one_series(header, rivals)))
    return;
  const std::string_view use = term_of(role, header.kind).use;
  for (const std::size_t place : rivals) {
    Doubt& doubt = doubts.emplace_back(
        Doubt{place, "means the same as " + header.title_of(rivals[place == rivals[0] ? 1 : 0])});
    doubt.may_hold = role == Role::status;
    if (role == Role::status || role == Role::hilo)
      doubt.remedies.push_back({"read them all", "columns", choices_for(header, role, {})});
    if (role != Role::status)
      doubt.remedies.push_back(
          role_of_use(use, header.kind) == role && is_a_use(use)
              ? Remedy{"read this one", "columns", spelt(std::array{header.choice_of(use, place)})}
              : Remedy{"leave it unread", "columns", spelt(std::array{header.choice_of("ignore", place)})});
  }
}

/// A unit mostly follows its figure, which may be another than those that it would be read for.
void add_foreign_unit(std::vector<Doubt>& doubts, const Header& header, const Lines& lines) {
  const std::size_t place = header.find(Role::unit).value_or(0);
  if (place == 0 || header.columns[place].is_chosen || mentions(header.columns[place].name, "length") ||
      !looks_like_unit(ColumnCells(lines, place)))
    return;
  const Role left = header.columns[place - 1].role;
  if ((left == Role::other || left == Role::od || left == Role::wall) &&
      ColumnCells(lines, place - 1).is_numeric())
    doubts.push_back({place,
                      "may be the unit of " + header.title_of(place - 1) + " alone",
                      {{"leave it unread", "columns", "unit=none"},
                       {"read it", "columns", spelt(std::array{header.choice_of("unit", place)})}}});
}

/// Of a column that is not read, and looks as if it had the role.
Doubt unread_doubt(const Header& header, std::size_t place, Role role) {
  const std::map<Role, std::string_view> nouns{
      {Role::status, "a status"}, {Role::seam, "a seam"},    {Role::unit, "a unit"},
      {Role::length, "a length"}, {Role::hilo, "a reading"}, {Role::limit, "a limit"},
      {Role::radius, "a radius"}, {Role::depth, "a depth"},  {Role::mark, "the datum's place"}};
  Doubt doubt{place, fmt::format("looks like {}, and is not read",
                                 nouns.contains(role) ? nouns.at(role) : "a coordinate")};
  doubt.may_hold = role == Role::status;
  if (term_of(role, header.kind).role == role)
    doubt.remedies.push_back({"read it", "columns", choices_for(header, role, {place})});
  else
    doubt.why += role == Role::mark                ? ", so add it to the angles"
                 : header.kind == TableKind::scans ? " from scans, but only from a --tally"
                                                   : " from such a table";
  doubt.remedies.push_back(
      {"leave it unread", "columns", spelt(std::array{header.choice_of("ignore", place)})});
  return doubt;
}

}  // namespace

bool is_of_no_consequence(const Column& column) {
  return mentions(
      column.name,
      "remark remarks comment note notes description date time timestamp by inspector no nr number report "
      "certificate cert order po weight mass kg lb lbs t ton tons tonnes price cost temp temperature "
      "preheat pressure bevel grade type quality intensity signal amplitude");
}

Role likeness_in_tally(const Column& column, const ColumnCells& cells) {
  const auto is_after_noon = [](std::string_view cell) { return cell.find(':') == 2 && cell > "13"; };
  const auto is_place = [](std::string_view cell) { return !std::isnan(angle_in(cell, {}).value_or(NAN)); };
  const auto has_unit = [](std::string_view cell) {
    NumberParser numbers;
    return cell.find('/') == std::string_view::npos &&
           with_own_unit(cell, Measure::length, numbers).value_or(0) > 2 * metre_mm;
  };
  const bool is_harmless = is_of_no_consequence(column);
  if (mentions(column.name, "seam longseam naht lsw oclock clock orientation") ||
              mentions(column.word, "weldline longweld weldposition")
          ? cells.mostly(is_place) || cells.is_numeric()
          : !is_harmless && cells.mostly(is_place) && std::ranges::none_of(cells.texts, is_after_noon) &&
                (!cells.is_numeric() || trailing_unit(column.name, Measure::angle)))
    return Role::seam;
  const auto has_figure = [](std::string_view cell) { return is_number(cell.substr(0, 1)); };
  if (is_running_total(column, cells) || !cells.mostly(has_figure)) return Role::other;
  if (mentions(column.name, "length len lgth länge laenge longueur longitud lunghezza") &&
      !mentions(column.name, "weight mass price wavelength"))
    return Role::length;
  if (is_harmless || !(cells.is_numeric() || cells.mostly(has_unit)) ||
      mentions(column.name, "od id dia diameter wall wt thickness size"))
    return Role::other;
  const double scale = trailing_unit(column.name, Measure::length).value_or(0);
  const double metres = cells.is_numeric() ? cells.median() * (scale > 0 ? scale / metre_mm : 1) : 12;
  const bool is_joint = (metres > 5 && metres < 26) || (scale == 0 && metres > 35 && metres < 45);
  return is_joint && (!cells.is_numeric() || scale > 0 ||
                      (cells.has_decimals && !cells.is_constant() && cells.spread() < 0.3))
             ? Role::length
             : Role::other;
}

void refuse_doubtful_columns(Table& table, const Lines& lines, const Likeness& likeness) {
  const Header& header = table.header();
  if (!lines.empty()) table.check_calculated(lines.front()->cells);
  std::vector<Doubt> doubts;
  for (const Term& term : terms_of(header.kind)) add_rivals(doubts, header, term.role);
  add_foreign_unit(doubts, header, lines);
  std::map<Role, std::vector<std::size_t>> suspects;
  std::vector<std::size_t> unread;
  for (std::size_t place = 0; place < header.columns.size(); ++place) {
    const Column& column = header.columns[place];
    if (column.role != Role::other || column.is_ignored || (column.number && header.kind == TableKind::scans))
      continue;
    if (mentions(column.name, "inspector operator currency"))
      continue;  // NG and NOK mean something else there.
    unread.push_back(place);
    const ColumnCells cells(lines, place);
    if (cells.texts.empty()) continue;
    const Role role = looks_like_status(column, cells, header)            ? Role::status
                      : looks_like_unit(cells) && !header.has(Role::unit) ? Role::unit
                                                                          : likeness(column, cells);
    // To choose one column for a role is to pass over the rest, unless the role may repeat.
    const bool may_repeat = role == Role::status || role == Role::hilo;
    if (role != Role::other && !table.is_declined(role) && (may_repeat || !header.is_chosen(role)))
      suspects[role].push_back(place);
  }
  for (const auto& [role, places] : suspects)
    for (const std::size_t place : places) {
      Doubt& doubt = doubts.emplace_back(unread_doubt(header, place, role));
      if (role == Role::hilo && places.size() > 1)
        doubt.remedies.front() = {"read them all", "columns", choices_for(header, role, places)};
    }
  std::ranges::stable_sort(doubts, {}, &Doubt::place);
  if (!doubts.empty()) table.refuse(std::move(doubts));
  if (!table.is_declined(Role::status))
    table.watch(std::move(unread), [&table, harmless = std::set<std::string, std::less<>>()](
                                       std::size_t place, std::string_view cell) mutable {
      if (harmless.contains(cell)) return;
      if (harmless.size() < 1000) harmless.emplace(cell);
      if (plainly_holds(cell)) table.refuse({unread_doubt(table.header(), place, Role::status)});
    });
}

}  // namespace pipefit
