#include "workflow/gate.hpp"

#include "core/breach.hpp"
#include "project/fault.hpp"

namespace pipefit {

void pass_gate(const Project& result, const std::optional<Rules>& solved_under) {
  std::optional<std::string> fault = find_fault(result);
  if (!fault && solved_under) {
    const Walk walked = walk(*solved_under, result.plan->string);
    if (const Breach* breach = walked.first_fault())
      fault = describe(*breach, result.lot(), result.plan->options);
  }
  if (fault)
    throw MachineError(fmt::format(
        "nothing was changed, as pipefit's own result failed its check: {}. Please report this", *fault));
}

}  // namespace pipefit
