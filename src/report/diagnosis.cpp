#include "report/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr double noise_mm = 0.05;  ///< A gauge's, as a standard deviation.
constexpr double variance = noise_mm * noise_mm;
/// A cause must take this many variances off the squared errors. Chance takes off a few.
constexpr double evidence = 40;
constexpr double price_of_a_choice = 10;  ///< In variances, for an angle or an end that is picked to fit.
constexpr double price_of_a_roll = 4;     ///< Likewise, for the angle at which one weld lay.
constexpr std::size_t most_welds_tested = 160;
constexpr double far_off_deg = 15;

/// A weld with its readings.
struct GaugedWeld {
  std::uint32_t weld = 0;
  std::span<const Comparison> readings;
  double squares = 0;  ///< Of their errors, if all is as planned.
};

struct Cause {
  enum class Kind { mirrored, datum_of_scans, taped_back, marks_offset, places_from_behind, places_from_top };

  Kind kind = Kind::mirrored;
  // The ends that it concerns, if it lies in the scans.
  std::optional<Side> side;
  std::optional<std::uint32_t> input;
  std::optional<End> end;
  double offset_deg = 0;
  bool places_too = false;  ///< The readings' places were taped the same wrong way as the marks.

  bool lies_in_scans() const { return kind == Kind::mirrored || kind == Kind::datum_of_scans; }
};

struct Finding {
  Cause cause;
  std::vector<std::uint32_t> welds;
  double count = 0;   ///< Of readings.
  double before = 0;  ///< Their squared errors without the cause.
  double after = 0;
  std::size_t welds_amiss = 0;

  double gain() const {
    const double rolls = cause.kind == Cause::Kind::places_from_top ? static_cast<double>(welds.size()) : 0;
    return (before - after) / variance - rolls * price_of_a_roll -
           (cause.end || cause.offset_deg != 0 ? price_of_a_choice : 0);
  }
  /// One bad weld is no evidence against a whole delivery.
  bool is_worth_testing() const {
    return count >= (cause.end ? 4 : 3) && before > variance * std::max(evidence, 1.5 * count) &&
           (cause.offset_deg == 0 || welds.size() >= 3) && (cause.end || welds_amiss > 1);
  }
  bool convinces() const {
    return is_worth_testing() && 2 * after < before &&
           (cause.kind != Cause::Kind::places_from_top || gain() > evidence) &&
           before - after > evidence * std::max(variance, after / count);
  }
};

class Diagnosis {
 public:
  Diagnosis(const Project& project, std::span<const WeldRow> welds, std::span<const Comparison> all)
      : project_(project), lot_(project.lot()), welds_(welds) {
    for (auto first = all.begin(), last = first; first != all.end(); first = last) {
      last = std::find_if(first, all.end(), [&](const Comparison& next) { return next.weld != first->weld; });
      GaugedWeld& gauged = gauged_.emplace_back(GaugedWeld{first->weld, {first, last}});
      for (const Comparison& reading : gauged.readings)
        gauged.squares += squared_error(reading, reading.predicted_mm);
    }
  }

  std::vector<std::string> run() && {
    check_landings();
    for (int round = 0; round < 3 && name_a_cause(); ++round) {
    }
    if (!check_drift()) check_outliers();
    return std::move(warnings_);
  }

 private:
  /// Beyond what the gauge's step explains. A gauge that was put anywhere may well have missed the worst
  /// place.
  static double error(const Comparison& reading, float predicted) {
    const double apart = reading.measured_mm - predicted;
    const double over = std::copysign(std::max(std::abs(apart) - reading.step_mm / 2, 0.0), apart);
    return reading.at_deg || over > 0 ? over : over / 3;
  }
  static double squared_error(const Comparison& reading, float predicted) {
    return std::pow(error(reading, predicted), 2);
  }

  std::string named(std::span<const std::uint32_t> welds) const {
    std::vector<std::string> tags(welds.size());
    std::ranges::transform(welds, tags.begin(), [&](std::uint32_t weld) { return welds_[weld].tag.text(); });
    return fmt::format("weld{} {}", welds.size() == 1 ? "" : "s", listed(tags, 6));
  }

  bool concerns(const Cause& cause, End end) const {
    return cause.lies_in_scans() && cause.end.value_or(end) == end &&
           cause.side.value_or(end.side()) == end.side() &&
           (!cause.input || cause.input == project_.scan(end).input);
  }
  bool concerns(const Cause& cause, const GaugedWeld& gauged) const {
    const WeldRow& weld = welds_[gauged.weld];
    return !cause.lies_in_scans() || concerns(cause, weld.fixed) || concerns(cause, weld.loose);
  }

  /// Under the plan, if the places were counted in this sense from an angle that is not the datum's.
  double squares_from(const GaugedWeld& gauged, double sense, double start_deg) const {
    const WeldRow& weld = welds_[gauged.weld];
    double squares = 0;
    for (const Comparison& reading : gauged.readings)
      squares += squared_error(
          reading, !reading.at_deg ? reading.predicted_mm
                                   : predicted_mm({lot_.profile(weld.fixed)}, {lot_.profile(weld.loose)},
                                                  weld.landed_deg().value_or(weld.mark->mark_deg),
                                                  start_deg + sense * *reading.at_deg));
    return squares;
  }

  /// Nobody notes how a pipe lay, so each weld gets the roll that suits it best.
  double squares_from_top(const GaugedWeld& gauged) const {
    double least = gauged.squares;
    for (const double sense : {1, -1})
      for (int degrees = 0; degrees < 360; degrees += 3)
        least = std::min(least, squares_from(gauged, sense, degrees));
    return least;
  }

  double squares_under(const Cause& cause, const GaugedWeld& gauged) const {
    using enum Cause::Kind;
    if (cause.kind == places_from_behind) return squares_from(gauged, -1, 0);
    if (cause.kind == places_from_top) return squares_from_top(gauged);
    const auto truly = [&](End end) {
      return concerns(cause, end) ? TrueEnd{lot_.profile(end), cause.kind == mirrored, cause.offset_deg}
                                  : TrueEnd{lot_.profile(end)};
    };
    const WeldRow& weld = welds_[gauged.weld];
    const double stated = weld.landed_deg().value_or(weld.mark->mark_deg);
    const double mark = cause.kind == taped_back     ? -stated
                        : cause.kind == marks_offset ? stated + cause.offset_deg
                                                     : stated;
    double squares = 0;
    for (const Comparison& reading : gauged.readings)
      squares += squared_error(
          reading, predicted_mm(truly(weld.fixed), truly(weld.loose), mark,
                                reading.at_deg && cause.places_too ? -*reading.at_deg : reading.at_deg));
    return squares;
  }

  Finding test(const Cause& cause, std::span<const GaugedWeld> tested) const {
    Finding finding{cause};
    for (const GaugedWeld& gauged : tested) {
      if (!concerns(cause, gauged)) continue;
      finding.welds.push_back(gauged.weld);
      finding.count += static_cast<double>(gauged.readings.size());
      finding.before += gauged.squares;
      finding.welds_amiss +=
          gauged.squares > variance * (8 + static_cast<double>(gauged.readings.size())) ? 1 : 0;
    }
    finding.after = finding.is_worth_testing() ? 0 : finding.before;
    for (const GaugedWeld& gauged : tested)
      if (2 * finding.after < finding.before && concerns(cause, gauged))
        finding.after += squares_under(cause, gauged);
    return finding;
  }

  /// The narrower come first, and win a tie.
  std::vector<Cause> causes(std::span<const GaugedWeld> tested) const {
    using enum Cause::Kind;
    std::set<std::uint32_t> inputs;
    std::vector<Cause> all{{places_from_behind}};
    for (const GaugedWeld& gauged : tested)
      for (const End end : {welds_[gauged.weld].fixed, welds_[gauged.weld].loose}) {
        inputs.insert(project_.scan(end).input);
        all.push_back({.end = end});
      }
    std::vector<std::optional<std::uint32_t>> groups(inputs.begin(), inputs.end());
    if (inputs.size() > 1) groups.emplace_back();
    for (const auto& input : groups)
      for (const std::optional<Side> side :
           {std::optional(Side::south), std::optional(Side::north), std::optional<Side>()}) {
        all.push_back({mirrored, side, input});
        for (int degrees = -178; degrees <= 180 && (inputs.size() <= 12 || !input); degrees += 2)
          if (degrees != 0) all.push_back({datum_of_scans, side, input, {}, static_cast<double>(degrees)});
      }
    for (const bool places_too : {false, true}) all.push_back({.kind = taped_back, .places_too = places_too});
    for (int degrees = -179; degrees <= 180; ++degrees)
      if (degrees != 0) all.push_back({.kind = marks_offset, .offset_deg = static_cast<double>(degrees)});
    all.push_back({places_from_top});
    return all;
  }

  /// The worst half, and an even sample of the others, which a cause that is too wide would spoil.
  std::vector<GaugedWeld> tested_welds() const {
    std::vector<GaugedWeld> some = gauged_;
    if (some.size() <= most_welds_tested) return some;
    std::ranges::stable_sort(some, std::greater<>(), &GaugedWeld::squares);
    constexpr std::size_t half = most_welds_tested / 2;
    for (std::size_t at = 0; at < half; ++at)
      some[half + at] = some[half + at * (gauged_.size() - half) / half];
    some.resize(most_welds_tested);
    std::ranges::sort(some, {}, &GaugedWeld::weld);
    return some;
  }

  std::string phrase(const Cause& cause) const {
    const std::string side = cause.side ? fmt::format("{} ", lot_.side_name(End::of(0, *cause.side))) : "";
    const std::string ends =
        fmt::format("the {}ends of {}", side,
                    cause.input ? project_.survey->inputs.at(*cause.input).name : "every delivery");
    switch (cause.kind) {
      case Cause::Kind::mirrored:
        return cause.end ? fmt::format(
                               "the scan of {} is mirrored: that end was scanned the other way round. Read "
                               "it again with another --clockwise",
                               lot_.label(*cause.end))
                         : fmt::format(
                               "{} are mirrored: they were scanned the other way round. Stop welding, and "
                               "give those scans again with the right --clockwise",
                               ends);
      case Cause::Kind::datum_of_scans:
        return fmt::format("{} have a datum offset: their scans start {:+.0f}° from the painted datum", ends,
                           cause.offset_deg);
      case Cause::Kind::places_from_behind:
        return "their clock is read from behind the fixed end: read it from in front, looking into that "
               "end's bore";
      case Cause::Kind::places_from_top:
        return "their clock has 12 at the top of the pipe: read it with 12 on the fixed end's datum";
      case Cause::Kind::taped_back:
        return "the marks are taped the other way round from the datum: see the sheet's first page";
      default:
        return fmt::format("there is a datum offset: pipes land {:+.0f}° from their marks", cause.offset_deg);
    }
  }

  /// Scans and marks are not blamed for readings that would be right at other places of their welds.
  bool is_needless(const Finding& finding, std::span<const GaugedWeld> tested) const {
    if (finding.cause.kind >= Cause::Kind::places_from_behind) return false;
    double squares = 0;
    for (const GaugedWeld& gauged : tested)
      if (concerns(finding.cause, gauged) && squares <= finding.after) squares += squares_from_top(gauged);
    return squares <= finding.after;
  }

  /// Says whether one convinces. Its welds then count no further.
  bool name_a_cause() {
    const std::vector<GaugedWeld> tested = tested_welds();
    std::vector<Finding> findings;
    for (const Cause& cause : causes(tested))
      if (Finding finding = test(cause, tested); finding.convinces() && !is_needless(finding, tested))
        findings.push_back(std::move(finding));
    if (findings.empty()) return false;
    const double most = std::ranges::max(findings, {}, &Finding::gain).gain();
    const Finding& best =
        *std::ranges::find_if(findings, [&](const Finding& finding) { return finding.gain() > most - 2; });
    std::string text = fmt::format(
        "The readings of {} show that {}. They miss the plan by {:.2f} mm, and that explains them to {:.2f} "
        "mm.",
        named(best.welds), phrase(best.cause), std::sqrt(best.before / best.count),
        std::sqrt(best.after / best.count));
    const auto rival = std::ranges::find_if(findings, [&](const Finding& finding) {
      return finding.cause.kind != best.cause.kind && finding.gain() > most - 6;
    });
    if (rival != findings.end()) text += fmt::format(" It may also be that {}.", phrase(rival->cause));
    warnings_.push_back(std::move(text));
    std::erase_if(gauged_, [&](const GaugedWeld& gauged) { return concerns(best.cause, gauged); });
    return true;
  }

  /// Where the inspector noted how the datum landed.
  void check_landings() {
    std::vector<std::uint32_t> landed, back, astray;
    double sum = 0, squares = 0;
    for (std::uint32_t at = 0; at < welds_.size(); ++at) {
      const std::optional<double> landing = welds_[at].landed_deg();
      if (!landing || !welds_[at].mark) continue;
      const double planned = welds_[at].mark->mark_deg;
      const double off = signed_degrees(*landing - planned);
      if (std::abs(off) > far_off_deg)
        (std::abs(signed_degrees(*landing + planned)) < far_off_deg / 2 ? back : astray).push_back(at);
      landed.push_back(at);
      sum += off;
      squares += off * off;
    }
    const auto count = static_cast<double>(landed.size());
    const auto warn = [&](std::span<const std::uint32_t> welds, const Cause& cause) {
      warnings_.push_back(fmt::format("The landings of {} show that {}.", named(welds), phrase(cause)));
    };
    if (back.size() > astray.size()) return warn(back, {Cause::Kind::taped_back});
    const double mean = sum / std::max(count, 1.0);
    if (count >= 3 &&
        std::abs(mean) > 4 + 4 * std::sqrt(std::max(squares / count - mean * mean, 0.0) / (count - 1)))
      return warn(landed, {.kind = Cause::Kind::marks_offset, .offset_deg = mean});
    astray.insert(astray.end(), back.begin(), back.end());
    if (!astray.empty())
      warnings_.push_back(
          fmt::format("At {} the datum landed more than {}° from the mark.", named(astray), far_off_deg));
  }

  /// Of the last few welds, and of all.
  bool check_drift() {
    std::vector<std::uint32_t> welds;
    double sum = 0, count = 0;
    std::size_t agreeing = 0;  // Welds that read high.
    bool are_placed = true;
    for (const GaugedWeld& gauged : std::views::reverse(gauged_)) {
      double own = 0;
      for (const Comparison& reading : gauged.readings) {
        own += error(reading, reading.predicted_mm);
        are_placed = are_placed && reading.at_deg;
      }
      sum += own;
      agreeing += own > 0 ? 1 : 0;
      count += static_cast<double>(gauged.readings.size());
      welds.insert(welds.begin(), gauged.weld);
      const bool is_tested = welds.size() == 5 || welds.size() == 10 || welds.size() == 20 ||
                             (welds.size() == gauged_.size() && welds.size() >= 3);
      const bool is_general = 4 * (sum > 0 ? agreeing : welds.size() - agreeing) >= 3 * welds.size();
      if (!is_tested || !is_general || (sum < 0 && !are_placed) ||
          std::abs(sum / count) <= noise_mm * (1 + 3 / std::sqrt(count)))
        continue;
      warnings_.push_back(
          fmt::format("There is a drift: {} read {:.2f} mm {} than predicted, on average. Check the gauge, "
                      "the clamp and the scanner.",
                      named(welds), std::abs(sum / count), sum > 0 ? "more" : "less"));
      return true;
    }
    return false;
  }

  void check_outliers() {
    std::vector<std::uint32_t> welds;
    for (const GaugedWeld& gauged : gauged_)
      if (const auto count = static_cast<double>(gauged.readings.size());
          std::sqrt(gauged.squares / count) > noise_mm * (2 + 3 / std::sqrt(count)))
        welds.push_back(gauged.weld);
    if (!welds.empty())
      warnings_.push_back(fmt::format(
          "The readings of {} are far from the prediction, for no cause that is known. Check the pipes, "
          "their ends and the marks, and the line-up clamp, which moves and rounds the ends.",
          named(welds)));
  }

  const Project& project_;
  const Lot& lot_;
  std::span<const WeldRow> welds_;
  std::vector<GaugedWeld> gauged_;
  std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> reading_warnings(const Project& project, std::span<const WeldRow> welds,
                                          std::span<const Comparison> readings) {
  return readings.empty() ? std::vector<std::string>() : Diagnosis(project, welds, readings).run();
}

}  // namespace pipefit
