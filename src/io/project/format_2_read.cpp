// The seal has ruled out accidents. The checks here keep a file that was sealed wrongly from doing harm.

#include <SQLiteCpp/Statement.h>

#include <cmath>
#include <cstring>
#include <unordered_map>

#include "clean/review.hpp"
#include "core/limits.hpp"
#include "io/project/format_2.hpp"
#include "project/settings.hpp"
#include "text/phrases.hpp"

namespace pipefit::format_2 {
namespace {

using Row = SQLite::Statement;

void require(bool holds, std::string_view fault) {
  if (!holds) throw InputError(std::string(fault));
}

std::string text(Row& row, const char* column) {
  return printable(row.getColumn(column).getString());
}

std::uint32_t count(Row& row, const char* column) {
  return row.getColumn(column).getUInt();
}

double real(Row& row, const char* column) {
  const double value = row.getColumn(column).getDouble();
  require(std::isfinite(value), "a number is not finite");
  return value;
}

template <typename Value>
std::vector<Value> blob(Row& row, const char* column) {
  const SQLite::Column cell = row.getColumn(column);
  std::vector<Value> values(cell.getBytes() / sizeof(Value));
  if (!values.empty()) std::memcpy(values.data(), cell.getBlob(), values.size() * sizeof(Value));
  return values;
}

class Reader {
 public:
  Reader(const SQLite::Database& database, const std::stop_token& stop) : database_(database), stop_(stop) {}

  Project read() && {
    Settings settings;  // One that the file lacks came after it, and keeps its default.
    each("options", [&](Row& row) {
      const Setting& setting = find_setting(text(row, "name"));
      const std::string value = row.getColumn("value").getString();
      if (value != setting.get(settings)) setting.set(settings, {setting.name, value});
    });
    read_survey();
    read_profiles();
    review_lot(prepared_, survey_, settings.scan);
    std::optional<Plan> plan;
    each("plan", [&](Row& row) { plan = read_plan(row, settings.plan); });
    return {std::make_shared<const Survey>(std::move(survey_)), settings.scan,
            std::make_shared<const PreparedLot>(std::move(prepared_)), settings.sheet, std::move(plan)};
  }

 private:
  template <typename Visit>
  void each(std::string_view table, const Visit& visit) const {
    for (Row row(database_, fmt::format("SELECT * FROM {} ORDER BY rowid", table)); row.executeStep();
         throw_if_cancelled(stop_))
      visit(row);
  }

  Pipe surveyed_pipe(Row& row, const char* column = "pipe") const {
    const auto found = places_.find(text(row, column));
    require(found != places_.end(), "a row names an unknown pipe");
    return found->second;
  }

  Pipe lot_pipe(Row& row, const char* column = "pipe") const {
    const auto found = std::ranges::equal_range(prepared_.surveyed, surveyed_pipe(row, column));
    require(!found.empty(), "a row names a pipe that has no profiles");
    return static_cast<Pipe>(found.begin() - prepared_.surveyed.begin());
  }

  static End end_of(Pipe pipe, Row& row, const char* side = "side") {
    return End::of(pipe, text(row, side) == "N" ? Side::north : Side::south);
  }

  void read_survey() {
    each("inputs", [&](Row& row) { survey_.inputs.push_back({text(row, "name"), text(row, "sha256")}); });
    each("notes", [&](Row& row) { survey_.notes.push_back(text(row, "text")); });
    each("pipes", [&](Row& row) {
      SurveyedPipe& pipe = survey_.pipes.emplace_back(text(row, "name"));
      if (!row.isColumnNull("length_m")) pipe.length_m = real(row, "length_m");
      if (!row.isColumnNull("seam_deg")) pipe.seam_deg = real(row, "seam_deg");
      if (count(row, "seam_is_unreadable") != 0) pipe.seam_deg = NAN;
      pipe.rack = text(row, "rack");
      pipe.slot = text(row, "slot");
      require(places_.emplace(pipe.name, places_.size()).second, "a pipe stands twice");
    });
    each("scans", [&](Row& row) {
      const Scan& scan =
          survey_.scan(end_of(surveyed_pipe(row), row)) = {static_cast<Scan::Form>(count(row, "form")),
                                                           blob<float>(row, "angles"),
                                                           blob<float>(row, "radii"),
                                                           blob<Point>(row, "points"),
                                                           text(row, "source"),
                                                           text(row, "fault")};
      require(scan.form != Scan::Form::polar || scan.angles.size() == scan.size(), "a scan lacks angles");
    });
  }

  void read_profiles() {
    Lot& lot = prepared_.lot;
    each("profiles", [&](Row& row) {
      const End end = end_of(surveyed_pipe(row), row);
      const auto radii = blob<float>(row, "radii");
      if (prepared_.ends.empty()) lot.points = static_cast<std::uint32_t>(radii.size());
      if (prepared_.ends.size() % 2 == 0) prepared_.surveyed.push_back(end.pipe());
      require(
          end == prepared_.in_survey({static_cast<std::uint32_t>(prepared_.ends.size())}) &&
              radii.size() == lot.points &&
              std::ranges::all_of(radii, [](float radius) { return radius > 0 && std::isfinite(radius); }),
          "a profile makes no sense");
      lot.radii.insert(lot.radii.end(), radii.begin(), radii.end());
      prepared_.ends.push_back({real(row, "diameter_mm"), real(row, "out_of_roundness_mm"),
                                real(row, "centre_x_mm"), real(row, "centre_y_mm"), count(row, "samples"),
                                count(row, "resampled") != 0});
    });
    require(prepared_.ends.size() % 2 == 0 && std::ranges::is_sorted(prepared_.surveyed),
            "its profiles are out of order");
    limits::check_pipe_count(prepared_.surveyed.size());
    limits::check_point_count(lot.points);
    each("remarks", [&](Row& row) {
      const std::string kind = text(row, "kind");
      if (kind == "refusal") {
        prepared_.refusals[end_of(surveyed_pipe(row), row)] = text(row, "text");
      } else {
        EndReport& report = prepared_.ends[end_of(lot_pipe(row), row).index];
        (kind == "repair" ? report.repairs : report.doubts).push_back(text(row, "text"));
      }
    });
  }

  Plan read_plan(Row& head, const PlanOptions& options) const {
    Plan plan{.options = options,
              .welded = count(head, "welded"),
              .lower_bound_mm = static_cast<float>(real(head, "lower_bound_mm")),
              .least_worst_share = real(head, "least_worst_share"),
              .least_failing = count(head, "least_failing"),
              .length_is_proved = count(head, "length_is_proved") != 0,
              .first_seam_deg = real(head, "first_seam_deg")};
    plan.options.angle_diameter_mm = real(head, "angle_diameter_mm");
    require(!options.has_lengths() || plan.options.angle_diameter_mm > 0, "its angles have no diameter");
    each("welds", [&](Row& row) {
      plan.welds.push_back({end_of(lot_pipe(row, "fixed_pipe"), row, "fixed_side"),
                            end_of(lot_pipe(row, "loose_pipe"), row, "loose_side"),
                            {static_cast<float>(real(row, "hilo_mm")), static_cast<Step>(count(row, "step"))},
                            count(row, "by_hand") != 0,
                            count(row, "changed") != 0});
    });
    const WeldRule rule(prepared_.lot, plan.options);
    for (Weld& weld : plan.welds)
      if (options.has_errors()) weld.with_errors_mm = rule.judge(weld.fixed, weld.loose, weld.fit.step).hilo;
    plan.place_zones(prepared_.lot);
    each("spares", [&](Row& row) { plan.spares.push_back(lot_pipe(row)); });
    each("rejected", [&](Row& row) { plan.rejected.push_back(lot_pipe(row)); });
    each("stalks", [&](Row& row) {
      plan.stalks.push_back({count(row, "first"), count(row, "count"), real(row, "length_m")});
    });
    each("limiting_ends", [&](Row& row) { plan.limiting_ends.push_back(end_of(lot_pipe(row), row)); });
    return plan;
  }

  const SQLite::Database& database_;
  const std::stop_token& stop_;
  std::unordered_map<std::string, Pipe> places_;  ///< In the survey.
  Survey survey_;
  PreparedLot prepared_;
};

}  // namespace

Project read(const SQLite::Database& database, const std::stop_token& stop) {
  return Reader(database, stop).read();
}

}  // namespace pipefit::format_2
