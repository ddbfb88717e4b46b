#include "cli/steps.hpp"

#include "cli/console.hpp"
#include "opencl/device_list.hpp"
#include "opencl/error.hpp"

namespace pipefit {
namespace {

std::unique_ptr<opencl::Device> open_device(EngineKind kind, std::optional<std::size_t> index) {
  if (kind == EngineKind::opencl) return std::make_unique<opencl::Device>(opencl::choose_device(index));
  if (kind != EngineKind::automatic) return nullptr;
  try {
    if (index) return std::make_unique<opencl::Device>(opencl::choose_device(index));
    const auto devices = opencl::list_devices();
    if (!devices.empty() && opencl::is_gpu(devices.front()))
      return std::make_unique<opencl::Device>(devices.front());
  } catch (const cl::Error& error) {
    tell(fallback_notice(error));
  }
  return nullptr;
}

}  // namespace

std::vector<OutputFile> open_outputs(const Invocation& call,
                                     OutputFile (*open)(const std::filesystem::path&)) {
  const ScanOptions options = call.settings().scan;
  const auto sources = sources_of(call.inputs, options);
  std::vector<OutputFile> files;
  for (const auto& output : call.outputs) {
    refuse_to_replace(sources, output, options);
    files.push_back(open(output));
  }
  return files;
}

Opened read_inputs(const Invocation& call) {
  const Progress progress("Reading");
  Opened opened = open_inputs(call.inputs, call.settings().scan);
  for (const std::string& note : opened.project.prepared->notes) tell(note);
  if (!opened.remeasured.empty()) tell(opened.remeasured);
  if (!opened.ignored.empty()) tell(opened.ignored);
  return opened;
}

ChosenEngine::ChosenEngine(const Invocation& call)
    : device_(open_device(call.settings().engine, call.device)),
      engine_(make_engine(call.settings().engine, device_.get(), call.settings().threads, tell)) {}

MatchResult ChosenEngine::match(const Lot& lot, MatchRequest request) {
  const Progress progress("Matching");
  request.sink = [&, next = std::move(request.sink)](FinishedBand& band) {
    if (next) next(band);
    progress.show(band.rows().progress());
  };
  return engine_->match(lot, request);
}

}  // namespace pipefit
