#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/generate.hpp"
#include "report/report.hpp"
#include "ui/viewer_options.hpp"
#include "workflow/amendment.hpp"
#include "workflow/apply.hpp"
#include "workflow/lift_settings.hpp"

namespace pipefit {

/// A command line, parsed and checked as far as can be without reading a file.
struct Invocation {
  int (*run)(const Invocation&) = nullptr;
  std::vector<std::filesystem::path> inputs;
  std::vector<std::filesystem::path> outputs;
  bool json = false;
  std::optional<std::size_t> device;
  Amendment amendment;  ///< Its patch holds every setting that was given.

  LotRecipe recipe;
  Papers papers;
  std::filesystem::path counterbore_list;
  std::filesystem::path report;
  std::filesystem::path spec;
  Words command;  ///< For `job`.
  bool strict = false;
  bool compare_reach = false;
  std::optional<LiftSettings> lift;  ///< None if no option of it was given.
  ViewerOptions viewer;              ///< Only what concerns the window itself: see viewer_options().
  double time_box_ms = 1000;
  std::uint32_t lots = 1;
  bool yard_cases = true;
  bool checks_devices = false;
  bool all_pairs = false;

  Settings settings(EngineKind usual = EngineKind::automatic) const {
    return patched({.compute = {.engine = usual, .device = device}}, amendment.patch);
  }

  ViewerOptions viewer_options() const {
    ViewerOptions options = viewer;
    options.given = with_zones_read(amendment.patch, settings().scan);
    options.settings = patched({.compute = settings(EngineKind::opencl).compute}, options.given);
    options.inputs = inputs;
    return options;
  }
};

/// The commands that `job` takes, a line each.
std::string job_commands_text();

// Each returns the exit code, or throws.
int run_view(const Invocation& call);
int run_generate(const Invocation& call);
int run_inspect(const Invocation& call);
int run_families(const Invocation& call);
int run_match(const Invocation& call);
int run_plan(const Invocation& call);
int run_job(const Invocation& call);
int run_record(const Invocation& call);
int run_log(const Invocation& call);
int run_lift(const Invocation& call);

}  // namespace pipefit
