// The board as a sheet of planes.
#pragma once

#include <optional>

#include "render/planes/cell_painter.h"
#include "render/planes/plane_layout.h"
#include "render/scene.h"

namespace vida {

class PlanesScene final : public Scene {
 public:
  PlanesScene(const Scenario& scenario, const PictureOptions& options, const Box& shown, std::optional<Extent> room);

  Extent extent() const override { return layout_.extent(); }
  void add_legend(Notes& legend) const override;
  void draw_backdrop(Image& image, int x, int y) const override;
  void paint(Image& image, int x, int y, const Moment& moment, Painted& painted) override;

 private:
  const Scenario& scenario_;
  const PictureOptions& options_;
  const Palette& palette_;
  PlaneLayout layout_;
};

}  // namespace vida
