#include <algorithm>

#include "scene/lift_mesh.hpp"

#include "scene/scene_test.hpp"

namespace pipefit {
namespace {

using KernelLiftMesh = testing::SceneTest;

TEST_F(KernelLiftMesh, RingsFollowTheSwingingStalk) {
  const lift::Setup setup{
      .pipe_lengths_m = {6, 6}, .supports = {{lift::SupportKind::clamp, 0}}, .neighbours = {{12, 2}}};
  const lift::Analysis analysis = lift::analyse(setup);
  lift::Simulation simulation(sharing.device, sharing.queue, analysis);
  simulation.drag(12, {12, 3, 1});
  simulation.step(0.1);
  const glm::dvec3 scale = lift_scale(setup, 2);
  LiftMesh mesh(sharing);
  mesh.update(simulation, setup, analysis.statics, scale, 450);

  const auto nodes = simulation.read_nodes();
  const auto meshes = mesh.meshes(0.01);
  const SharedMesh& stalk = *meshes.front();
  const auto vertices = testing::vertices_of(stalk);
  EXPECT_GT(nodes.back().position.z, 0.01);
  for (std::size_t tube = 0; tube < stalk.tubes; ++tube)
    for (std::size_t column = 0; column <= stalk.shape.segments; ++column) {
      const Vertex& vertex = vertices[tube * stalk.shape.vertices() + column];
      EXPECT_NEAR(glm::distance(glm::dvec3(vertex.position), glm::dvec3(nodes[tube].position) * scale), 1,
                  1e-4);
      EXPECT_NEAR(vertex.shares[0] / 65536.0 * 450, std::min(glm::length(nodes[tube].stress_mpa), 450.0F),
                  2e-2);
    }
  EXPECT_EQ(std::ranges::count(vertices, Surface::bead, &Vertex::surface), 3 * (stalk.shape.segments + 1));
  EXPECT_EQ(mesh.support_of(0), 0);
  EXPECT_EQ(mesh.support_of(meshes.back()->tubes - 1), std::nullopt);
  EXPECT_EQ(sharing.host_bytes == 0, sharing.shared);
}

}  // namespace
}  // namespace pipefit
