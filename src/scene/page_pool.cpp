#include "scene/page_pool.hpp"

#include <algorithm>
#include <utility>

namespace pipefit {

std::vector<glm::uvec2> PagePool::hold(const std::vector<std::uint32_t>& pages) {
  if (pages.size() > slots_.size()) {
    // With room to spare, for what the camera has just left and for what casts shadows.
    slots_.assign(pages.size() * 3 / 2 + 8, {});
    slots_of_.clear();
    mesh_.reset();
    mesh_ = std::make_unique<SharedMesh>(
        sharing_, shape_, static_cast<std::uint32_t>(slots_.size()) * page_tubes_, page_tubes_);
  }
  ++clock_;
  std::vector<std::uint32_t> missing;
  for (const std::uint32_t page : pages) {
    if (page >= slots_of_.size()) slots_of_.resize(page + 1);
    if (slots_of_[page])
      slots_[*slots_of_[page]].seen = clock_;
    else
      missing.push_back(page);
  }
  std::vector<std::pair<std::uint64_t, std::uint32_t>> oldest;
  for (std::uint32_t slot = 0; !missing.empty() && slot < slots_.size(); ++slot)
    oldest.emplace_back(slots_[slot].seen, slot);
  std::ranges::sort(oldest);
  for (std::size_t at = 0; at < missing.size(); ++at) {
    Slot& slot = slots_[oldest[at].second];
    if (slot.page) slots_of_[*slot.page].reset();
    slot = {missing[at], clock_};
    slots_of_[missing[at]] = oldest[at].second;
  }

  std::vector<glm::uvec2> unwritten;
  for (std::uint32_t slot = 0; slot < slots_.size(); ++slot)
    if (slots_[slot].seen == clock_ && !std::exchange(slots_[slot].is_written, true))
      unwritten.emplace_back(slot, *slots_[slot].page);
  return unwritten;
}

void PagePool::forget(TubeRun tubes) {
  for (Slot& slot : slots_)
    if (slot.page && *slot.page * page_tubes_ < tubes.first + tubes.count &&
        tubes.first < (*slot.page + 1) * page_tubes_)
      slot.is_written = false;
}

}  // namespace pipefit
