#include "render/cube/projection.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace vida {
namespace {

float in_radians(double degrees) { return static_cast<float>(std::fmod(degrees, 360) * std::numbers::pi / 180); }

/// A turning box sweeps an upright cylinder, whose two rims bound it on the screen.
void fit_to_image(Projection& view, Vector3 half, float elevation, int width, int height) {
  const float rim = std::hypot(half[0], half[2]);
  float widest = 0;
  float top = 0;
  float bottom = 0;
  for (int degrees = 0; degrees <= 180; degrees += 3) {
    for (const float below : {-half[1], half[1]}) {
      const float behind = rim * std::cos(in_radians(degrees));
      const float depth = view.distance + behind * std::cos(elevation) + below * std::sin(elevation);
      const float y = (below * std::cos(elevation) - behind * std::sin(elevation)) / depth;
      widest = std::max(widest, rim * std::sin(in_radians(degrees)) / depth);
      top = std::min(top, y);
      bottom = std::max(bottom, y);
    }
  }
  view.focal_length = 0.96F * std::min(width / (2 * widest), height / (bottom - top));
  view.centre = {width / 2.0F, height / 2.0F - view.focal_length * (top + bottom) / 2};
}

}  // namespace

Projection::Projection(GridPoint size, Camera camera, int width, int height) {
  const float azimuth = in_radians(camera.azimuth);
  const float elevation = in_radians(camera.elevation);
  const Vector3 level_ahead{-std::sin(azimuth), 0, std::cos(azimuth)};
  const auto tilted = [&](float forward, float downward) { return moved({0, downward, 0}, level_ahead, forward); };
  right = {std::cos(azimuth), 0, std::sin(azimuth)};
  ahead = tilted(std::cos(elevation), std::sin(elevation));
  down = tilted(-std::sin(elevation), std::cos(elevation));
  sun = moved(tilted(-0.3F, -0.88F), right, -0.36F);

  const Vector3 half{size[0] / 2.0F, size[1] / 2.0F, size[2] / 2.0F};
  radius = std::sqrt(dot(half, half));
  distance = 6 * radius;
  eye = moved(half, ahead, -distance);
  fit_to_image(*this, half, elevation, width, height);
}

}  // namespace vida
