#pragma once

// Small lots under random mixes of the yard's rules.

#include "core/random.hpp"
#include "support/line_job.hpp"
#include "support/walled_lot.hpp"

namespace pipefit::testing {

struct YardCase {
  Lot lot;
  PlanOptions options;
};

inline YardCase random_yard(std::uint64_t seed) {
  Random random(seed);
  const auto sometimes = [&] { return random.below(3) == 0; };
  const bool sector = sometimes();
  const std::uint32_t pipes = 2 + random.below(sector ? 3 : 5);
  YardCase yard{generate_lot({Model::seamless, pipes, 8 + random.below(2), seed})};
  auto& [lot, options] = yard;
  const std::uint32_t seams = random.below(3);
  for (Pipe pipe = 0; pipe < pipes; ++pipe) {
    lot.lengths_m[pipe] = 8 + random.below(6);
    if (seams > 0)
      lot.seams_deg.push_back(seams == 1 ? 360.0 * random.below(8) / lot.points : random.below(360) + 0.25);
    lot.racked.insert(lot.racked.begin() + random.below(pipe + 1), pipe);
  }
  options.limit_mm = static_cast<float>(random.uniform(0.3, 1.2));
  if (random.below(2) == 0) options.goal = PlanGoal::passing;
  if (sometimes()) options.keep = 2 + random.below(pipes - 1);
  if (sometimes()) options.mark_error = {30};
  if (sometimes()) options.scan_error_mm = 0.05F;
  if (sometimes()) options.seam_apart = {22.5 * (1 + random.below(5))};
  if (sector) options.seam_within = Angle{22.5 * (1 + random.below(6))};
  if (sometimes()) options.reach = 1 + random.below(3);
  if (sometimes()) options.max_turns = random.below(3);
  while (sometimes())
    options.pins.push_back({lot.names[random.below(pipes)], 1 + random.below(options.keep.value_or(pipes))});
  while (sometimes()) {
    const bool metres = random.below(2) == 0;
    const double from = metres ? random.below(40) : 1 + random.below(4);
    options.zones.push_back(
        {from, from + random.below(metres ? 25 : 3), metres, static_cast<float>(random.uniform(0.2, 1.4))});
  }
  return yard;
}

/// With the lot's own rack, seams and lengths.
inline Project project_of(const Lot& lot) {
  Project project = new_project(lot, "a lot");
  Survey survey = *project.survey;
  for (std::size_t depth = 0; depth < lot.racked.size(); ++depth)
    survey.pipes[lot.racked[depth]].slot = std::to_string(depth + 1);
  project.survey = std::make_shared<const Survey>(std::move(survey));
  project.review();
  return project;
}

/// False if the rules are refused.
inline bool can_sort(LineJob& job, const PlanOptions& options) try {
  job.sort(options);
  return true;
} catch (const InputError&) {
  return false;
}

/// As random_yard(), with end items, a last pipe and counterbores as well.
inline YardCase random_riser(std::uint64_t seed) {
  YardCase yard = random_yard(seed);
  auto& [lot, options] = yard;
  Random random(~seed);
  const double bore_mm = std::round(20 * mean_radius(lot.profile({0}))) / 10;
  std::uint32_t pipes = lot.pipes();
  for (const bool starts : {true, false}) {
    const std::uint32_t kind = random.below(options.seam_within && !starts && options.start_with ? 1 : 4);
    std::optional<EndItem>& item = starts ? options.start_with : options.end_with;
    if (kind == 1)
      item = {fmt::format("{}-{}mm", starts ? "START" : "END", bore_mm), starts ? Side::south : Side::north,
              bore_mm};
    if (kind == 2 && pipes > 2) item = {lot.names[--pipes], random.below(2) == 0 ? Side::north : Side::south};
  }
  if (options.keep) options.keep = std::min(*options.keep, pipes);
  std::erase_if(options.pins, [&](const Pin& pin) {
    return lot.find(pin.pipe) >= pipes || pin.place > options.keep.value_or(pipes);
  });
  if (random.below(4) == 0) options.pins.push_back({lot.names[random.below(pipes)], Pin::last});
  if (random.below(3) == 0) return yard;
  lot.outside = walled_lot({Model::seamless, lot.pipes(), lot.points, seed}).outside;
  options.counterbore = true;
  options.min_wall_mm = random.uniform(18, 19.5);
  options.counterbore_margin_mm = random.below(2) == 0 ? 0 : 0.05F;
  options.bore_sizes_mm = {std::round(bore_mm) - 0.5, std::round(bore_mm) + 0.5, std::round(bore_mm) + 1.5};
  return yard;
}

/// Seams between steps may fit a sector at a roll that the search does not try.
inline bool is_searched_exactly(const YardCase& yard) {
  return !yard.options.seam_within || yard.lot.seams_deg.empty() ||
         std::fmod(yard.lot.seams_deg[0], 0.5) == 0;
}

}  // namespace pipefit::testing
