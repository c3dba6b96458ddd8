#include "render/cube/cube_outline.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "render/lettering/font.h"
#include "text/translate.h"

namespace vida {
namespace {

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
  /// Of the two faces of a whole box that meet in it. An edge with one is on the box's outline.
  std::ptrdiff_t faces_seen(GridPoint size, const Projection& view) const {
    return std::count_if(across.begin(), across.end(), [&](int other) {
      return start[other] > 0 ? view.eye[other] > size[other] : view.eye[other] < 0;
    });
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
    const auto faces_seen = edge.faces_seen(size, view);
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
    draw_line(image, view.on_screen(edge.at(from)), view.on_screen(edge.at(to)), outline_thickness(image),
              grid.palette.faint_text, kOpacity[faces_seen]);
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
      draw_line(image, view.on_screen(point(piece)), view.on_screen(point(piece + 1)),
                outline_thickness(image) * (in_sight && image.height() >= 200 ? 2 : 1), grid.palette.text,
                in_sight ? 0.9F : 0.25F);
    }
  }
}

/// Of the box's outline, the edge along that axis that lies lowest or farthest to the left.
std::optional<BoxEdge> labelled_edge(GridPoint size, const Projection& view, int axis) {
  std::optional<BoxEdge> best;
  float best_place = 0;
  for (int number = 4 * axis; number < 4 * axis + 4; ++number) {
    const BoxEdge edge({{}, size}, number);
    const ScreenPoint middle = view.on_screen(edge.at(size[axis] / 2.0F));
    const float place = axis == 1 ? -middle.x : middle.y - middle.x / 8;
    if (edge.faces_seen(size, view) != 1 || (best && place <= best_place)) continue;
    best = edge;
    best_place = place;
  }
  return best;
}

bool rectangles_meet(Rectangle a, Rectangle b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

}  // namespace

void draw_axis_labels(Image& image, Rectangle room, const VoxelGrid& grid, const Projection& view,
                      const Scenario& scenario, float text_size) {
  // In the order of the grid's axes.
  constexpr std::array kAxes{kColumnAxis, kRowAxis, kPlaneAxis};
  constexpr std::array kNames{translatable("column"), translatable("row"), translatable("plane")};
  const GridPoint size = grid.voxels.size;
  const ScreenPoint centre = view.on_screen({size[0] / 2.0F, size[1] / 2.0F, size[2] / 2.0F});
  std::vector<Rectangle> taken;
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<BoxEdge> edge = labelled_edge(size, view, axis);
    if (!edge || (axis == 2 && scenario.shape.flat())) continue;
    const ScreenPoint from = view.on_screen(edge->at(0));
    const ScreenPoint to = view.on_screen(edge->at(size[axis]));
    const float length = std::hypot(to.x - from.x, to.y - from.y);
    if (length < 24) continue;
    ScreenPoint outwards{(from.y - to.y) / length, (to.x - from.x) / length};
    if (outwards.x * (from.x - centre.x) + outwards.y * (from.y - centre.y) < 0) outwards = {-outwards.x, -outwards.y};
    const auto write = [&](float along, const std::string& text, Colour colour, bool upwards) {
      const int width = upwards ? line_height(text_size) : text_width(text, text_size);
      const int height = upwards ? text_width(text, text_size) : line_height(text_size);
      const float away = 3 + (std::abs(outwards.x) * width + std::abs(outwards.y) * height) / 2;
      const ScreenPoint at = view.on_screen(edge->at(along));
      Rectangle place{static_cast<int>(at.x + outwards.x * away) - width / 2,
                      static_cast<int>(at.y + outwards.y * away) - height / 2, width, height};
      if (width > room.width) return;
      place.x = std::clamp(place.x, room.x, room.x + room.width - width);
      place.y = std::clamp(place.y, room.y, room.y + room.height - height);
      if (std::any_of(taken.begin(), taken.end(), [&](Rectangle other) { return rectangles_meet(place, other); }))
        return;
      taken.push_back({place.x - 3, place.y, width + 6, height});
      if (upwards) return draw_text_upwards(image, place.x, place.y + height, text, text_size, colour);
      draw_text(image, place.x, place.y, text, text_size, colour);
    };
    const auto number = [&](Position at) { return std::to_string(on_board(scenario, at).*kAxes[axis].place + 1); };
    const float end = std::max(0.5F, size[axis] * 12 * text_size / length);  // Clear of the next edge's number.
    write(size[axis] / 2.0F, tr(kNames[axis]), grid.palette.text, std::abs(outwards.x) > 0.95F);
    write(end, number(grid.blocks.box.corner), grid.palette.faint_text, false);
    write(size[axis] - end, number(grid.blocks.box.last()), grid.palette.faint_text, false);
  }
}

void draw_outline(Image& image, const VoxelGrid& grid, const Projection& view, bool in_front) {
  draw_box_edges(image, grid, view, in_front);
  if (!grid.notch.empty()) draw_notch_edges(image, grid, view, in_front);
}

}  // namespace vida
