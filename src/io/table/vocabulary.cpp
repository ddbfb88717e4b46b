#include "io/table/vocabulary.hpp"

#include <glib.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr Measure as_text = Measure::text, a_length = Measure::length, an_angle = Measure::angle;

constexpr std::string_view numerals = "0123456789";
constexpr std::string_view pipe_words =
    "pipe pipeid pipeno pipenumber pipename joint jointid jointno jointnumber pipenr pipenum jointnr "
    "jointname jtno "
    "tube tubeno tubeid serial serialno serialnumber";
constexpr Term unit_term{Role::unit, "unit", as_text,
                         "unit units uom lengthunit lengthunits lengthuom unitofmeasure"};

constexpr auto scan_terms = std::to_array<Term>({
    {Role::pipe, "pipe", as_text, pipe_words},
    {Role::end, "end", as_text, "end pipeend side endid endno endname face"},
    {Role::angle, "angle", an_angle,
     "angle theta phi azimuth ang deg degrees bearing angularposition angleposition scanangle"},
    {Role::radius, "radius", a_length,
     "radius r boreradius innerradius insideradius rho ρ distance dist range idradius radiusid rid ir ri "
     "rinner "
     "rinside rbore internalradius radiusinner radiusinside radiusinternal radiusbore measuredradius"},
    {Role::deviation, "radius", a_length,
     "deviation dev dr deltar δr radialdeviation radiusdeviation formdeviation"},
    {Role::x, "x", a_length, "x xpos posx xposition xcoord xcoordinate coordx pointx"},
    {Role::y, "y", a_length, "y ypos posy yposition ycoord ycoordinate coordy pointy"},
    {Role::z, "z", a_length, "z zpos posz zposition zcoord zcoordinate coordz pointz"},
    {Role::depth, "depth", a_length,
     "depth axialdepth ringdepth depthfromface distancefromface distancefromend"},
    {Role::outside, "outside", a_length,
     "outsideradius outerradius externalradius odradius radiusod rod ro rout router routside radiusout "
     "radiusouter radiusoutside o"},
    {Role::wall, "wall", a_length, "wall wallthickness thickness wt w"},
    {Role::diameter, "", a_length, "diameter dia d borediameter id"},
    unit_term,
});

constexpr auto tally_terms = std::to_array<Term>({
    {Role::pipe, "joint", as_text, pipe_words},
    {Role::length, "length", a_length,
     "length len pipelength jointlength oalength overalllength lengthoverall lengthoa measuredlength "
     "lengthmeasured actuallength tallylength netlength lgth lg"},
    {Role::inches, "the length's inches", a_length, ""},
    {Role::seam, "seam", an_angle, "seam seamangle seamposition longseam seamclockposition"},
    {Role::rack, "rack", as_text, "rack rackno racknumber rackid"},
    {Role::slot, "slot", as_text, "slot slotno slotnumber slotid"},
    {Role::heat, "heat", as_text, "heat heatno heatnumber heatid castno"},
    {Role::status, "status", as_text, "status pipestatus qcstatus state"},
    {Role::od, "od", a_length, "od outsidediameter outerdiameter nominalod"},
    {Role::wall, "wt", a_length, "wt wall wallthickness thickness nominalwall"},
    unit_term,
});

constexpr auto reading_terms = std::to_array<Term>({
    {Role::weld, "weld", as_text, "weld weldno weldnr weldnumber weldid"},
    {Role::tag, "tag", as_text, "tag weldtag"},
    {Role::hilo, "hilo", a_length, "measured measuredhilo asbuilt hilo highlow reading"},
    {Role::clock, "clock", an_angle, "clock oclock atclock clockposition positionclock"},
    {Role::degrees, "degrees", an_angle, "atdeg atdegrees angle positiondeg"},
    {Role::tape, "tape", a_length, "at"},
    {Role::mark, "mark", a_length, "mark"},
    {Role::welder, "welder", as_text, "welder welders welderid weldername welderno"},
    {Role::date, "date", as_text, "date welddate datewelded"},
    unit_term,
});

constexpr auto zone_terms = std::to_array<Term>({
    {Role::from, "from", a_length, "from fromweld"},
    {Role::to, "to", a_length, "to toweld"},
    {Role::limit, "limit", a_length, "limit"},
    {Role::zone, "name", as_text, "name zone zonename"},
    unit_term,
});

bool any_word(std::string_view words, const auto& fits) {
  return std::ranges::any_of(std::views::split(words, ' '), [&](const auto& word) {
    return !word.empty() && fits(std::string_view(word.begin(), word.end()));
  });
}

/// From the first figure of a name to its last, as in "r22.5".
std::string_view figures_in(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_of(numerals), name.size()));
  return name.substr(0, name.find_last_of(numerals) + 1);
}

/// A scan's samples are numbered. In other tables a number only tells columns of one name apart.
bool take_term(Column& column, std::string_view name, std::string_view rest, const Term& term,
               TableKind kind) {
  const bool is_sample =
      kind == TableKind::scans && (term.role == Role::radius || term.role == Role::diameter ||
                                   term.role == Role::outside || term.role == Role::wall);
  const std::size_t figures =
      is_sample || kind != TableKind::scans ? std::min(rest.find_first_not_of(numerals), rest.size()) : 0;
  const bool is_letter =
      column.word.size() == rest.size() + 1 && (column.word[0] == 'o' || column.word[0] == 'w');
  if (figures > 0 ? !is_sample && !is_number(figures_in(name)) : is_letter) return false;
  rest.remove_prefix(figures);
  if (figures > 0 && rest.starts_with("deg")) rest.remove_prefix(3);
  auto scale = unit_scale(rest, term.measure);
  if (!scale && rest.starts_with("in")) scale = unit_scale(rest.substr(2), term.measure);  // "Radius in mm"
  if (!rest.empty() && !scale) return false;
  if (figures > 0 && is_sample) column.number = NumberParser().parse<double>(figures_in(name)).value_or(-1);
  column.role = term.role;
  column.scale = scale;
  return true;
}

/// Takes a place such as "3:00" or "90°" off the end of a reading's name.
std::string_view without_place(Column& column, std::string_view name) {
  if (const std::size_t last = name.rfind(' ');
      last != std::string_view::npos && mentions(name.substr(last), "top bottom left right"))
    return name.substr(0, last);
  const std::size_t first = std::min(name.find_first_of(numerals), name.size());
  const std::string_view place = name.substr(first, name.find_first_of("()[]", first) - first);
  if (first == name.size() || is_number(place)) return name;
  column.at_deg = angle_in(place.substr(0, place.find_last_not_of(' ') + 1), {});
  return !column.at_deg ? name : first == 0 ? "hilo" : name.substr(0, first);
}

}  // namespace

std::span<const Term> terms_of(TableKind kind) {
  constexpr std::array<std::span<const Term>, 4> all{scan_terms, tally_terms, reading_terms, zone_terms};
  return all.at(static_cast<std::size_t>(kind));
}

const Term& term_of(Role role, TableKind kind) {
  static constexpr Term none{Role::other, "", as_text, ""};
  const auto found = std::ranges::find(terms_of(kind), role, &Term::role);
  return found != terms_of(kind).end() ? *found : none;
}

Role role_of_use(std::string_view use, TableKind kind) {
  const auto found = std::ranges::find(terms_of(kind), use, &Term::use);
  return found != terms_of(kind).end() ? found->role : Role::other;
}

Column parse_column(std::string name, TableKind kind) {
  Column column{.name = std::move(name)};
  std::string_view bare = column.name;
  // Programs that join tables tell a second "Length (m)" from the first as "Length (m).1".
  if (const std::size_t dot = bare.rfind('.');
      kind != TableKind::scans && dot != std::string_view::npos && dot > 0 && dot + 2 == bare.size() &&
      g_ascii_isdigit(bare.back()) && !g_ascii_isdigit(bare[dot - 1]))
    bare = bare.substr(0, dot);
  const std::string_view whole = bare;
  const bool has_unit = bare.find_first_of("([") != std::string_view::npos && trailing_unit(bare, a_length);
  if (has_unit) bare = bare.substr(0, bare.find_last_of("(["));
  if (kind == TableKind::readings) bare = without_place(column, bare);
  column.word = keyword(bare);
  if (NumberParser numbers; column.word.find_first_of(numerals) == 0)
    column.number = is_number(bare) ? numbers.parse<double>(bare) : with_own_unit(bare, an_angle, numbers);
  const std::string_view word = column.word;
  const auto term = std::ranges::find_if(terms_of(kind), [&](const Term& one) {
    return (one.measure == a_length ? whole.find('%') == std::string_view::npos : !has_unit) &&
           any_word(one.words, [&](std::string_view stem) {
             return word.starts_with(stem) && take_term(column, bare, word.substr(stem.size()), one, kind);
           });
  });
  if (has_unit) column.scale = trailing_unit(whole, a_length);
  // A prime means feet in a tally, but x' is another x.
  if (term != terms_of(kind).end() && term->role == Role::length && !column.scale && whole.ends_with('\''))
    column.scale = whole.ends_with("''") ? inch_mm : foot_mm;
  if (column.role == Role::clock ||
      (column.role == Role::seam && word.find("clock") != std::string_view::npos))
    column.scale = clock_hour_deg;
  // Without a unit, such a name may as well hold degrees.
  if ((column.role == Role::tape || column.role == Role::mark) && !column.scale) column.role = Role::other;
  column.word = keyword(column.name);
  return column;
}

bool says_clockwise(std::string_view text) {
  return mentions(text, "cw clockwise") && !mentions(text, "ccw counter anti anticlockwise");
}

bool mentions(std::string_view text, std::string_view cues) {
  std::string words = " ";
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at > 0 && g_ascii_islower(text[at - 1]) && g_ascii_isupper(text[at])) words += ' ';
    words += g_ascii_isalpha(text[at]) || (text[at] & 0x80) != 0 ? g_ascii_tolower(text[at]) : ' ';
  }
  words += ' ';
  return any_word(cues, [&](std::string_view cue) {
    return words.find(cue.size() >= 6 ? std::string(cue) : ' ' + std::string(cue) + ' ') != std::string::npos;
  });
}

}  // namespace pipefit
