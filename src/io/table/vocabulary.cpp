// The names and units that pipefit knows.

#include <algorithm>
#include <numbers>

#include "io/table/columns.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

struct Words {
  Role role;
  /// Keywords, parted by spaces. Files that use them were released, so none is added.
  std::string_view plain;
  std::string_view likely;  ///< These give way to a plain one.
};

constexpr auto role_words = std::to_array<Words>({
    {Role::pipe, "pipe pipeid pipeno pipenumber pipename joint jointid jointno jointnumber",
     "pipenr pipenum jointnr jointname jtno tube tubeno tubeid serial serialno serialnumber"},
    {Role::end, "end pipeend side", "endid endno endname face"},
    {Role::angle, "angle theta phi azimuth",
     "ang deg degrees bearing angularposition angleposition scanangle"},
    {Role::radius, "radius r boreradius innerradius insideradius",
     "rho ρ distance dist range idradius radiusid rid ir ri rinner rinside rbore internalradius radiusinner "
     "radiusinside radiusinternal radiusbore measuredradius"},
    {Role::deviation, "", "deviation dev dr deltar δr radialdeviation radiusdeviation formdeviation"},
    {Role::x, "x", "xpos posx xposition xcoord xcoordinate coordx pointx"},
    {Role::y, "y", "ypos posy yposition ycoord ycoordinate coordy pointy"},
    {Role::z, "", "z zpos posz zposition zcoord zcoordinate coordz pointz"},
    {Role::outside, "",
     "outsideradius outerradius externalradius odradius radiusod rod ro rout router routside radiusout "
     "radiusouter radiusoutside o"},
    {Role::wall, "", "wall wallthickness thickness wt w"},
    {Role::diameter, "diameter dia d borediameter id", ""},
    {Role::length, "length len pipelength jointlength",
     "oalength overalllength lengthoverall lengthoa measuredlength lengthmeasured actuallength tallylength "
     "netlength lgth lg"},
});

struct UnitWords {
  double scale;
  std::array<std::string_view, 6> words;  ///< The first is its name.
};

constexpr auto length_units = std::to_array<UnitWords>({
    {1, {"mm", "millimetres", "millimeters"}},
    {10, {"cm"}},
    {1000, {"m", "metres", "meters", "metre", "meter", "mtr"}},
    {0.001, {"um", "micron", "microns"}},
    {25.4, {"in", "inch", "inches"}},
    {304.8, {"ft", "feet", "foot"}},
});
constexpr auto angle_units = std::to_array<UnitWords>(
    {{1, {"deg", "degree", "degrees"}}, {180 / std::numbers::pi, {"rad", "radians"}}, {0.9, {"gon"}}});

constexpr std::string_view numerals = "0123456789";

std::span<const UnitWords> units_of(Role role) {
  if (role == Role::other || role == Role::pipe || role == Role::end) return {};
  return role == Role::angle ? std::span<const UnitWords>(angle_units) : length_units;
}

std::optional<double> scale_of_word(std::string_view word, Role role) {
  for (const auto& [scale, words] : units_of(role))
    if (!word.empty() && std::ranges::find(words, word) != words.end()) return scale;
  return std::nullopt;
}

/// The first and only number in a name such as "r22.5".
std::optional<double> number_in(std::string_view name) {
  const std::size_t first = name.find_first_of(numerals);
  if (first == std::string_view::npos) return std::nullopt;
  return NumberParser().parse<double>(name.substr(first, name.find_last_of(numerals) + 1 - first));
}

/// A name is a role's word, then perhaps a number, then perhaps a unit.
bool take_meaning(Column& column, Role role, std::string_view stem) {
  std::string_view rest = std::string_view(column.word).substr(stem.size());
  const bool may_count =
      role == Role::radius || role == Role::diameter || role == Role::outside || role == Role::wall;
  const std::size_t figures = may_count ? std::min(rest.find_first_not_of(numerals), rest.size()) : 0;
  if (figures == 0 && (stem == "o" || stem == "w")) return false;
  rest.remove_prefix(figures);
  if (figures > 0 && rest.starts_with("deg")) rest.remove_prefix(3);
  auto scale = scale_of_word(rest, role);
  const bool says_in = !scale && rest.starts_with("in");  // As in "Radius in mm".
  if (says_in) scale = scale_of_word(rest.substr(2), role);
  if (!rest.empty() && !scale) return false;
  if (says_in) column.claim = Column::Claim::likely;
  if (figures > 0) column.number = number_in(column.name).value_or(-1);
  column.role = role;
  column.scale = scale;
  return true;
}

bool take_any_meaning(Column& column, Column::Claim claim) {
  column.claim = claim;
  for (const Words& words : role_words)
    for (std::string_view rest = claim == Column::Claim::plain ? words.plain : words.likely; !rest.empty();) {
      const std::string_view stem = rest.substr(0, rest.find(' '));
      rest.remove_prefix(std::min(stem.size() + 1, rest.size()));
      if (column.word.starts_with(stem) && take_meaning(column, words.role, stem)) return true;
    }
  return false;
}

}  // namespace

Column parse_column(std::string name) {
  Column column{.word = keyword(name)};
  column.name = std::move(name);
  if (column.word.find_first_of(numerals) == 0) {
    NumberParser numbers;
    column.number = is_number(column.name) ? numbers.parse<double>(column.name)
                                           : with_own_unit(column.name, Role::angle, numbers);
  } else if (!take_any_meaning(column, Column::Claim::plain)) {
    take_any_meaning(column, Column::Claim::likely);
  }
  // A prime means feet on a length only: x' is another x.
  if (const std::size_t tail = column.name.find_last_of("hHnN"); column.role == Role::length &&
                                                                 !column.scale && tail != std::string::npos &&
                                                                 !column.name.starts_with('\''))
    column.scale = unit_scale(column.name.substr(tail + 1), Role::length);
  return column;
}

std::optional<double> unit_scale(std::string_view unit, Role role) {
  const std::string word = keyword(unit);
  if (role == Role::length &&
      (word == "′" || word == "’" || (word.empty() && unit.find('\'') != std::string::npos)))
    return unit.find("''") != std::string_view::npos ? 25.4 : 304.8;
  return scale_of_word(word == "′′" || word == "”" ? "in" : word, role);
}

std::string_view unit_name(double scale, Role role) {
  const auto units = units_of(role);
  const auto found = std::ranges::find(units, scale, &UnitWords::scale);
  return found != units.end() ? found->words.front() : "";
}

std::optional<double> with_own_unit(std::string_view cell, Role role, NumberParser& numbers) {
  std::optional<double> sum;
  // A second figure is the inches after the feet.
  for (double last_scale = 0; !cell.empty();) {
    const std::size_t unit = std::min(cell.find_first_not_of("0123456789.,+-"), cell.size());
    const std::size_t next = std::min(cell.find_first_of(numerals, unit), cell.size());
    const auto scale = unit_scale(cell.substr(unit, next - unit), role);
    if (!scale || !is_number(cell.substr(0, unit)) || (sum && (last_scale != 304.8 || *scale != 25.4)))
      return std::nullopt;
    sum = sum.value_or(0) + *numbers.parse<double>(cell.substr(0, unit)) * *scale;
    last_scale = *scale;
    cell.remove_prefix(next);
  }
  return sum;
}

}  // namespace pipefit
