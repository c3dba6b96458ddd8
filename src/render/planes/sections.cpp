#include "render/planes/sections.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "render/cube/cube_scene.h"
#include "render/lettering/font.h"
#include "render/palette.h"
#include "render/planes/cell_painter.h"
#include "render/planes/density.h"
#include "render/planes/rulers.h"
#include "text/numbers.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr int kUsualPanelSide = 264;
constexpr int kPanelGap = 14;
constexpr float kPanelTitleSize = 1.25F;
constexpr int kPanelHead = line_height(kPanelTitleSize) + baseline(1) + kRulerGap + 2;

/// Of the layers that hold at least half as many cells as the fullest, the nearest to the middle of them all.
std::int64_t telling_layer(const std::vector<double>& cells) {
  const double enough = *std::max_element(cells.begin(), cells.end()) / 2;
  std::vector<std::int64_t> full;
  for (std::int64_t layer = 0; layer < std::ssize(cells); ++layer) {
    if (cells[layer] >= enough) full.push_back(layer);
  }
  const auto distance = [&](std::int64_t layer) { return std::abs(2 * layer - full.front() - full.back()); };
  return *std::min_element(full.begin(), full.end(), [&](auto a, auto b) { return distance(a) < distance(b); });
}

}  // namespace

/// Where the board is seen from: the front, above or the right, as the cube shows those sides.
struct SectionsScene::Side {
  BoardAxis along, across, down;
  std::string_view cut_title;
  std::string_view through_title;

  static const std::array<Side, 3>& all() {
    static constexpr std::array<Side, 3> kSides{{
        {kPlaneAxis, kColumnAxis, kRowAxis, translatable("plane {}: rows by columns"),
         translatable("through all planes")},
        {kRowAxis, kColumnAxis, kPlaneAxis, translatable("row {}: planes by columns"),
         translatable("through all rows")},
        {kColumnAxis, kPlaneAxis, kRowAxis, translatable("column {}: rows by planes"),
         translatable("through all columns")},
    }};
    return kSides;
  }
};

struct SectionsScene::Panel {
  const Side* side = nullptr;
  std::string title;
  Image blocks;        // A pixel each.
  bool cells = false;  // Whether they are single cells, and drawn as such.
};

struct SectionsScene::Overview {
  std::array<Panel, 3> panels;
  Position middle;      // Where the cuts meet.
  bool crowded = true;  // Hardly a line through the board misses every cell.
};

SectionsScene::SectionsScene(const Scenario& scenario, const PictureOptions& options, const Box& shown,
                             std::optional<Extent> room)
    : scenario_(scenario),
      options_(options),
      palette_(palette_of(options.theme)),
      shown_(shown),
      grid_(scenario, shown, 1) {
  const std::int64_t longest = std::max({shown.shape.rows, shown.shape.columns, shown.shape.planes});
  std::int64_t side = options.image_size ? *options.image_size / 3 : kUsualPanelSide;
  if (options.scale) side = std::min<std::int64_t>(longest, kMaxImageSize) * *options.scale;
  for (fit_panels(side); room && side > 8 && (extent().width > room->width || extent().height > room->height);
       fit_panels(side)) {
    side = side * 15 / 16;
  }
}

void SectionsScene::fit_panels(std::int64_t side) {
  const std::int64_t longest = std::max({shown_.shape.rows, shown_.shape.columns, shown_.shape.planes});
  grid_ = {scenario_, shown_, (longest - 1) / std::min<std::int64_t>(side, 1024) + 1};
  const Shape blocks = grid_.blocks();
  scale_ = static_cast<int>(
      std::clamp<std::int64_t>(side / std::max({blocks.rows, blocks.columns, blocks.planes}), 1, kMaxScale));
  ruler_width_ = kRulerGap + std::max(Ruler{scenario_, grid_.box, kRowAxis, 1, 1}.width(),
                                      Ruler{scenario_, grid_.box, kPlaneAxis, 1, 1}.width());
  if (!options_.caption || ruler_width_ > side / 2) ruler_width_ = 0;
  cube_side_ = 2 * side;
}

Extent SectionsScene::cell_of_panel() const {
  const Shape blocks = grid_.blocks();
  return {ruler_width_ + std::max(std::max(blocks.columns, blocks.planes) * scale_, cube_side_ * 2 / 5) + kPanelGap,
          kPanelHead + std::max(blocks.rows, blocks.planes) * scale_ + kPanelGap};
}

Extent SectionsScene::extent() const {
  return {cube_side_ + 3 * cell_of_panel().width, std::max(cube_side_, 2 * cell_of_panel().height - kPanelGap)};
}

void SectionsScene::add_legend(Notes& legend) const {
  if (scenario_.has_genes()) legend.add(tr("colours are genes, as red, green, blue"));
  if (grid_.side > 1) legend.add(tr("a dot is {} cells wide", grouped(grid_.side)));
  if (grid_.side == 1 && options_.mark == Mark::changes) add_change_notes(legend, palette_);
  legend.add(tr("seen through: stronger where more cells lie behind"), density_swatch(scenario_, palette_));
}

/// One cell thick, or one block where a tree of cells may have to be read.
SectionsScene::Panel SectionsScene::cut_through(const Moment& moment, const Side& side, Position middle) const {
  BlockGrid cut = grid_;
  const std::int64_t thickness = scenario_.edges == Edges::none ? grid_.side : 1;
  cut.box.corner.*side.along.place = middle.*side.along.place & -thickness;
  cut.box.shape.*side.along.side = thickness;
  const Shape blocks = grid_.blocks();
  Panel panel{
      &side, tr(side.cut_title, on_board(scenario_, middle).*side.along.place + 1),
      Image(static_cast<int>(blocks.*side.across.side), static_cast<int>(blocks.*side.down.side), palette_.dead),
      grid_.side == 1};
  const auto pixel = [&](Position place) -> Colour& {
    return panel.blocks.at(static_cast<int>(place.*side.across.place), static_cast<int>(place.*side.down.place));
  };
  const bool marked = moment.before != nullptr && panel.cells;
  if (marked) {
    cut.read(*moment.before, [&](Position place, const Block& block, float /*share*/) {
      if (block.alive > 0) pixel(place) = palette_.died;
    });
  }
  cut.read(moment.board, [&](Position place, const Block& block, float share) {
    const bool newborn = marked && block.alive > 0 && pixel(place) != palette_.died;
    pixel(place) = newborn ? palette_.newborn : density_colour(block, share, scenario_, palette_);
  });
  return panel;
}

SectionsScene::Overview SectionsScene::see_through(const BoardView& board) const {
  const Shape blocks = grid_.blocks();
  const std::array<Side, 3>& sides = Side::all();
  std::array<std::vector<Block>, 3> sums;
  std::array<std::vector<double>, 3> layers;
  for (std::size_t i = 0; i < 3; ++i) {
    sums[i].resize(blocks.*sides[i].across.side * blocks.*sides[i].down.side);
    layers[i].resize(blocks.*sides[i].along.side);
  }
  grid_.read(board, [&](Position place, const Block& block, float /*share*/) {
    for (std::size_t i = 0; i < 3; ++i) {
      layers[i][place.*sides[i].along.place] += shown_cells(block);
      add_block(sums[i][place.*sides[i].down.place * blocks.*sides[i].across.side + place.*sides[i].across.place],
                block);
    }
  });
  Overview overview;
  std::array<Panel, 3>& panels = overview.panels;
  for (std::size_t i = 0; i < 3; ++i) {
    const int width = static_cast<int>(blocks.*sides[i].across.side);
    panels[i] = {&sides[i], tr(sides[i].through_title),
                 Image(width, static_cast<int>(blocks.*sides[i].down.side), palette_.dead)};
    double most = 0;
    for (const Block& sum : sums[i]) most = std::max(most, shown_cells(sum));
    std::size_t empty = sums[i].size();
    for (int at = 0; at < std::ssize(sums[i]); ++at) {
      if (shown_cells(sums[i][at]) == 0) continue;
      const auto share = static_cast<float>(shown_cells(sums[i][at]) / most);
      panels[i].blocks.at(at % width, at / width) = density_colour(sums[i][at], share * share, scenario_, palette_);
      --empty;
    }
    overview.crowded = overview.crowded && empty < sums[i].size() / 20;
    const BoardAxis axis = sides[i].along;
    const std::int64_t offset = telling_layer(layers[i]) * grid_.side;
    overview.middle.*axis.place =
        grid_.box.corner.*axis.place + offset + std::min(grid_.side, grid_.box.shape.*axis.side - offset) / 2;
  }
  return overview;
}

void SectionsScene::draw_panel(Image& image, int x, int y, const Panel& panel) const {
  const Rectangle area{x + ruler_width_, y + kPanelHead, panel.blocks.width() * scale_, panel.blocks.height() * scale_};
  const int gap = panel.cells && scale_ >= kMarkedScale ? 1 : 0;
  for (int row = 0; row < panel.blocks.height(); ++row) {
    for (int column = 0; column < panel.blocks.width(); ++column) {
      image.fill({area.x + column * scale_, area.y + row * scale_, scale_ - gap, scale_ - gap},
                 panel.blocks.at(column, row));
    }
  }
  const std::int64_t room = cell_of_panel().width - ruler_width_ - 4;
  const float size = text_width(panel.title, kPanelTitleSize) > room ? 1 : kPanelTitleSize;
  const std::string title =
      text_width(panel.title, size) > room ? panel.title.substr(0, panel.title.find(':')) : panel.title;
  if (text_width(title, size) <= room) draw_text(image, area.x, y, title, size, palette_.text);
  if (ruler_width_ == 0) return;
  const double pixels_per_cell = scale_ / static_cast<double>(grid_.side);
  Ruler{scenario_, grid_.box, panel.side->across, pixels_per_cell, 1}.draw_across(image, area, palette_.faint_text);
  Ruler{scenario_, grid_.box, panel.side->down, pixels_per_cell, 1}.draw_down(image, area, palette_.faint_text);
}

void SectionsScene::paint(Image& image, int x, int y, const Moment& moment, Painted& painted) {
  const Overview overview = see_through(moment.board);
  const Extent all = extent();
  painted.add({x, y, static_cast<int>(all.width) + kPanelGap, static_cast<int>(all.height) + kPanelGap});
  // The outside of a crowded cube is only noise, so it shows where the cuts lie instead.
  CubeScene cube(scenario_, options_, shown_, {cube_side_, cube_side_}, false);
  if (overview.crowded && options_.cut == Cut::none) cube.show_only_cuts(overview.middle);
  cube.paint(image, x, y + static_cast<int>(all.height - cube_side_) / 2, moment, painted);

  const Extent cell = cell_of_panel();
  const int top = y + static_cast<int>(all.height + kPanelGap - 2 * cell.height) / 2;
  for (int i = 0; i < 3; ++i) {
    const int left = x + static_cast<int>(cube_side_ + i * cell.width) + kPanelGap;
    draw_panel(image, left, top, cut_through(moment, Side::all()[i], overview.middle));
    draw_panel(image, left, top + static_cast<int>(cell.height), overview.panels[i]);
  }
}

}  // namespace vida
