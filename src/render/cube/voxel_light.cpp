#include "render/cube/voxel_light.h"

#include <cmath>

namespace vida {
namespace {

/// Ambient occlusion up close: each corner of a face is darkened by the three voxels around it in the layer in front.
std::array<float, 4> corner_openness(const VoxelGrid& grid, GridPoint in_front, int axis) {
  const auto solid = [&](int u, int v) {
    GridPoint at = in_front;
    at[(axis + 1) % 3] += u;
    at[(axis + 2) % 3] += v;
    const float edge = grid.voxels.or_zero(at).edge * (1.0F / Voxel::kWhole);
    return edge * edge * edge;
  };
  const std::array<float, 2> along_u{solid(-1, 0), solid(1, 0)};
  const std::array<float, 2> along_v{solid(0, -1), solid(0, 1)};
  std::array<float, 4> openness{};
  for (int corner = 0; corner < 4; ++corner) {
    const int u = corner % 2;
    const int v = corner / 2;
    const float diagonal = std::max(solid(2 * u - 1, 2 * v - 1), along_u[u] * along_v[v]);
    openness[corner] = 1 - 0.16F * (along_u[u] + along_v[v] + diagonal);
  }
  return openness;
}

/// The sky and the sun, each dimmed by the haze in its way, and less of both at the back of the box.
float light_on_face(const VoxelGrid& grid, const Projection& view, Vector3 middle, Vector3 normal) {
  const auto clear = [&](Vector3 towards, float steps, float weight) {
    return 1 - weight * grid.haze_at(moved(middle, towards, steps * grid.haze_side));
  };
  const float sky = (0.44F - 0.06F * normal[1] - 0.18F * dot(normal, view.ahead)) * clear(normal, 1.2F, 0.32F);
  const float sun = 0.6F * std::max(dot(normal, view.sun), 0.0F);
  const float depth = (view.seen(middle)[2] - view.distance) / view.radius;
  return (sky + (sun > 0 ? sun * clear(view.sun, 1.4F, 0.45F) * clear(view.sun, 3, 0.45F) : 0)) * (1 - 0.16F * depth);
}

}  // namespace

FaceLight::FaceLight(const VoxelGrid& grid, const Projection& view, GridPoint voxel, int axis) {
  const Vector3 centre{voxel[0] + 0.5F, voxel[1] + 0.5F, voxel[2] + 0.5F};
  const int outwards = view.eye[axis] < centre[axis] ? -1 : 1;
  Vector3 normal{};
  normal[axis] = outwards;
  voxel[axis] += outwards;
  corners_ = corner_openness(grid, voxel, axis);
  const float light = light_on_face(grid, view, moved(centre, normal, 0.5F), normal);
  for (float& corner : corners_) corner *= light;

  // Seams part cells of one colour, but would only be noise on small ones.
  const float pixels = view.focal_length / view.distance;
  seam_width_ = std::max(0.6F / pixels, 0.02F);
  seam_light_ = 1 - 0.2F * std::clamp((pixels - 8) / 8, 0.0F, 1.0F);
}

}  // namespace vida
