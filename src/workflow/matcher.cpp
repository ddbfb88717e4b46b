#include "workflow/matcher.hpp"

#include <algorithm>
#include <utility>

#include "match/cpu_engine.hpp"
#include "match/opencl_engine.hpp"
#include "match/partner_search.hpp"
#include "match/reference_engine.hpp"
#include "match/spot_check.hpp"
#include "opencl/device_list.hpp"
#include "opencl/error.hpp"

namespace pipefit {

/// `auto` takes a device that is named, and otherwise only a GPU: the cpu engine beats OpenCL on a processor.
opencl::Device* Matcher::choose_device() {
  const bool automatic = options_.engine == EngineKind::automatic;
  if (!automatic && options_.engine != EngineKind::opencl) return nullptr;
  const bool only_gpu = automatic && !options_.device;
  if (device_ != nullptr) return only_gpu && !device_->is_gpu() ? nullptr : device_;
  if (only_gpu && std::ranges::none_of(opencl::list_devices(), opencl::is_gpu)) return nullptr;
  return &own_device_.emplace(opencl::choose_device(options_.device));
}

void Matcher::open_meanwhile() {
  if (!engine_ && !opening_.valid() && !closing_.valid())
    opening_ = std::async(std::launch::async | std::launch::deferred, [this] { return choose_device(); });
}

void Matcher::close_meanwhile() {
  if (!engine_ || !on_device_ || !own_device_) return;
  engine_.reset();
  closing_ = std::async(std::launch::async | std::launch::deferred, [this] { own_device_.reset(); });
}

Engine& Matcher::engine() {
  if (engine_) return *engine_;
  if (closing_.valid()) closing_.get();
  try {
    opencl::Device* device = opening_.valid() ? opening_.get() : choose_device();
    on_device_ = device != nullptr;
    if (on_device_)
      engine_ = std::make_unique<OpenclEngine>(*device);
    else if (options_.engine == EngineKind::reference)
      engine_ = std::make_unique<ReferenceEngine>();
    else
      engine_ = std::make_unique<CpuEngine>(options_.threads.value_or(0));
  } catch (const cl::Error& error) {
    fall_back(error);
  }
  return *engine_;
}

void Matcher::fall_back(const std::exception& error) {
  if (options_.engine == EngineKind::opencl || std::exchange(fell_back_, true)) throw;
  hooks_.notify(opencl::cause_of(error) + "; going on with the cpu engine");
  engine_ = std::make_unique<CpuEngine>(options_.threads.value_or(0));
  on_device_ = false;
}

MatchResult Matcher::match(Profiles profiles, const MatchRequest& request) {
  SpotCheck spots(profiles, request.rule);
  MatchRequest checked = request;
  checked.sink = [&](FinishedBand& band) {
    if (on_device_) spots.check(band, request.cuts_off);
    if (request.sink) request.sink(band);
    hooks_.progress(band.rows().progress());
  };
  Engine& first_choice = engine();
  try {
    MatchResult result = first_choice.match(profiles, checked);
    if (on_device_ && request.partners) spots.check(result.partners);
    if (on_device_ && request.totals) spots.check(result.totals);
    return result;
  } catch (const cl::Error& error) {
    fall_back(error);
  } catch (const opencl::Error& error) {
    fall_back(error);
  }
  return engine_->match(profiles, checked);
}

PartnerLists Matcher::find_partners(Profiles profiles, const PairRule& rule, const std::stop_token& stop) {
  if (const auto* cpu = dynamic_cast<const CpuEngine*>(&engine()))
    if (auto lists = search_partners(profiles, {rule, cpu->threads(), stop, hooks_.progress}))
      return std::move(*lists);
  return match(profiles, {.rule = rule, .partners = true, .cuts_off = true, .stop = stop}).partners;
}

}  // namespace pipefit
