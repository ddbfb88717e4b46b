#pragma once

#include <filesystem>
#include <iterator>

#include "core/generate.hpp"
#include "io/project/project_file.hpp"
#include "project/settle.hpp"

namespace pipefit::testing {

/// Eight pipes with awkward names, and a plan that uses every field: six pipes in two stalks, the third
/// pipe turned, one weld made, one changed and one set by hand, a spare and a reject.
inline Project sample_project() {
  Lot lot = generate_lot({Model::seamless, 8, 72, 3});
  lot.names[1] = "=1+1";
  lot.names[2] = "Rør \"7\", B";
  lot.names[3] = "<b>007";
  Project project = new_project(lot, "a generated lot");
  Plan plan{.options = {Method::greedy, 0.9F, 6, false, false, false, 2, 40.5},
            .spares = {7},
            .rejected = {6},
            .stalks = {{0, 3, 36.6}, {3, 3, 36.6}},
            .welded = 1,
            .lower_bound_mm = 0.25F,
            .limiting_ends = {{4}, {9}}};
  End free{1};
  for (const End loose : {End{2}, End{5}, End{6}, End{8}, End{10}}) {
    plan.welds.push_back({free, loose, WeldRule(lot, PairRule{}).best(free, loose)});
    free = loose.other();
  }
  plan.welds[3].changed = true;
  plan.welds[4] = {{9}, {10}, {hilo_at(lot.profile({9}), lot.profile({10}), 18), 18}, true};
  project.plan = plan;
  start_tags(*project.plan);
  settle(project);
  project.sheet_options = {Paper::letter, 323.9};
  return project;
}

/// Over whatever is there.
inline void save_project(OutputFile file, const Project& project) {
  write_project(file, project);
  file.commit();
}

inline std::ptrdiff_t files_in(const std::filesystem::path& folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

}  // namespace pipefit::testing
