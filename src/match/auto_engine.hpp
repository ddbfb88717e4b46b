#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "match/engine.hpp"

namespace pipefit {

namespace opencl {
class Device;
}

enum class EngineKind { automatic, reference, cpu, opencl };

inline constexpr std::array<std::string_view, 4> engine_names{"auto", "reference", "cpu", "opencl"};

/// Runs on an OpenCL device, and goes on with the cpu engine if that fails. A sink gets each row once,
/// unless partners are wanted: those are lost with the device, so the matrix then starts again.
class AutoEngine final : public Engine {
 public:
  using Notify = std::function<void(const std::string&)>;

  AutoEngine(opencl::Device& device, unsigned threads, Notify on_fallback);

  std::string name() const override { return engine_->name(); }
  std::string device_name() const override { return engine_->device_name(); }
  MatchResult match(const Lot& lot, const MatchRequest& request) override;

 private:
  std::unique_ptr<Engine> engine_;
  unsigned threads_;
  Notify on_fallback_;
};

/// What `auto` tells the user when its device fails.
std::string fallback_notice(const std::exception& error);

/// `device` is needed for the opencl engine; without one, `auto` is the cpu engine.
std::unique_ptr<Engine> make_engine(EngineKind kind, opencl::Device* device, unsigned threads,
                                    AutoEngine::Notify on_fallback);

}  // namespace pipefit
