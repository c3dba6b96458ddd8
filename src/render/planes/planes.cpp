#include "render/planes/planes.h"

#include <algorithm>

#include "model/sites.h"
#include "render/palette.h"
#include "render/planes/cell_layers.h"
#include "render/planes/density.h"
#include "text/numbers.h"
#include "text/translate.h"

namespace vida {
namespace {

/// A cell as the planes show it, at the legend's size.
Notes::Swatch cell_swatch(CellLook look, int scale, const Palette& palette) {
  return [look, scale, &palette](Image& image, Rectangle square) {
    if (scale >= kMarkedScale) return CellPainter(square.width, palette).paint(image, square.x, square.y, look);
    Image patch(1, 1);
    CellPainter(1, palette).paint(patch, 0, 0, look);
    image.fill(square, patch.at(0, 0));
  };
}

}  // namespace

PlanesScene::PlanesScene(const Scenario& scenario, const PictureOptions& options, const Box& shown,
                         std::optional<Extent> room)
    : scenario_(scenario),
      options_(options),
      palette_(palette_of(options.theme)),
      layout_(scenario, options, shown, room) {}

void PlanesScene::add_legend(Notes& legend) const {
  if (layout_.by_density()) {
    const Shape shape = layout_.grid().box.shape;
    const std::int64_t side = layout_.grid().side;
    const Shape block{std::min(side, shape.rows), std::min(side, shape.columns),
                      std::min(layout_.planes_per_tile(), shape.planes)};
    return legend.add(tr("a pixel is {} cells, stronger where they are denser", shape_text(block)),
                      density_swatch(scenario_, palette_));
  }
  const bool marked = layout_.scale() >= kMarkedScale;
  const auto add = [&](const std::string& text, CellLook look) {
    legend.add(text, cell_swatch(look, layout_.scale(), palette_));
  };
  const Colour live = palette_.cell(scenario_, {State::alive, {226, 84, 132}});
  add(scenario_.has_genes() ? tr("alive (genes as red, green, blue)") : tr("alive"), {State::alive, live});
  add(tr("dead"), {});
  if (options_.mark == Mark::changes) {
    add(tr("just born"),
        {.state = State::alive, .colour = scenario_.has_genes() ? live : palette_.newborn, .changed = true});
    add(tr("just died"), {.changed = true});
  }
  if (scenario_.rule.states > 2) add(tr("fading"), {State::fading, palette_.fading(1, scenario_.rule.states)});
  if (!scenario_.start.inert.empty()) add(tr("inert"), {State::inert, palette_.inert});
  if (can_appear(scenario_.sites, Site::portal) && marked)
    add(tr("portal's copy"), {State::alive, live, Site::plain, true});
  Site last_site = Site::plain;
  for (const SiteKind& kind : kSiteKinds) {
    if (!can_appear(scenario_.sites, kind.site)) continue;
    add(site_label(kind.site), {.site = kind.site});
    last_site = kind.site;
  }
  if (last_site == Site::plain) return;
  if (marked) return add(tr("alive on a site"), {State::alive, live, last_site});
  legend.add(tr("a scale of {} also shows copies and the sites under cells", kMarkedScale));
}

void PlanesScene::draw_backdrop(Image& image, int x, int y) const {
  const CellPainter painter(layout_.scale(), palette_);
  for (std::int64_t tile = 0; tile < layout_.tiles(); ++tile) {
    const Rectangle area = moved_by(layout_.area_of(tile), x, y);
    painter.paint_dead(image, area);
    layout_.draw_labels(image, area, tile, palette_);
  }
}

void PlanesScene::paint(Image& image, int x, int y, const Moment& moment, Painted& painted) {
  if (!layout_.by_density()) return paint_cell_layers(image, x, y, layout_, palette_, moment, painted);
  for (std::int64_t tile = 0; tile < layout_.tiles(); ++tile) {
    const Rectangle area = moved_by(layout_.area_of(tile), x, y);
    BlockGrid grid = layout_.grid();
    grid.box = layout_.box_of(tile);
    paint_density(image, area, moment.board, grid, palette_);
    painted.add(area);
  }
}

}  // namespace vida
