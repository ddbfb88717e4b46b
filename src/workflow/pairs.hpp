#pragma once

#include "match/matched_lot.hpp"
#include "workflow/matcher.hpp"

namespace pipefit {

/// How a project's ends fit one another. Partners are found when they are first needed, and again for another
/// lot.
class Pairs {
 public:
  using Partners = std::shared_ptr<const PartnerLists>;

  explicit Pairs(Matcher& matcher) : matcher_(matcher) {}
  /// With `partners` of the project's lot, unless that is null.
  Pairs(Matcher& matcher, const Project& project, Partners partners)
      : matcher_(matcher), lot_(project.prepared), partners_(std::move(partners)) {}

  PairSource& of(const Project& project, const std::stop_token& stop);
  /// The plan that `make` gives, once each of its welds has been measured on the host and found where the
  /// partners had it. Otherwise the matcher falls back, and the plan is made again.
  Plan checked_plan(const Project& project, const std::stop_token& stop,
                    const std::function<Plan(PairSource&)>& make);
  /// Null until they are needed.
  const Partners& partners() const { return partners_; }

 private:
  Matcher& matcher_;
  std::shared_ptr<const PreparedLot> lot_;
  Partners partners_;
  std::optional<MatchedLot> source_;
};

}  // namespace pipefit
