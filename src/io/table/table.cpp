#include "io/table/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "io/table/text_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

std::size_t view_of(char separator) {
  return Source::separators.find(separator);
}

Row take_part(Row& row, std::size_t width) {
  const Row part = row.first(std::min(width, row.size()));
  row = row.subspan(part.size());
  return part;
}

std::string quoted_list(std::vector<std::string> names) {
  for (std::string& name : names) name = quote(name);
  return listed(names, 12);
}

}  // namespace

Table::Table(const std::filesystem::path& path, TableKind kind, TableOptions options)
    : path_(path),
      name_(printable(path.string())),
      options_(std::move(options)),
      choices_(parse_column_choices(options_.columns)),
      source_(open_source(path, options_.encoding)),
      header_{kind} {
  std::erase_if(choices_, [&](const ColumnChoice& choice) {
    return choice.use != "ignore" && role_of_use(choice.use, kind) == Role::other;
  });
  for (std::size_t view = 0; view < source_->views(); ++view) glimpses_.emplace_back(*source_, view, kind);
}

Table::Table(const Table& workbook, const std::string& sheet)
    : path_(workbook.path_),
      name_(workbook.name_),
      options_{.sheet = sheet},
      choices_(workbook.choices_),
      source_(workbook.source_),
      header_{workbook.header_.kind} {
  for (std::size_t view = 0; view < source_->views(); ++view)
    glimpses_.emplace_back(*source_, view, header_.kind);
}

std::vector<std::string> Table::sheets() const {
  std::vector<std::string> names;
  for (std::size_t view = 0; source_->kind() == Source::Kind::workbook && view < source_->views(); ++view)
    names.push_back(source_->sheet(view));
  return names;
}

/// A later group is searched only if nothing is found in an earlier one.
std::vector<std::vector<std::size_t>> Table::views_to_search() const {
  // Spaces come last: "pipe, end, r0" splits at them too.
  if (source_->kind() == Source::Kind::text)
    return {{view_of(','), view_of(';'), view_of('\t'), view_of(' ')}};
  std::vector<std::size_t> all(source_->views());
  std::iota(all.begin(), all.end(), 0);
  if (options_.sheet.empty() || source_->kind() != Source::Kind::workbook) return {all};
  std::vector<std::size_t> named = all;
  const std::string wanted = printable(options_.sheet);
  const bool is_exact = std::ranges::count(sheets(), wanted) > 0;
  std::erase_if(named, [&](std::size_t view) {
    return is_exact ? source_->sheet(view) != wanted : keyword(source_->sheet(view)) != keyword(wanted);
  });
  if (options_.sheet_is_shared) return {named, all};
  if (named.empty())
    throw InputError(fmt::format("{} has no sheet {}: give --sheet one of {}", name_, quote(wanted),
                                 quoted_list(sheets())),
                     "sheet");
  return {named};
}

bool Table::find(const Search& search, std::span<const std::size_t> views) {
  std::vector<std::string> fitting;
  for (const std::size_t view : views) {
    std::optional<Start> start = search(glimpses_[view]);
    if (!start) continue;
    if (fitting.empty()) start_at(view, std::move(*start));
    fitting.push_back(source_->sheet(view));
    if (source_->kind() != Source::Kind::workbook) break;
  }
  if (fitting.size() > 1)
    throw InputError(fmt::format("{}: the sheets {} each hold such a table: choose one with --sheet", name_,
                                 quoted_list(fitting)),
                     "sheet");
  return !fitting.empty();
}

void Table::start_at(std::size_t view, Start start) {
  Glimpse& glimpse = glimpses_[view];
  view_ = view;
  first_line_ = start.first_line;
  period_ = 0;
  data_line_ = start.data_line;
  header_ = std::move(start.header);
  header_lines_.clear();
  for (std::size_t line = start.first_line; line < data_line_; ++line)
    header_lines_.push_back(glimpse.at(line));
  header_row_ = header_lines_.empty() ? glimpse.at(data_line_)->number - 1 : header_lines_.back()->number;
  has_doubtful_names_ = false;
  if (source_->kind() != Source::Kind::text || header_lines_.empty()) return;

  // The rows may have another separator than their header. Tabs are better than spaces: they show empty
  // cells.
  const auto width_under = [&](std::size_t other) {
    const auto rows = glimpses_[other].from(data_line_, 3);
    return rows.empty() ? 0 : rows.back()->cells.size();
  };
  const std::size_t width = width_under(view);
  if (glimpse.is_spaced() && width > 1 && width_under(view_of('\t')) >= width) view_ = view_of('\t');
  for (std::size_t other = 0; width < header_.columns.size() && view_ == view && other < glimpses_.size();
       ++other)
    if (width > 0 && (width == 1 ? width_under(other) > 1 : width_under(other) == header_.columns.size()) &&
        glimpses_[other].from(data_line_, 3).back()->figures() > 1)
      view_ = other;
  if (glimpse.is_spaced()) has_doubtful_names_ = !join_words(header_, first_rows(100), source_->text());
}

void Table::refuse_doubtful_names() const {
  if (has_doubtful_names_)
    throw InputError(
        fmt::format(
            "{}: the header {} has more words than its rows have columns, and spaces do not show which "
            "words are one name: number the columns with --columns",
            where(), quote(fmt::format("{}", fmt::join(header_lines_.front()->cells, " ")))),
        "columns");
}

bool Table::find_header(std::span<const Wanted> tiers, bool may_guess) {
  std::vector<ColumnChoice> own = choices_;
  std::erase_if(own,
                [](const ColumnChoice& choice) { return std::ranges::count(shared_uses, choice.use) > 0; });
  const Wanted has_chosen = [&](const Header& header) {
    return header.columns.size() > 1 && std::ranges::all_of(own, [&](const ColumnChoice& choice) {
             return choice.column == "none" || header.place_of(choice);
           });
  };
  const auto find_in = [&](std::span<const std::size_t> views) {
    const auto finds = [&](const Wanted& wanted, bool may_have_figures) {
      return find([&](Glimpse& glimpse) { return find_wanted(glimpse, wanted, may_have_figures); }, views);
    };
    return (std::ranges::any_of(own, &ColumnChoice::is_by_name) && finds(has_chosen, false)) ||
           std::ranges::any_of(
               tiers, [&](const Wanted& wanted) { return finds(wanted, false) || finds(wanted, true); });
  };
  if (std::ranges::none_of(views_to_search(), find_in) && (own.empty() || !may_guess || !find_figures()))
    return false;
  if (std::ranges::none_of(own, &ColumnChoice::is_by_number)) refuse_doubtful_names();
  fold_side_by_side();
  located([&] {
    header_.choose(choices_);
    settle_header();
  });
  // Joining spaced names, or a choice, may have taken a wanted column away.
  return std::ranges::any_of(tiers, [&](const Wanted& wanted) { return wanted(header_); });
}

bool Table::find_header_like(std::span<const Wanted> tiers, std::string_view choices,
                             std::string_view header_sha256) {
  if (choices.empty() ||
      std::ranges::any_of(choices_, [](const ColumnChoice& choice) { return choice.use != "ignore"; }))
    return false;
  const std::vector<ColumnChoice> given = choices_;
  try {
    choices_ = parse_column_choices(fmt::format("{},{}", choices, spelt(given)));
    if (find_header(tiers) && header_.sha256() == header_sha256) return true;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it has another header.
  }
  choices_ = given;
  return false;
}

bool Table::is_declined(Role role) const {
  return std::ranges::any_of(choices_, [&](const ColumnChoice& choice) {
    return choice.column == "none" && role_of_use(choice.use, header_.kind) == role;
  });
}

/// A long list is often printed in two or three columns of tables that have the same names.
void Table::fold_side_by_side() {
  std::vector<Column>& columns = header_.columns;
  const std::vector<std::size_t> keys =
      header_.claimants(header_.kind == TableKind::readings ? Role::weld : Role::pipe);
  if (header_.kind == TableKind::scans || keys.size() < 2) return;
  const std::size_t period = keys[1] - keys[0];
  for (std::size_t at = period; at < columns.size(); ++at)
    if (const Column &first = columns[at % period], &again = columns[at];
        !again.word.starts_with(first.word) || first.role != again.role || first.scale != again.scale ||
        again.word.find_first_not_of("0123456789", first.word.size()) != std::string::npos)
      return;
  if (period > 1) columns.resize(period_ = period);
}

/// Takes in a row of units under the names.
void Table::settle_header() {
  unit_column_ = header_.find(Role::unit);
  if (const Lines rows = glimpses_[view_].from(data_line_, 1);
      !rows.empty() && header_.take_units(rows[0]->cells)) {
    header_row_ = rows[0]->number;
    ++data_line_;
  }
}

bool Table::find_figures() {
  if (source_->kind() != Source::Kind::text)
    return std::ranges::any_of(views_to_search(),
                               [&](const auto& views) { return find(pipefit::find_figures, views); });
  std::optional<std::pair<std::size_t, Start>> widest, pair;
  for (std::size_t view = 0; view < glimpses_.size(); ++view) {
    if (auto start = pipefit::find_figures(glimpses_[view]);
        start && (!widest || start->figures > widest->second.figures))
      widest = {view, std::move(*start)};
    if (auto start = find_two_bare_columns(glimpses_[view]);
        start && (!pair || start->first_line < pair->second.first_line))
      pair = {view, std::move(*start)};
  }
  // A title may have as many words as there are columns, so two columns have a rule of their own.
  auto& best =
      pair && (!widest || glimpses_[widest->first].from(widest->second.data_line, 3).back()->width() <= 2)
          ? pair
          : widest;
  if (best) start_at(best->first, std::move(best->second));
  return best.has_value();
}

void Table::name_columns(std::span<const ColumnChoice> choices) {
  std::ranges::fill(header_.columns, Column{});
  header_lines_.clear();
  header_.choose(choices);
  settle_header();
}

std::string Table::describe_start() const {
  if (source_->kind() == Source::Kind::workbook)
    return fmt::format("{} such a table; the workbook has {}",
                       options_.sheet.empty() || options_.sheet_is_shared
                           ? "no sheet holds"
                           : "the sheet " + quote(options_.sheet) + " does not hold",
                       quoted_list(sheets()));
  if (source_->kind() == Source::Kind::ply) return "the file is a PLY file of points";
  const std::string_view start = source_->text();
  const std::string_view text = start.substr(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
  if (text.empty()) return "the file is empty";
  if (text.find('\0') != std::string_view::npos) return std::string(remedy_for_nul_bytes);
  return "the file starts " + quote(text.substr(0, text.find_first_of("\r\n")));
}

Lines Table::first_rows(std::size_t most) {
  Lines lines = glimpses_[view_].from(data_line_, most);
  std::erase_if(lines, [&](const Glimpse::Line* line) { return is_header(line->cells); });
  if (period_ == 0) return lines;
  for (const Glimpse::Line* line : std::exchange(lines, {}))
    for (Row rest = line->cells; !rest.empty();) {
      const Row part = take_part(rest, period_);
      lines.push_back(&folded_.emplace_back(Glimpse::Line{line->number, {}, {part.begin(), part.end()}}));
    }
  return lines;
}

/// Files that were joined end to end repeat their header.
bool Table::is_header(Row row) const {
  return std::ranges::any_of(header_lines_,
                             [&](const Glimpse::Line* line) { return std::ranges::equal(row, line->cells); });
}

void Table::watch(std::vector<std::size_t> places, std::function<void(std::size_t, std::string_view)> look) {
  watched_ = std::move(places);
  look_ = std::move(look);
}

Row Table::next() {
  Row row;
  while (without_empty_tail(row).empty()) {
    if (rest_of_line_.empty()) rest_of_line_ = next_line();
    if (rest_of_line_.empty()) return {};
    row = take_part(rest_of_line_, period_ > 0 ? period_ : rest_of_line_.size());
  }
  for (const std::size_t place : watched_)
    if (const std::string_view cell = field(row, place); !cell.empty() && cell.front() >= 'A')
      look_(place, cell);
  check_calculated(row);
  return row;
}

void Table::check_calculated(Row row) const {
  if (source_->kind() != Source::Kind::workbook) return;
  for (std::size_t place = 0; place < std::min(row.size(), header_.columns.size()); ++place)
    if (row[place] == never_calculated && header_.columns[place].role != Role::other)
      throw InputError(
          fmt::format("{}: a formula under {} was never calculated: open the workbook in a spreadsheet, "
                      "recalculate it and save it",
                      where(), header_.title_of(place)));
}

Row Table::next_line() {
  follows_header_ = !rows_;
  if (!rows_) rows_ = source_->read(view_);
  bool may_be_units = false;
  for (Row row = rows_->next(); !row.empty(); row = rows_->next()) {
    if (rows_->number() <= header_row_ || is_comment(row)) continue;
    if (is_header(row)) {
      follows_header_ = may_be_units = true;
      continue;
    }
    if (std::exchange(may_be_units, false) && located([&] { return header_.take_units(row); })) continue;
    return row;
  }
  return {};
}

char Table::separator() const {
  return source_->kind() == Source::Kind::text ? Source::separators[view_] : '\0';
}

std::vector<std::string> Table::notes() const {
  if (sheets().size() <= 1 || keyword(sheet()) == keyword(printable(options_.sheet))) return {};
  return {fmt::format("read the sheet {} of {}", quote(sheet()), name_)};
}

std::string Table::where() const {
  const std::uint64_t row = std::max(rows_ ? rows_->number() : 0, header_row_);
  if (source_->kind() == Source::Kind::ply)
    return row <= 1 ? name_ : fmt::format("{}, vertex {}", name_, row - 1);
  if (row == 0) return name_;
  return fmt::format("{}{}, row {}", name_,
                     source_->views() > 1 && !sheet().empty() ? ", sheet " + quote(sheet()) : "", row);
}

void Table::check_width(Row row) const {
  if (separator() == '\0') return;  // Its cells cannot have slipped.
  std::size_t names = header_.columns.size();
  while (names > 0 && !header_lines_.empty() && !has_doubtful_names_ &&
         header_.columns[names - 1].name.empty() && header_.columns[names - 1].role == Role::other)
    --names;
  if (const std::size_t fields = without_empty_tail(row).size(); fields > names)
    throw InputError(
        fmt::format("the row has {} fields but the header has {}; with decimal commas, separate "
                    "the fields by semicolons",
                    fields, names));
}

}  // namespace pipefit
