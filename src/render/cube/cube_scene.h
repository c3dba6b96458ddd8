// The cube in a picture, with its axes named.
#pragma once

#include <optional>

#include "render/cube/cube.h"
#include "render/scene.h"

namespace vida {

/// For views that mark changes by colour alone.
void add_change_notes(Notes& legend, const Palette& palette);

class CubeScene final : public Scene {
 public:
  /// Unless it is `alone`, another scene gives the legend.
  CubeScene(const Scenario& scenario, const PictureOptions& options, const Box& shown, Extent extent, bool alone);

  /// As VoxelOptions::cuts.
  void show_only_cuts(Position middle) { gathering_.cuts = middle; }

  Extent extent() const override { return extent_; }
  void add_legend(Notes& legend) const override;
  void paint(Image& image, int x, int y, const Moment& moment, Painted& painted) override;

 private:
  const Scenario& scenario_;
  const PictureOptions& options_;
  Box shown_;
  Extent extent_;
  bool alone_;
  VoxelOptions gathering_;
  std::optional<Voxels> still_;  // An orbit gathers its one board once.
};

}  // namespace vida
