#pragma once

// What would a tighter mill tolerance, or a steadier crew, be worth on this lot? Nothing here changes a
// project.

#include "io/export/tables.hpp"
#include "match/reshaping.hpp"
#include "workflow/matcher.hpp"

namespace pipefit {

enum class Slider { ovality, scatter, filter, mark_error, pipes };

inline constexpr std::array<std::string_view, 5> slider_names{"ovality", "scatter", "filter", "mark-error",
                                                              "pipes"};
inline constexpr std::array<Slider, 5> all_sliders{Slider::ovality, Slider::scatter, Slider::filter,
                                                   Slider::mark_error, Slider::pipes};

struct WhatIf {
  static constexpr double no_filter = INFINITY;

  double ovality = 1;  ///< Times each end's two-lobe part.
  double scatter = 1;  ///< Times the distance of each end's mean radius from the lot's.
  double filter_upr = no_filter;
  double mark_error_deg = 0;
  std::uint32_t pipes = 0;  ///< Only the first so many are in stock.

  double of(Slider slider) const;
  WhatIf with(Slider slider, double value) const;

  bool operator==(const WhatIf&) const = default;
};

/// The values of a slider along its length.
struct SliderScale {
  SliderScale(Slider its_slider, std::uint32_t pipes, std::uint32_t points);

  /// Rounded as it is shown. At its far end the filter is none.
  double value_at(double share) const;
  double share_of(double value) const;

  Slider slider;
  double least = 0, most = 3;
};

/// Of the open strings of all the pipes in stock, one with the least worst weld.
struct BestString {
  WhatIf what_if;
  std::vector<Weld> welds;
  std::vector<float> judged_mm;  ///< By weld.
  bool is_proved = false;

  std::size_t worst_weld() const {
    return static_cast<std::size_t>(std::ranges::max_element(judged_mm) - judged_mm.begin());
  }
  float worst_mm() const { return judged_mm[worst_weld()]; }
  std::uint32_t failing(float limit_mm) const;
};

/// A project's lot as it was scanned, under those of its options that bear on a pair of ends.
class WhatIfLot {
 public:
  /// Those options, with their angles in degrees.
  static PlanOptions pair_options(const PlanOptions& options);
  /// The values that change nothing.
  static WhatIf as_it_is(const Project& project, const PlanOptions& options);

  /// A project with a filter has its scans cleaned again without, so that it can be asked about any other.
  /// Throws InputError if that fails, and Cancelled.
  WhatIfLot(Project project, const PlanOptions& options, const std::stop_token& stop = {});

  const Project& project() const { return project_; }
  const Lot& lot() const { return project_.scanned(); }
  Reshaping reshaping(const WhatIf& what_if) const;
  PairRule rule(const WhatIf& what_if) const { return PairRule::of(lot(), options_for(what_if)); }
  /// It reshapes a copy of the lot on the host. Throws what the matcher throws, and Cancelled.
  BestString best_string(const WhatIf& what_if, Matcher& matcher, const std::stop_token& stop = {}) const;

 private:
  PlanOptions options_for(const WhatIf& what_if) const;

  Project project_;
  PlanOptions options_;
  std::shared_ptr<const Shapes> shapes_, unfiltered_;
};

/// The best strings along one slider, with the others held.
struct Sweep {
  Sweep(const SliderScale& its_scale, const WhatIf& held);

  bool is_finished() const { return strings.size() == steps.size(); }
  /// Whether these values lie on it.
  bool passes_through(const WhatIf& what_if) const {
    return what_if.with(scale.slider, steps.front().of(scale.slider)) == steps.front();
  }
  /// `lot` says which it is of.
  OutputTable table(const std::string& lot, float limit_mm) const;

  SliderScale scale;
  std::vector<WhatIf> steps;
  std::vector<BestString> strings;  ///< Of the first steps.
};

}  // namespace pipefit
