#include <algorithm>
#include <cmath>

#include "clean/cloud_axis.hpp"
#include "clean/point_cloud.hpp"
#include "clean/trace.hpp"
#include "io/scan/scan_file.hpp"

namespace pipefit {
namespace {

constexpr std::size_t most_columns = 40;

bool has_figures(const ColumnCells& column) {
  return 2 * column.finite.size() > column.values.size();
}

/// How far from round the ring is that they form, if they do.
std::optional<double> form_ring(const ColumnCells& xs, const ColumnCells& ys, const ColumnCells* zs) try {
  std::vector<Point3> cloud(xs.values.size());
  for (std::size_t k = 0; k < cloud.size(); ++k)
    cloud[k] = {xs.values[k], ys.values[k], zs != nullptr ? zs->values[k] : 0};
  if (std::ranges::any_of(cloud, [](Point3 point) {
        return std::abs(point.x) + std::abs(point.y) + std::abs(point.z) > 1e9;
      }))
    return std::nullopt;
  std::vector<Point> points = section_of(cloud, {}).front.points;
  if (!forms_ring(points)) return std::nullopt;
  std::erase_if(points, [](Point point) { return std::isnan(point.x + point.y); });
  return rough_circle(points).scatter;
} catch (const InputError&) {
  return std::nullopt;
}

/// Brightness and quality are whole numbers that come and go.
bool may_be_z(const ColumnCells& column, const ColumnCells& xs) {
  return has_figures(column) && (column.has_decimals || !xs.has_decimals || column.is_constant());
}

class Guess {
 public:
  explicit Guess(Table& table) : header_(table.header()), lines_(table.first_rows(rows_to_judge_by)) {}

  std::vector<ColumnChoice> run(bool is_named) && {
    std::erase_if(lines_,
                  [](const Glimpse::Line* line) { return line->figures() == 0 || line->width() < 2; });
    if (lines_.empty() || header_.columns.size() > most_columns || !(find_names() || is_named)) return {};
    std::vector<ColumnCells> columns;
    for (std::size_t place = 0; place < header_.columns.size(); ++place)
      if (ColumnCells figures(lines_, place); has_figures(figures) &&
                                              std::ranges::count(names_, place) == 0 &&
                                              !is_nominal(header_.columns[place]))
        columns.push_back(std::move(figures));
    return find_polar(columns) || find_points(columns) ? choices_ : std::vector<ColumnChoice>();
  }

 private:
  void take(std::string_view use, std::size_t place, std::string_view unit = {}) {
    if (header_.claimants(role_of_use(use, TableKind::scans)) != std::vector{place})
      choices_.push_back(header_.choice_of(use, place, unit));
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
  const ColumnCells* best_of(const std::vector<ColumnCells>& columns, Role role, Merit merit) const {
    const auto total = [&](const ColumnCells& column) {
      return header_.columns[column.place].role == role ? 10 : merit(column);
    };
    const auto best = std::ranges::max_element(columns, {}, total);
    return best != columns.end() && total(*best) > 0 ? &*best : nullptr;
  }

  bool find_polar(const std::vector<ColumnCells>& columns) {
    const ColumnCells* angle = best_of(columns, Role::angle, [](const ColumnCells& column) {
      if (!column.sweeps()) return 0;
      const double span = std::ranges::max(column.finite) - std::ranges::min(column.finite);
      return 1 + (span > 300 && span < 480 ? 2 : 0) + (column.counts_rows() ? 0 : 1);
    });
    if (angle == nullptr) return false;
    const ColumnCells* radius = best_of(columns, Role::radius, [&](const ColumnCells& column) {
      const Role role = header_.columns[column.place].role;
      if (&column == angle || column.sweeps() || role == Role::wall || role == Role::outside ||
          role == Role::diameter)
        return 0;
      return 1 + (column.is_constant() ? 0 : 2) + (column.has_decimals ? 1 : 0) +
             (!column.is_constant() && column.spread() < 0.2 ? 2 : 0);
    });
    if (radius == nullptr || (!(radius->spread() < 0.2) && find_points(columns))) return radius != nullptr;
    const std::size_t count = angle->finite.size();
    take("angle", angle->place,
         angle->counts_rows() && count != 360 && count != 361 && count < rows_to_judge_by ? "count" : "");
    take("radius", radius->place);
    return true;
  }

  bool find_points(const std::vector<ColumnCells>& columns) {
    for (std::size_t k = 0; k + 1 < columns.size(); ++k) {
      const std::optional<double> flat = form_ring(columns[k], columns[k + 1], nullptr);
      if (flat && *flat < 2e-5 && k + 3 < columns.size()) {  // Only a nominal circle is so round.
        ++k;
        continue;
      }
      const bool has_z = k + 2 < columns.size() && !columns[k].sweeps() &&
                         may_be_z(columns[k + 2], columns[k]) &&
                         form_ring(columns[k], columns[k + 1], &columns[k + 2]);
      if (!has_z && !flat) continue;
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
  const std::size_t first = ColumnCells(lines, 0).counts_rows() ? 1 : 0;
  const ColumnCells xs(lines, first), zs(lines, first + 2);
  if (!has_figures(xs) || !has_figures(ColumnCells(lines, first + 1))) return {};
  std::vector<ColumnChoice> choices{{"x", std::to_string(first + 1)}, {"y", std::to_string(first + 2)}};
  if (is_cloud_file ? has_figures(zs) : may_be_z(zs, xs)) choices.push_back({"z", std::to_string(first + 3)});
  return choices;
}

}  // namespace pipefit
