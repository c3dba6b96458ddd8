// The cube's camera, with a mild perspective.
#pragma once

#include "render/cube/voxel_grid.h"
#include "render/mask.h"

namespace vida {

constexpr float dot(Vector3 a, Vector3 b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// `from` plus `times` steps.
constexpr Vector3 moved(Vector3 from, Vector3 step, float times) {
  return {from[0] + step[0] * times, from[1] + step[1] * times, from[2] + step[2] * times};
}

struct Projection {
  /// Fits a box of that size into the image, at a scale that does not depend on the azimuth.
  Projection(GridPoint size, Camera camera, int width, int height);

  /// A point of the grid from the eye: to the right, down and ahead.
  Vector3 seen(Vector3 point) const {
    const Vector3 offset = moved(point, eye, -1);
    return {dot(offset, right), dot(offset, down), dot(offset, ahead)};
  }
  ScreenPoint on_screen(Vector3 point) const {
    const Vector3 view = seen(point);
    return {centre.x + focal_length * view[0] / view[2], centre.y + focal_length * view[1] / view[2]};
  }
  /// The step from the eye through a point of the screen that goes 1 ahead.
  Vector3 ray(ScreenPoint through) const {
    return moved(moved(ahead, right, (through.x - centre.x) / focal_length), down,
                 (through.y - centre.y) / focal_length);
  }

  Vector3 eye{}, right{}, down{}, ahead{};
  Vector3 sun{};       ///< Towards the light, which follows the camera around the board.
  float radius = 0;    ///< Of the sphere around the box.
  float distance = 0;  ///< From the eye to the box's middle.
  float focal_length = 1;
  ScreenPoint centre;
};

}  // namespace vida
