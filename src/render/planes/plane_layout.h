// Where the planes go in a picture, and at what scale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "render/planes/rulers.h"
#include "render/reading.h"
#include "render/scene.h"

namespace vida {

/// Labelled tiles in lines, one for each plane. Sizes are in pixels.
class PlaneLayout {
 public:
  /// As large as fits the room, if there is one, up to the options' scale. Otherwise at that scale however large the
  /// result, and without one as large as suits the box.
  PlaneLayout(const Scenario& scenario, const PictureOptions& options, const Box& shown,
              std::optional<Extent> room = {});

  /// Its side is above 1 only at scale 1, and its planes are those of all the tiles.
  const BlockGrid& grid() const { return grid_; }
  int scale() const { return scale_; }
  /// Above 1 only if that many labels could not fit.
  std::int64_t planes_per_tile() const { return planes_per_tile_; }
  bool by_density() const { return grid_.side > 1 || planes_per_tile_ > 1; }
  std::int64_t tiles() const { return (grid_.box.shape.planes - 1) / planes_per_tile_ + 1; }
  Extent extent() const;

  Box box_of(std::int64_t tile) const;
  /// The tile's cells, from the layout's corner. Only for a layout that fits in an image, as is the next.
  Rectangle area_of(std::int64_t tile) const;
  /// The tile's label and rulers, around its area in the image.
  void draw_labels(Image& image, Rectangle area, std::int64_t tile, const Palette& palette) const;

 private:
  Extent tile_extent() const;
  std::string label(std::int64_t tile) const;
  Ruler ruler(BoardAxis axis) const;
  void arrange(double aspect);
  bool fit_within(Extent room);
  bool magnify_within(Extent room, int least_scale, int most_scale);
  void reduce_within(Extent room);

  const Scenario& scenario_;
  Box shown_;
  bool captioned_;
  bool labelled_;
  BlockGrid grid_;
  int scale_ = 1;
  std::int64_t planes_per_tile_ = 1;

  // What arrange works out.
  std::int64_t tiles_per_line_ = 1;
  float label_size_ = 1;
  float ruler_size_ = 0;  // 0 for none.
  Extent inset_;          // From a tile's corner to its cells.
  Extent pitch_;
  int gap_ = 0;
};

}  // namespace vida
