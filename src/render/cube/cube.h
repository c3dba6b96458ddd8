// The board as shaded voxels.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "render/palette.h"
#include "vida/game.h"
#include "vida/picture.h"

namespace vida {

struct VoxelOptions {
  Cut cut = Cut::none;
  /// A box with a longer side is reduced by density, so memory is at most about 4 bytes times its cube. For a small
  /// image, its side in pixels is a good value.
  int most_per_side = 256;
  Theme theme = Theme::dark;
  const BoardView* before = nullptr;  ///< One turn earlier, to mark the changes unless the box is reduced.
  std::optional<Position> cuts{};     ///< Keeps only the plane, the row and the column through there, as solid sheets.
};

struct VoxelGrid;

/// A board's cells, gathered once to be drawn from any angle. It keeps no reference to the board and is cheap to copy.
class Voxels {
 public:
  Voxels(const BoardView& board, const Box& box, const VoxelOptions& options);
  /// By default the box is the one that a picture would show.
  explicit Voxels(const BoardView& board, Cut cut = Cut::none, int most_per_side = 256,
                  const std::optional<Box>& box = {});

  /// The voxels and the outlines of their box and of the cut, with no text. The box fits at every azimuth, at the same
  /// size. Sides are 1 or more, and pixels are square. The threads (0 for every usable core) never change the result.
  Image draw(Camera camera, int width, int height, Colour background = kPageColour, int threads = 1) const;
  /// Names and numbers three edges of a drawing that was pasted at `area`, without leaving `room`.
  void label_axes(Image& image, Rectangle area, Rectangle room, Camera camera, const Scenario& scenario,
                  float text_size) const;

  /// How many cells a voxel stands for along each axis: 1 unless the board was reduced.
  std::int64_t cells_per_voxel() const;

 private:
  std::shared_ptr<const VoxelGrid> grid_;
};

}  // namespace vida
