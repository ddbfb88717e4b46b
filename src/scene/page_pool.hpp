#pragma once

#include <memory>
#include <optional>

#include "scene/shared_mesh.hpp"

namespace pipefit {

/// A mesh that holds those pages of a string that have lately been seen at one level of detail. A page is a
/// fixed number of consecutive tubes, and a slot is the room for one.
class PagePool {
 public:
  PagePool(Sharing& sharing, TubeShape shape, std::uint32_t page_tubes)
      : sharing_(sharing), shape_(std::move(shape)), page_tubes_(page_tubes) {}

  /// Gives each of these pages a slot, in place of those that have been unseen for longest. Returns the slot
  /// and the number of each that must now be written, by slot.
  std::vector<glm::uvec2> hold(const std::vector<std::uint32_t>& pages);
  /// These tubes have changed.
  void forget(TubeRun tubes);
  /// The place in the mesh of a tube whose page is held.
  std::uint32_t place_of(std::uint32_t tube) const {
    return *slots_of_[tube / page_tubes_] * page_tubes_ + tube % page_tubes_;
  }
  std::size_t page_vertices() const { return page_tubes_ * shape_.vertices(); }
  /// Needs a page to have been held.
  SharedMesh& mesh() { return *mesh_; }

 private:
  struct Slot {
    std::optional<std::uint32_t> page;
    std::uint64_t seen = 0;
    bool is_written = false;
  };

  Sharing& sharing_;
  TubeShape shape_;
  std::uint32_t page_tubes_;
  std::unique_ptr<SharedMesh> mesh_;
  std::vector<Slot> slots_;
  std::vector<std::optional<std::uint32_t>> slots_of_;  ///< By page.
  std::uint64_t clock_ = 0;
};

}  // namespace pipefit
