#pragma once

#include "render/stage.hpp"
#include "scene/prop_mesh.hpp"
#include "scene/string_mesh.hpp"
#include "ui/view/shown_string.hpp"

namespace pipefit {

/// One lot's string on the screen, with its skids and racks.
class StringDisplay {
 public:
  StringDisplay(Sharing& sharing, const Lot& scanned, const Scale& scale)
      : pipes_(sharing, scanned, scale), props_(sharing), links_(sharing) {}

  /// Takes a string that has changed.
  void show(const ShownString& shown, const View& view, bool shows_seams, Stage& stage);
  /// Takes the same string, with its lead weld turned.
  void turn(const ShownString& shown, Stage& stage);
  /// Sets the stage for its camera.
  void follow(const ShownString& shown, const Scale& scale, Stage& stage);

  // These need both of those first.
  std::vector<Batch> batches(const Sight& sight, const Camera& camera);
  StringMesh& pipes() { return pipes_; }
  const StringMesh& pipes() const { return pipes_; }
  /// The place in the string of the pipe nearest to the camera's target.
  std::size_t nearest() const { return nearest_; }

 private:
  /// The pipes of a straight string that have skids, which are too many to draw them all.
  struct Furnished {
    glm::dvec3 anchor{};
    std::size_t first = 0, last = 0;

    bool operator==(const Furnished&) const = default;
  };

  StringMesh pipes_;
  PropMesh props_;
  PropMesh links_;
  std::shared_ptr<const std::vector<Bounds>> footprints_;
  std::optional<Furnished> furnished_;
  std::size_t nearest_ = 0;
};

}  // namespace pipefit
