#pragma once

// The steps that subcommands share.

#include <memory>

#include "cli/invocation.hpp"
#include "io/output_file.hpp"
#include "job/inputs.hpp"
#include "match/matched_lot.hpp"
#include "opencl/device.hpp"

namespace pipefit {

/// Before any long work. Refuses to write over an input, except a project.
std::vector<OutputFile> open_outputs(const Invocation& call,
                                     OutputFile (*open)(const std::filesystem::path&));

/// Opens the inputs, and tells what was repaired or assumed.
Opened read_inputs(const Invocation& call);

/// The engine that the options ask for, with its device.
class ChosenEngine {
 public:
  explicit ChosenEngine(const Invocation& call);

  /// Shows progress.
  MatchResult match(const Lot& lot, MatchRequest request);
  const Engine& engine() const { return *engine_; }

 private:
  std::unique_ptr<opencl::Device> device_;
  std::unique_ptr<Engine> engine_;
};

/// A lot's matrix, ready for the planner.
struct MatchedPairs {
  MatchedPairs(const Invocation& call, const Lot& lot)
      : partners(ChosenEngine(call).match(lot, {.partners = true}).partners), source(lot, partners) {}

  PartnerLists partners;
  MatchedLot source;
};

}  // namespace pipefit
