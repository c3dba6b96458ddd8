// How bright a voxel's faces are.
#pragma once

#include <algorithm>
#include <array>

#include "render/cube/projection.h"

namespace vida {

/// The light on the face across `axis` that the eye sees. Its u and v run from 0 to 1 along the next two axes.
class FaceLight {
 public:
  FaceLight() = default;
  FaceLight(const VoxelGrid& grid, const Projection& view, GridPoint voxel, int axis);

  float at(float u, float v) const {
    const float first = corners_[0] + (corners_[1] - corners_[0]) * u;
    const float second = corners_[2] + (corners_[3] - corners_[2]) * u;
    const bool on_seam = std::min(std::min(u, 1 - u), std::min(v, 1 - v)) < seam_width_;
    return (first + (second - first) * v) * (on_seam ? seam_light_ : 1);
  }

 private:
  std::array<float, 4> corners_{};
  float seam_width_ = 0;
  float seam_light_ = 1;
};

}  // namespace vida
