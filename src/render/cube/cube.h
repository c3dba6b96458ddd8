// The board as shaded voxels.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "render/board_part.h"
#include "render/image.h"
#include "render/palette.h"
#include "vida/game.h"

namespace vida {

/// In degrees. At 0, 0 the camera faces plane 1, with row 1 at the top and column 1 on the left.
struct Camera {
  double azimuth = 35;    ///< Around the board, to the right. Any value.
  double elevation = 25;  ///< Above it, -90 to 90.
};

/// The part of the board that is left out to show its inside: the top right front eighth, the top right quarter
/// or the front half.
enum class Cut : std::uint8_t { none, corner, wedge, half };

struct VoxelGrid;

/// A board's cells, gathered once to be drawn from any angle. It keeps no reference to the board and is cheap to copy.
class Voxels {
 public:
  /// Reads each row once, in ascending order. A board with a side above `most_per_side` is reduced by density, so
  /// memory is at most about 4 bytes times its cube. For a small image, its side in pixels is a good value.
  /// With a part, that is all the box holds.
  explicit Voxels(const BoardView& board, Cut cut = Cut::none, int most_per_side = 256,
                  const std::optional<BoardPart>& part = {});

  /// The voxels and the outlines of their box and of the cut, with no text. The box fits at every azimuth, at the same
  /// size. Sides are 1 or more, and pixels are square. The threads (0 for every usable core) never change the result.
  Image draw(Camera camera, int width, int height, Colour background = kPageColour, int threads = 1) const;

  /// How many cells a voxel stands for along each axis: 1 unless the board was reduced.
  std::int64_t cells_per_voxel() const;

 private:
  std::shared_ptr<const VoxelGrid> grid_;
};

}  // namespace vida
