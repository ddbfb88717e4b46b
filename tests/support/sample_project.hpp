#pragma once

#include <filesystem>
#include <iterator>

#include "core/generate.hpp"
#include "io/export/writers.hpp"
#include "io/project/project_file.hpp"
#include "project/tags.hpp"
#include "report/report.hpp"
#include "support/temp_dir.hpp"

namespace pipefit::testing {

/// Eight pipes with awkward names, and a plan that uses every field: six pipes in two stalks, the third
/// pipe turned, one weld made, one changed and one set by hand, a spare and a reject.
inline Project sample_project() {
  Lot lot = generate_lot({Model::seamless, 8, 72, 3});
  lot.names[1] = "=1+1";
  lot.names[2] = "Rør \"7\", B";
  lot.names[3] = "<b>007";
  Project project = new_project(lot, "a generated lot");
  Plan& plan = project.plan.emplace(Plan{{Method::greedy, 0.9F, 6, false, false, false, 2, 40.5},
                                         {.stalks = {{0, 3}, {3, 3}}},
                                         {0.25F, {{4}, {9}}}});
  std::vector<Weld>& welds = plan.string.welds;
  End free{1};
  for (const End loose : {End{2}, End{5}, End{6}, End{8}, End{10}}) {
    welds.push_back(WeldRule(lot, PairRule{}).best_weld(free, loose));
    free = loose.other();
  }
  welds[4] = {{9}, {10}, 18, true};
  welds[3].step ^= 1U;
  start_tags(project);
  welds[3].step ^= 1U;
  project.ledger.set_aside[6] = SetAside::rejected;
  project.ledger.set_made(plan.string, {true, false, false, false, false}, project.rules(plan.options));
  plan.bound.rules = std::make_shared<const Rules>(project.rules(plan.options));
  plan.bound.pipes = 6;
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

inline std::string saved(const Project& project) {
  const TempDir folder;
  save_project(OutputFile(folder / "job.pipefit"), project);
  return read_file(folder / "job.pipefit");
}

inline std::string written_plan(const Project& project, const std::string& name) {
  const TempDir folder;
  std::array files{open_plan_file(folder / name)};
  Origin origin{.project = project};
  const std::array printings{Printing{{}, std::make_shared<const Report>(evaluate(project))}};
  write_plan(files, printings, project, origin);
  return read_file(folder / name);
}

}  // namespace pipefit::testing
