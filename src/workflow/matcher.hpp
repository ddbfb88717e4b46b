#pragma once

#include <future>
#include <memory>

#include "match/engine.hpp"
#include "opencl/device.hpp"
#include "plan/search/effort.hpp"
#include "project/settings.hpp"

namespace pipefit {

using Notify = std::function<void(const std::string&)>;

/// The engine and the device that the options ask for. What a device computes is spot-checked. If it fails
/// or is wrong, `auto` says so and starts again with the cpu engine, and `opencl` throws.
class Matcher {
 public:
  struct Hooks {
    Notify notify;
    std::function<void(double)> progress;  ///< Takes the share of the pairs that is done.
    std::function<void(double)> planning;  ///< Takes that of a long search for a string.
  };

  /// A window lends its `device`, which is the options' if they name one.
  Matcher(const ComputeOptions& options, Hooks hooks, opencl::Device* device = nullptr)
      : options_(options), hooks_(std::move(hooks)), device_(device) {}

  /// A driver can take as long to start as scans take to read. Any trouble waits for engine().
  void open_meanwhile();
  /// Closing takes time too. The next use opens the device again.
  void close_meanwhile();
  /// Opens the device on first use.
  Engine& engine();
  /// The request's sink may get a first band again.
  MatchResult match(Profiles profiles, const MatchRequest& request);
  /// Keeps no matrix, and reads none back. The cpu engine does not even compute one, where a search costs
  /// less.
  PartnerLists find_partners(Profiles profiles, const PairRule& rule, const std::stop_token& stop);
  /// For the planner, which has the same threads and tells its progress likewise.
  Searching searching(const std::stop_token& stop) const {
    return {stop, 1, options_.threads.value_or(0), hooks_.planning};
  }

  /// Call it while handling a device's error: it rethrows that, or else turns to the cpu engine.
  void fall_back(const std::exception& error);

 private:
  opencl::Device* choose_device();

  ComputeOptions options_;
  Hooks hooks_;
  opencl::Device* device_;
  std::optional<opencl::Device> own_device_;
  std::unique_ptr<Engine> engine_;
  bool on_device_ = false;
  bool fell_back_ = false;
  // Last, so that they are waited for first.
  std::future<opencl::Device*> opening_;
  std::future<void> closing_;
};

}  // namespace pipefit
