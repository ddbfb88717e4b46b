#include "match/auto_engine.hpp"

#include <cassert>

#include "match/cpu_engine.hpp"
#include "match/opencl_engine.hpp"
#include "match/reference_engine.hpp"
#include "opencl/error.hpp"

namespace pipefit {

AutoEngine::AutoEngine(opencl::Device& device, unsigned threads, Notify on_fallback)
    : engine_(std::make_unique<OpenclEngine>(device)),
      threads_(threads),
      on_fallback_(std::move(on_fallback)) {}

MatchResult AutoEngine::match(const Lot& lot, const MatchRequest& request) {
  MatchRequest rest = request;
  MatchRequest watched = request;
  if (request.sink && !request.partners)
    watched.sink = [&](FinishedBand& band) {
      request.sink(band);
      rest.first_row = band.rows().last;
    };
  try {
    return engine_->match(lot, watched);
  } catch (const cl::Error& error) {
    on_fallback_(fallback_notice(error));
  } catch (const opencl::Error& error) {
    on_fallback_(fallback_notice(error));
  }
  engine_ = std::make_unique<CpuEngine>(threads_);
  return engine_->match(lot, rest);
}

std::string fallback_notice(const std::exception& error) {
  return opencl::cause_of(error) + "; going on with the cpu engine";
}

std::unique_ptr<Engine> make_engine(EngineKind kind, opencl::Device* device, unsigned threads,
                                    AutoEngine::Notify on_fallback) {
  assert(kind != EngineKind::opencl || device != nullptr);
  if (kind == EngineKind::reference) return std::make_unique<ReferenceEngine>();
  if (kind == EngineKind::cpu || device == nullptr) return std::make_unique<CpuEngine>(threads);
  if (kind == EngineKind::opencl) return std::make_unique<OpenclEngine>(*device);
  return std::make_unique<AutoEngine>(*device, threads, std::move(on_fallback));
}

}  // namespace pipefit
