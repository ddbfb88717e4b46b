#pragma once

#include <gtest/gtest.h>

#include <cstring>

#include "core/generate.hpp"
#include "core/random.hpp"
#include "render/gl_context.hpp"
#include "scene/shared_mesh.hpp"
#include "scene/viewer_device.hpp"
#include "ui/kit/window.hpp"

namespace pipefit::testing {

/// A window and a device on the best path that the machine has, with the copy path beside it.
class SceneTest : public ::testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(gl::error_count(), 0); }

  Window window{{64, 64}};
  ViewerDevice opened = open_viewer_device(std::nullopt, Interop::automatic);
  Sharing sharing{*opened.device, opened.shared};
  Sharing copying{*opened.device, false};
};

inline std::vector<Vertex> vertices_of(const SharedMesh& mesh) {
  std::vector<Vertex> vertices(mesh.tubes * mesh.shape.vertices());
  std::memcpy(vertices.data(), mesh.vertices.read_back().data(), vertices.size() * sizeof(Vertex));
  return vertices;
}

}  // namespace pipefit::testing
