#include "render/cube/cube_outline.h"

#include <algorithm>
#include <cmath>

#include "render/palette.h"

namespace vida {
namespace {

void draw_smooth_line(Image& image, ScreenPoint from, ScreenPoint to, float thickness, Colour colour, float opacity) {
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  if (steep) {
    std::swap(from.x, from.y);
    std::swap(to.x, to.y);
  }
  if (from.x > to.x) std::swap(from, to);
  const float slope = (to.y - from.y) / std::max(to.x - from.x, 1e-6F);
  const float reach = thickness / 2 * std::hypot(1.0F, slope);
  for (int along = std::lround(from.x); along < std::lround(to.x); ++along) {
    const float middle = from.y + (along + 0.5F - from.x) * slope;
    for (int across = std::floor(middle - reach); across < middle + reach; ++across) {
      const float cover = std::min(across + 1.0F, middle + reach) - std::max<float>(across, middle - reach);
      const int x = steep ? across : along;
      const int y = steep ? along : across;
      if (x < 0 || y < 0 || x >= image.width() || y >= image.height()) continue;
      image.at(x, y) = mix(image.at(x, y), colour, cover * opacity);
    }
  }
}

float outline_thickness(const Image& image) { return std::max(1.0F, std::min(image.width(), image.height()) / 640.0F); }

/// One of the twelve edges of a box.
struct BoxEdge {
  BoxEdge(const GridBox& box, int number) : axis(number / 4), across{(axis + 1) % 3, (axis + 2) % 3} {
    start[across[0]] = ((number & 1) != 0 ? box.high : box.low)[across[0]];
    start[across[1]] = ((number & 2) != 0 ? box.high : box.low)[across[1]];
  }

  Vector3 at(float along) const {
    Vector3 point = start;
    point[axis] = along;
    return point;
  }
  /// Whether it is in line with an edge of that box too.
  bool shared_with(const GridBox& box) const {
    return std::all_of(across.begin(), across.end(),
                       [&](int other) { return start[other] == box.low[other] || start[other] == box.high[other]; });
  }

  int axis;
  std::array<int, 2> across;
  Vector3 start{};
};

/// An edge is behind the voxels if the eye sees neither of its two faces, and in front of them otherwise.
void draw_box_edges(Image& image, const VoxelGrid& grid, const Projection& view, bool in_front) {
  const GridPoint size = grid.voxels.size;
  for (int number = 0; number < 12; ++number) {
    const BoxEdge edge({{}, size}, number);
    const auto faces_seen = std::count_if(edge.across.begin(), edge.across.end(), [&](int other) {
      return edge.start[other] > 0 ? view.eye[other] > size[other] : view.eye[other] < 0;
    });
    if ((faces_seen > 0) != in_front) continue;
    int from = 0;
    int to = size[edge.axis];
    if (!grid.notch.empty() && edge.shared_with(grid.notch)) {
      if (grid.notch.low[edge.axis] == 0) {
        from = grid.notch.high[edge.axis];
      } else {
        to = grid.notch.low[edge.axis];
      }
    }
    // The nearest edges cross the voxels, so they are fainter than the outline.
    constexpr std::array<float, 3> kOpacity{0.3F, 0.6F, 0.4F};
    draw_smooth_line(image, view.on_screen(edge.at(from)), view.on_screen(edge.at(to)), outline_thickness(image),
                     kFaintTextColour, kOpacity[faces_seen]);
  }
}

/// What share of the way from a point of the box to the eye lies in the box.
float way_out_of(const GridBox& box, Vector3 point, Vector3 eye) {
  float share = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const float step = eye[axis] - point[axis];
    if (step != 0) share = std::min(share, ((step > 0 ? box.high : box.low)[axis] - point[axis]) / step);
  }
  return share;
}

/// In short pieces, since the rest of the board can hide part of an edge.
void draw_notch_edges(Image& image, const VoxelGrid& grid, const Projection& view, bool in_front) {
  constexpr int kPieces = 32;
  const GridBox whole{{}, grid.voxels.size};
  const GridBox& notch = grid.notch;
  for (int number = 0; number < 12; ++number) {
    const BoxEdge edge(notch, number);
    if (edge.shared_with(whole)) continue;
    const float length = notch.high[edge.axis] - notch.low[edge.axis];
    const auto point = [&](float piece) { return edge.at(notch.low[edge.axis] + length * piece / kPieces); };
    for (int piece = 0; piece < kPieces; ++piece) {
      const Vector3 middle = point(piece + 0.5F);
      const bool in_sight = way_out_of(whole, middle, view.eye) <= way_out_of(notch, middle, view.eye);
      if (in_sight != in_front) continue;
      draw_smooth_line(image, view.on_screen(point(piece)), view.on_screen(point(piece + 1)),
                       outline_thickness(image) * (in_sight && image.height() >= 200 ? 2 : 1), kTextColour,
                       in_sight ? 0.9F : 0.25F);
    }
  }
}

}  // namespace

void draw_outline(Image& image, const VoxelGrid& grid, const Projection& view, bool in_front) {
  draw_box_edges(image, grid, view, in_front);
  if (!grid.notch.empty()) draw_notch_edges(image, grid, view, in_front);
}

}  // namespace vida
