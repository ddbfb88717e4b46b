#include <algorithm>
#include <cmath>

#include "clean/point_cloud.hpp"
#include "clean/trace.hpp"
#include "io/scan/scan_file.hpp"

namespace pipefit {
namespace {

using Lines = std::vector<const Glimpse::Line*>;

constexpr std::size_t most_columns = 40;

/// One column's numbers; NaN where it has none.
struct Figures {
  Figures(const Lines& lines, std::size_t its_place) : place(its_place) {
    for (const Glimpse::Line* line : lines) {
      const std::string_view cell = field(line->cells, place);
      values.push_back(NumberParser().parse<double>(cell).value_or(NAN));
      if (!std::isnan(values.back())) finite.push_back(values.back());
      has_decimals |= cell.find_first_of(".,") != std::string_view::npos;
    }
  }

  bool is_numeric() const { return 2 * finite.size() > values.size(); }
  bool is_constant() const { return std::ranges::adjacent_find(finite, std::not_equal_to()) == finite.end(); }
  bool counts_rows() const {
    return !has_decimals && finite.size() > 2 &&
           std::ranges::adjacent_find(finite, [](double a, double b) { return b != a + 1; }) == finite.end();
  }
  bool sweeps() const {
    double net = 0;
    for (std::size_t k = 1; k < finite.size(); ++k)
      net += finite[k] > finite[k - 1] ? 1 : finite[k] < finite[k - 1] ? -1 : 0;
    return std::abs(net) > 0.7 * static_cast<double>(finite.size());
  }
  /// As a share of the median.
  double spread() const {
    std::vector<double> copy = finite;
    return (quantile(copy, 0.9) - quantile(copy, 0.1)) / std::abs(quantile(copy, 0.5));
  }

  std::size_t place;
  std::vector<double> values, finite;
  bool has_decimals = false;
};

bool form_ring(const Figures& xs, const Figures& ys, const Figures* zs) try {
  std::vector<Point3> cloud(xs.values.size());
  for (std::size_t k = 0; k < cloud.size(); ++k)
    cloud[k] = {xs.values[k], ys.values[k], zs != nullptr ? zs->values[k] : 0};
  return std::ranges::all_of(cloud,
                             [](Point3 point) {
                               return !(std::abs(point.x) + std::abs(point.y) + std::abs(point.z) > 1e9);
                             }) &&
         forms_ring(section_of(cloud, {}).points);
} catch (const InputError&) {
  return false;
}

/// Brightness and quality are whole numbers that come and go.
bool may_be_z(const Figures& column, const Figures& xs) {
  return column.is_numeric() && (column.has_decimals || !xs.has_decimals || column.is_constant());
}

class Guess {
 public:
  explicit Guess(Table& table) : header_(table.header()), lines_(table.first_rows(5000)) {}

  std::vector<ColumnChoice> run(bool is_named) && {
    std::erase_if(lines_,
                  [](const Glimpse::Line* line) { return line->figures() == 0 || line->width() < 2; });
    if (lines_.empty() || header_.columns.size() > most_columns || !(find_names() || is_named)) return {};
    std::vector<Figures> columns;
    for (std::size_t place = 0; place < header_.columns.size(); ++place)
      if (Figures figures(lines_, place); figures.is_numeric() && std::ranges::count(names_, place) == 0)
        columns.push_back(std::move(figures));
    return find_polar(columns) || find_points(columns) ? choices_ : std::vector<ColumnChoice>();
  }

 private:
  void take(std::string use, std::size_t place) {
    if (header_.claimants(role_of_use(use)) == std::vector{place}) return;
    ColumnChoice choice{std::move(use), header_.columns[place].name};
    const bool is_plain = std::ranges::all_of(choice.column, [](char letter) {
      return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
    });
    if (!is_plain || !choice.is_by_name() || header_.place_of(choice) != place)
      choice.column = std::to_string(place + 1);
    choices_.push_back(std::move(choice));
  }

  /// Also cuts the lines down to those of the first end.
  bool find_names() {
    const auto known_or = [&](Role role, const auto& fits) -> std::optional<std::size_t> {
      if (const auto known = header_.claimants(role); !known.empty()) return known.front();
      for (std::size_t place = 0; place < header_.columns.size(); ++place)
        if (fits(place)) return place;
      return std::nullopt;
    };
    const auto end = known_or(Role::end, [&](std::size_t place) {
      return place > 0 && std::ranges::all_of(lines_, [&](const Glimpse::Line* line) {
               return parse_side(field(line->cells, place)).has_value();
             });
    });
    const auto pipe = known_or(Role::pipe, [&](std::size_t place) {
      return place != end && lines_.size() > 1 &&
             field(lines_[0]->cells, place) == field(lines_[1]->cells, place);
    });
    if (!pipe || !end) return false;
    take("pipe", *pipe);
    take("end", *end);
    names_ = {*pipe, *end};
    std::erase_if(lines_, [&, first = lines_.front()](const Glimpse::Line* line) {
      return std::ranges::any_of(
          names_, [&](std::size_t place) { return field(line->cells, place) != field(first->cells, place); });
    });
    return true;
  }

  template <typename Merit>
  const Figures* best_of(const std::vector<Figures>& columns, Role role, Merit merit) const {
    const auto total = [&](const Figures& column) {
      return header_.columns[column.place].role == role ? 10 : merit(column);
    };
    const auto best = std::ranges::max_element(columns, {}, total);
    return best != columns.end() && total(*best) > 0 ? &*best : nullptr;
  }

  bool find_polar(const std::vector<Figures>& columns) {
    const Figures* angle = best_of(columns, Role::angle, [](const Figures& column) {
      if (!column.sweeps()) return 0;
      const double span = std::ranges::max(column.finite) - std::ranges::min(column.finite);
      return 1 + (span > 300 && span < 480 ? 2 : 0) + (column.counts_rows() ? 0 : 1);
    });
    if (angle == nullptr) return false;
    const Figures* radius = best_of(columns, Role::radius, [&](const Figures& column) {
      const Role role = header_.columns[column.place].role;
      if (&column == angle || column.sweeps() || role == Role::wall || role == Role::outside ||
          role == Role::diameter)
        return 0;
      return 1 + (column.is_constant() ? 0 : 2) + (column.has_decimals ? 1 : 0) +
             (!column.is_constant() && column.spread() < 0.2 ? 2 : 0);
    });
    if (radius == nullptr || (!(radius->spread() < 0.2) && find_points(columns))) return radius != nullptr;
    take("angle", angle->place);
    take("radius", radius->place);
    return true;
  }

  bool find_points(const std::vector<Figures>& columns) {
    for (std::size_t k = 0; k + 1 < columns.size(); ++k) {
      const bool has_z = k + 2 < columns.size() && !columns[k].sweeps() &&
                         may_be_z(columns[k + 2], columns[k]) &&
                         form_ring(columns[k], columns[k + 1], &columns[k + 2]);
      if (!has_z && !form_ring(columns[k], columns[k + 1], nullptr)) continue;
      take("x", columns[k].place);
      take("y", columns[k + 1].place);
      if (has_z) take("z", columns[k + 2].place);
      return true;
    }
    return false;
  }

  const Header& header_;
  Lines lines_;
  std::vector<std::size_t> names_;  ///< The columns of the pipe and the end.
  std::vector<ColumnChoice> choices_;
};

}  // namespace

std::vector<ColumnChoice> guess_columns(Table& table, bool is_named) {
  return Guess(table).run(is_named);
}

std::vector<ColumnChoice> bare_coordinates(Table& table, bool is_cloud_file) {
  Lines lines = table.first_rows(30);
  std::erase_if(lines, [](const Glimpse::Line* line) { return line->width() < 2; });
  const std::size_t first = Figures(lines, 0).counts_rows() ? 1 : 0;
  const Figures xs(lines, first), zs(lines, first + 2);
  if (!xs.is_numeric() || !Figures(lines, first + 1).is_numeric()) return {};
  std::vector<ColumnChoice> choices{{"x", std::to_string(first + 1)}, {"y", std::to_string(first + 2)}};
  if (is_cloud_file ? zs.is_numeric() : may_be_z(zs, xs)) choices.push_back({"z", std::to_string(first + 3)});
  return choices;
}

}  // namespace pipefit
