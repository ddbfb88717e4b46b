#pragma once

#include "match/matched_lot.hpp"
#include "plan/planner.hpp"
#include "plan/walled_pairs.hpp"
#include "workflow/matcher.hpp"

namespace pipefit {

/// Each end's nearest partners, with what they were found for.
struct FoundPartners {
  std::shared_ptr<const PreparedLot> prepared;
  PairRule rule;
  PartnerLists lists;

  bool suit(const Project& project, const PlanOptions& options) const {
    return prepared == project.prepared && rule == PairRule::of(project.scanned(), options);
  }
};

/// How a project's ends fit one another. Partners are found when they are first needed, and again for another
/// lot or another rule for pairs.
class Pairs {
 public:
  using Partners = std::shared_ptr<const FoundPartners>;

  explicit Pairs(Matcher& matcher, Partners partners = {})
      : matcher_(matcher), partners_(std::move(partners)) {}

  /// Of the lot as it was scanned, under the limits on the wall too.
  PairSource& of(const Project& project, const PlanOptions& options, const std::stop_token& stop);
  /// The solution that `make` gives, once each of its welds has been measured on the host and found where the
  /// partners had it. Otherwise the matcher falls back, and it is made again.
  Solution checked(const Project& project, const PlanOptions& options, const std::stop_token& stop,
                   const std::function<Solution(PairSource&)>& make);
  /// On the project's welds that are still to be made, and no lower than the one that it has.
  Bound bound(const Project& project, const std::stop_token& stop);

  /// With the counterbores cut. It finds no partners for those, or for a lot that mends_without_partners().
  PairSource& for_mending(const Project& project, const std::stop_token& stop);

  /// Null until they are needed.
  const Partners& partners() const { return partners_; }
  Matcher& matcher() const { return matcher_; }

  bool is_hurried = false;  ///< Changes then go without the new bounds that would need partners.
  /// checked() calls it between finding the partners and planning.
  std::function<void(const Project&, const PlanOptions&)> before_planning;

 private:
  Matcher& matcher_;
  Partners partners_;
  std::optional<MatchedLot> source_;
  PartnerLists no_partners_;
  std::optional<MatchedLot> bare_source_;
  std::optional<WalledPairs> walled_, bare_walled_;
  WallLimits wall_limits_;  ///< Of the first of those.
};

}  // namespace pipefit
