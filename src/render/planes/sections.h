// A large 3D board at a glance: its cube, a cut across each axis, and all its cells seen along each.
#pragma once

#include <optional>

#include "render/reading.h"
#include "render/scene.h"

namespace vida {

class SectionsScene final : public Scene {
 public:
  SectionsScene(const Scenario& scenario, const PictureOptions& options, const Box& shown, std::optional<Extent> room);

  Extent extent() const override;
  void add_legend(Notes& legend) const override;
  void paint(Image& image, int x, int y, const Moment& moment, Painted& painted) override;

 private:
  struct Side;
  struct Panel;
  struct Overview;

  void fit_panels(std::int64_t side);
  Extent cell_of_panel() const;
  Panel cut_through(const Moment& moment, const Side& side, Position middle) const;
  Overview see_through(const BoardView& board) const;
  void draw_panel(Image& image, int x, int y, const Panel& panel) const;

  const Scenario& scenario_;
  const PictureOptions& options_;
  const Palette& palette_;
  Box shown_;
  BlockGrid grid_;
  int scale_ = 1;
  int ruler_width_ = 0;  // 0 for none.
  std::int64_t cube_side_ = 0;
};

}  // namespace vida
