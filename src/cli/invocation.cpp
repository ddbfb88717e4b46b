#include "cli/invocation.hpp"

#include <algorithm>

namespace pipefit {

bool Invocation::gives(std::string_view setting) const {
  return std::ranges::any_of(given, [&](const auto& entry) { return entry.first->name == setting; });
}

Settings Invocation::settings(Settings base) const {
  for (const auto& [setting, text] : given) setting->apply(base, {fmt::format("--{}", setting->name), text});
  return base;
}

ViewerOptions Invocation::viewer_options() const {
  ViewerOptions options = viewer;
  options.settings = settings({.engine = EngineKind::opencl});
  options.given = given;
  options.inputs = inputs;
  options.device = device;
  return options;
}

}  // namespace pipefit
