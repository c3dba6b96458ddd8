// The octree is walked from front to back, and each voxel takes the rays through it that are still free. A line of
// rays is one word of bits, so a node that is wholly hidden is skipped after a few ANDs. A crowded board therefore
// costs about its visible faces, and a sparse one its live cells.
#include "render/cube/voxel_tile.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "model/chance.h"
#include "render/cube/voxel_light.h"

namespace vida {
namespace {

constexpr int kRaysPerPixel = 3;  // Along each side, for smooth edges.
constexpr int kRaysPerLine = kVoxelTileSide * kRaysPerPixel;
static_assert(kRaysPerLine < 64);

struct RayWindow {
  int first_line = 0;
  int end_line = 0;
  std::uint64_t columns = 0;
};

struct VoxelBox {
  Vector3 low;  ///< From the eye.
  float edge;
};

class TileTracer {
 public:
  TileTracer(const VoxelGrid& grid, const Projection& view, int left, int top)
      : grid_(grid), view_(view), corner_{static_cast<float>(left), static_cast<float>(top)} {
    free_.fill((std::uint64_t{1} << kRaysPerLine) - 1);
    const auto spread = [](Vector3 v) { return std::abs(v[0]) + std::abs(v[1]) + std::abs(v[2]); };
    reach_ = {spread(view.right), spread(view.down), spread(view.ahead)};
    first_ray_ = view.ray({corner_.x + 0.5F / kRaysPerPixel, corner_.y + 0.5F / kRaysPerPixel});
  }

  /// Level -1 is a voxel.
  void visit(int level, GridPoint node) {
    const float half = static_cast<float>(1 << (level + 1)) / 2;
    const Vector3 middle{(2 * node[0] + 1) * half, (2 * node[1] + 1) * half, (2 * node[2] + 1) * half};
    const RayWindow window = free_rays_around(middle, half);
    if (window.first_line >= window.end_line) return;
    if (level < 0) return trace(node, window);
    const int children = grid_.levels[level][node];
    int nearest = 0;
    for (int axis = 0; axis < 3; ++axis) nearest |= static_cast<int>(view_.eye[axis] > middle[axis]) << axis;
    for (int i = 0; i < 8; ++i) {
      const int child = i ^ nearest;
      if ((children >> child & 1) == 0) continue;
      visit(level - 1, {2 * node[0] + (child & 1), 2 * node[1] + (child >> 1 & 1), 2 * node[2] + (child >> 2)});
    }
  }

  Colour over(Colour background, int x, int y) const {
    const PixelSum& sum = sums_[y * kVoxelTileSide + x];
    const auto part = [&](float lit, int behind) {
      constexpr int kRays = kRaysPerPixel * kRaysPerPixel;
      return static_cast<std::uint8_t>(std::min((lit + behind * (kRays - sum.rays)) / kRays + 0.5F, 255.0F));
    };
    return {part(sum.colour[0], background.red), part(sum.colour[1], background.green),
            part(sum.colour[2], background.blue)};
  }

 private:
  struct PixelSum {
    Vector3 colour{};
    int rays = 0;
  };

  /// A rectangle around the cube's picture, from its first line with a free ray.
  RayWindow free_rays_around(Vector3 middle, float half) const {
    const Vector3 seen = view_.seen(middle);
    const float near = view_.focal_length / (seen[2] - half * reach_[2]);
    const float far = view_.focal_length / (seen[2] + half * reach_[2]);
    if (near <= 0) return {0, kRaysPerLine, ~std::uint64_t{0}};  // The root can reach far beyond the box.
    const auto range = [&](int axis, float origin) {
      const auto ray_after = [&](float pixels) {
        return static_cast<int>(std::clamp<float>((origin + pixels) * kRaysPerPixel + 0.5F, 0, kRaysPerLine));
      };
      const float low = seen[axis] - half * reach_[axis];
      const float high = seen[axis] + half * reach_[axis];
      return std::array{ray_after(std::min(low * near, low * far) - 0.01F),
                        ray_after(std::max(high * near, high * far) + 0.01F)};
    };
    const auto across = range(0, view_.centre.x - corner_.x);
    const auto lines = range(1, view_.centre.y - corner_.y);
    RayWindow window{lines[0], lines[1], (std::uint64_t{1} << across[1]) - (std::uint64_t{1} << across[0])};
    if (window.columns == 0) return {};
    while (window.first_line < window.end_line && (free_[window.first_line] & window.columns) == 0) ++window.first_line;
    return window;
  }

  VoxelBox box_of(GridPoint at, Voxel voxel) const {
    VoxelBox box{{}, static_cast<float>(voxel.edge) / Voxel::kWhole};
    // Small cubes in perfect lines would show moiré, so each block's lies somewhere else in it.
    const std::uint64_t scatter = grid_.blocks.side > 1 ? fold(0, grid_.voxels.index(at)) : 0x808080;
    for (int axis = 0; axis < 3; ++axis) {
      box.low[axis] = at[axis] + (1 - box.edge) * (scatter >> 8 * axis & 255) / 256 - view_.eye[axis];
    }
    return box;
  }

  void trace(GridPoint at, RayWindow window) {
    const Voxel voxel = grid_.voxels[at];
    const VoxelBox box = box_of(at, voxel);
    const Vector3 colour{voxel.colour.red * 0.93F + 18, voxel.colour.green * 0.93F + 18,
                         voxel.colour.blue * 0.93F + 18};  // With a little of the light's white.
    const float ray_step = 1 / (view_.focal_length * kRaysPerPixel);
    std::array<std::optional<FaceLight>, 3> faces;
    for (int line = window.first_line; line < window.end_line; ++line) {
      const Vector3 line_ray = moved(first_ray_, view_.down, line * ray_step);
      for (std::uint64_t rays = free_[line] & window.columns; rays != 0; rays &= rays - 1) {
        const int column = std::countr_zero(rays);
        const Vector3 ray = moved(line_ray, view_.right, column * ray_step);
        float depth = 0;
        const int axis = face_hit(box, ray, depth);
        if (axis < 0) continue;
        std::optional<FaceLight>& face = faces[axis];
        if (!face) face.emplace(grid_, view_, at, axis);
        const auto on_face = [&](int other) { return (ray[other] * depth - box.low[other]) / box.edge; };
        PixelSum& sum = sums_[line / kRaysPerPixel * kVoxelTileSide + column / kRaysPerPixel];
        sum = {moved(sum.colour, colour, face->at(on_face((axis + 1) % 3), on_face((axis + 2) % 3))), sum.rays + 1};
        free_[line] &= ~(std::uint64_t{1} << column);
      }
    }
  }

  /// The axis across which the ray enters the box, and at what depth; -1 if it misses.
  static int face_hit(const VoxelBox& box, Vector3 ray, float& depth) {
    Vector3 enters;
    float leaves = INFINITY;
    for (int axis = 0; axis < 3; ++axis) {
      const float inverse = 1 / (ray[axis] == 0 ? 1e-12F : ray[axis]);
      const float low = box.low[axis] * inverse;
      const float high = (box.low[axis] + box.edge) * inverse;
      enters[axis] = std::min(low, high);
      leaves = std::min(leaves, std::max(low, high));
    }
    depth = std::max(std::max(enters[0], enters[1]), enters[2]);
    if (depth > leaves) return -1;
    return depth == enters[0] ? 0 : depth == enters[1] ? 1 : 2;
  }

  const VoxelGrid& grid_;
  const Projection& view_;
  ScreenPoint corner_;
  Vector3 reach_{};  // How far a cube of half side 1 extends to the right, down and ahead.
  Vector3 first_ray_{};
  std::array<std::uint64_t, kRaysPerLine> free_{};
  std::array<PixelSum, kVoxelTileSide * kVoxelTileSide> sums_{};
};

}  // namespace

void draw_voxel_tile(Image& image, int left, int top, const VoxelGrid& grid, const Projection& view) {
  TileTracer tracer(grid, view, left, top);
  tracer.visit(static_cast<int>(grid.levels.size()) - 1, {});
  for (int y = top; y < std::min(top + kVoxelTileSide, image.height()); ++y) {
    for (int x = left; x < std::min(left + kVoxelTileSide, image.width()); ++x) {
      image.at(x, y) = tracer.over(image.at(x, y), x - left, y - top);
    }
  }
}

}  // namespace vida
