#include "render/planes/planes.h"

#include <algorithm>
#include <cmath>

#include "model/geometry.h"
#include "model/sites.h"
#include "render/density.h"
#include "render/font.h"
#include "render/palette.h"
#include "render/planes/cell_art.h"
#include "text/numbers.h"
#include "text/translate.h"

namespace vida {
namespace {

/// The root follows the eye, and the floor keeps a lone cell visible in a block of any size.
Colour density_colour(Colour colour, float density) {
  return mix(kDeadColour, colour, 0.25F + 0.75F * std::sqrt(density));
}

class TilePainter {
 public:
  TilePainter(Image& image, const BoardView& board, const PlaneLayout& layout)
      : image_(image),
        board_(board),
        layout_(layout),
        site_map_(board.scenario(), board.figures().turn),
        cell_painter_(layout.scale) {}

  void paint_cells(Rectangle area, std::int64_t plane) {
    std::vector<Site> sites(layout_.shape.columns);
    for (int row = 0; row < layout_.shape.rows; ++row) {
      const Position first{layout_.corner.row + row, layout_.corner.column, plane};
      board_.read_row(plane, first.row, row_);
      site_map_.read(first, sites);
      for (int column = 0; column < layout_.shape.columns; ++column) {
        const Cell cell = row_.cell(first.column + column);
        cell_painter_.paint(image_, area.x + column * layout_.scale, area.y + row * layout_.scale,
                            {cell.state, cell_colour(board_.scenario(), cell), sites[column],
                             Row::has(row_.copies, first.column + column)});
      }
    }
  }

  void paint_density(Rectangle area, std::int64_t first_plane, std::int64_t planes) {
    // One plane needs the sums of one line of pixels at a time. Several are merged only in tiny tiles.
    const int lines = planes == 1 ? 1 : area.height;
    const std::int64_t side = layout_.cells_per_pixel;
    for (int top = 0; top < area.height; top += lines) {
      std::vector<BlockSum> blocks(static_cast<std::size_t>(area.width) * lines);
      for (std::int64_t plane = first_plane; plane < first_plane + planes; ++plane) {
        for (std::int64_t row = top * side; row < std::min((top + lines) * side, layout_.shape.rows); ++row) {
          board_.read_row(plane, layout_.corner.row + row, row_);
          add_to_blocks(board_.scenario(), row_, {layout_.corner, layout_.shape}, side,
                        std::span(blocks).subspan((row / side - top) * area.width));
        }
      }
      for (int i = 0; i < std::ssize(blocks); ++i) {
        const BlockSum& block = blocks[i];
        image_.at(area.x + i % area.width, area.y + top + i / area.width) =
            block.shown == 0 ? kDeadColour : density_colour(block.mean_colour(kLiveColour), block.density());
      }
    }
  }

 private:
  Image& image_;
  const BoardView& board_;
  const PlaneLayout& layout_;
  SiteMap site_map_;
  CellPainter cell_painter_;
  Row row_;
};

/// A cell as the planes show it, at the legend's size.
Notes::Swatch cell_swatch(CellLook look, int scale) {
  return [look, scale](Image& image, Rectangle square) {
    if (scale >= kMarkedScale) return CellPainter(square.width).paint(image, square.x, square.y, look);
    Image patch(1, 1);
    CellPainter(1).paint(patch, 0, 0, look);
    image.fill(square, patch.at(0, 0));
  };
}

void add_density_legend(Notes& legend, const PlaneLayout& layout) {
  const auto ramp = [](Image& image, Rectangle square) {
    for (int x = 0; x < square.width; ++x) {
      const float share = (x + 1.0F) / square.width;
      image.fill({square.x + x, square.y, 1, square.height}, density_colour(kLiveColour, share * share));
    }
  };
  const Shape block{std::min(layout.cells_per_pixel, layout.shape.rows),
                    std::min(layout.cells_per_pixel, layout.shape.columns),
                    std::min(layout.planes_per_tile, layout.shape.planes)};
  legend.add(tr("a pixel is {} cells, brighter where they are denser", shape_text(block)), ramp);
}

}  // namespace

void draw_planes(Image& image, int x, int y, const BoardView& board, const PlaneLayout& layout) {
  TilePainter painter(image, board, layout);
  for (std::int64_t tile = 0; tile < layout.tiles(); ++tile) {
    Rectangle area = layout.cells_of(tile);
    area.x += x;
    area.y += y;
    if (layout.labelled) {
      draw_text(image, area.x, area.y - line_height(layout.text_size) - 3, layout.label(tile), layout.text_size,
                kFaintTextColour);
    }
    const std::int64_t plane = tile * layout.planes_per_tile;
    if (layout.by_density()) {
      painter.paint_density(area, layout.corner.plane + plane,
                            std::min(layout.planes_per_tile, layout.shape.planes - plane));
    } else {
      painter.paint_cells(area, layout.corner.plane + plane);
    }
  }
}

void add_planes_legend(Notes& legend, const Scenario& scenario, const PlaneLayout& layout) {
  if (layout.by_density()) return add_density_legend(legend, layout);
  const auto add = [&](const std::string& text, CellLook look) { legend.add(text, cell_swatch(look, layout.scale)); };
  const Colour live = cell_colour(scenario, {State::alive, {226, 84, 132}});
  add(scenario.has_genes() ? tr("alive (genes as red, green, blue)") : tr("alive"), {State::alive, live});
  add(tr("dead"), {State::dead, {}});
  if (scenario.rule.states > 2) add(tr("fading"), {State::fading, fading_colour(1, scenario.rule.states)});
  if (!scenario.start.inert.empty()) add(tr("inert"), {State::inert, {}});
  if (can_appear(scenario.sites, Site::portal) && layout.scale >= kMarkedScale) {
    add(tr("portal's copy"), {State::alive, live, Site::plain, true});
  }
  Site last_site = Site::plain;
  for (const SiteKind& kind : kSiteKinds) {
    if (!can_appear(scenario.sites, kind.site)) continue;
    add(site_label(kind.site), {State::dead, {}, kind.site});
    last_site = kind.site;
  }
  if (last_site == Site::plain) return;
  if (layout.scale >= kMarkedScale) return add(tr("alive on a site"), {State::alive, live, last_site});
  legend.add(tr("--scale {} also shows copies and the sites under cells", kMarkedScale));
}

}  // namespace vida
