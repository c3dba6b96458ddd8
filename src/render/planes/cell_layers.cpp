#include "render/planes/cell_layers.h"

#include <array>
#include <cmath>
#include <vector>

#include "model/geometry.h"
#include "model/sites.h"
#include "render/image.h"
#include "render/mask.h"
#include "render/planes/cell_painter.h"

namespace vida {
namespace {

constexpr std::size_t kMostLinks = 40;  // More would hide the board.

class CellLayers {
 public:
  CellLayers(Image& image, Rectangle area, const PlaneLayout& layout, const Palette& palette, const Moment& moment,
             Painted& painted)
      : image_(image),
        area_(area),
        layout_(layout),
        palette_(palette),
        board_(moment.board),
        before_(moment.before),
        scenario_(moment.board.scenario()),
        painted_(painted),
        painter_(layout.scale(), palette),
        has_copies_(moment.board.figures().sites.copies > 0 && layout.scale() >= kMarkedScale) {
    if (any_can_appear(scenario_.sites)) sites_.emplace(scenario_, board_.figures().turn);
    for (std::int64_t tile = 0; tile < layout.tiles(); ++tile)
      tiles_.push_back(moved_by(layout.area_of(tile), area.x, area.y));
    for_each_piece(scenario_, layout.grid().box, [&](const Box& box, Position offset) {
      pieces_.push_back({box, offset});
    });
  }

  void paint() {
    if (sites_) {
      painted_.add(area_);
      for (const Piece& piece : pieces_) paint_sites(piece, *sites_);
    }
    if (has_copies_) paint_links();
    for (const Piece& piece : pieces_) {
      for (const Position at : scenario_.start.inert) {
        if (piece.box.contains(at))
          paint_run(piece, at, 1, [&](Position) { return CellLook{State::inert, palette_.inert}; });
      }
      paint_cells(piece);
      if (before_ != nullptr) paint_deaths(piece);
    }
  }

 private:
  struct Piece {
    Box box;
    Position offset;
  };

  Rectangle square_of(const Piece& piece, Position at) const {
    const Position place = at - piece.box.corner + piece.offset;
    const Rectangle tile = tiles_[place.plane];
    const int scale = layout_.scale();
    return {tile.x + static_cast<int>(place.column) * scale, tile.y + static_cast<int>(place.row) * scale, scale,
            scale};
  }

  template <class LookOf>
  void paint_run(const Piece& piece, Position at, std::int64_t length, LookOf look_of) {
    Rectangle square = square_of(piece, at);
    painted_.add({square.x, square.y, square.width * static_cast<int>(length), square.height});
    for (; length > 0; --length, ++at.column, square.x += square.width) {
      CellLook look = look_of(at);
      if (look.state == State::dead && !look.changed) continue;
      if (sites_) look.site = sites_->at(at);
      painter_.paint(image_, square.x, square.y, look);
    }
  }

  void paint_sites(const Piece& piece, const SiteMap& sites) {
    std::vector<Site> line(piece.box.shape.columns);
    Position first = piece.box.corner;
    for (; first.plane <= piece.box.last().plane; ++first.plane) {
      for (first.row = piece.box.corner.row; first.row <= piece.box.last().row; ++first.row) {
        sites.read(first, line);
        Rectangle square = square_of(piece, first);
        for (const Site site : line) {
          if (site != Site::plain) painter_.paint(image_, square.x, square.y, {.site = site});
          square.x += square.width;
        }
      }
    }
  }

  void paint_cells(const Piece& piece) {
    RowReader now(board_, piece.box);
    RowReader earlier(before_ != nullptr ? *before_ : board_, piece.box);
    board_.for_each_run(piece.box, [&](const Pattern::Run& run) {
      const Cell cell{run.age == 0 ? State::alive : State::fading, run.genes.value_or(Genes{}), run.age};
      const Colour colour = palette_.cell(scenario_, cell);
      paint_run(piece, run.at, run.length, [&](Position at) {
        const bool newborn = before_ != nullptr && run.age == 0 && !earlier.alive(at);
        return CellLook{cell.state, newborn && !scenario_.has_genes() ? palette_.newborn : colour, Site::plain,
                        has_copies_ && now.copy(at), newborn};
      });
    });
  }

  void paint_deaths(const Piece& piece) {
    RowReader now(board_, piece.box);
    before_->for_each_run(piece.box, [&](const Pattern::Run& run) {
      if (run.age != 0) return;
      paint_run(piece, run.at, run.length, [&](Position at) {
        const Cell cell = now.cell(at);
        return cell.state == State::alive
                   ? CellLook{}
                   : CellLook{.state = cell.state, .colour = palette_.cell(scenario_, cell), .changed = true};
      });
    });
  }

  std::optional<ScreenPoint> middle_of(Position at) const {
    for (const Piece& piece : pieces_) {
      if (!piece.box.contains(at)) continue;
      const Rectangle square = square_of(piece, at);
      return ScreenPoint{square.x + (square.width - 1) / 2.0F, square.y + (square.height - 1) / 2.0F};
    }
    return std::nullopt;
  }

  void paint_links() {
    const Position jump = portal_jump(scenario_, board_.figures().turn);
    std::vector<std::array<ScreenPoint, 2>> links;
    for (const Piece& piece : pieces_) {
      RowReader now(board_, piece.box);
      board_.for_each_run(piece.box, [&](const Pattern::Run& run) {
        for (Position at = run.at; at.column < run.at.column + run.length && links.size() <= kMostLinks; ++at.column) {
          if (!now.copy(at)) continue;
          // Between walls a jump wraps too.
          const Position portal = scenario_.edges == Edges::none ? at - jump : wrap(at - jump, scenario_.shape);
          const std::optional<ScreenPoint> from = middle_of(portal);
          if (from) links.push_back({*from, middle_of(at).value_or(*from)});
        }
      });
    }
    if (links.size() > kMostLinks) return;
    painted_.add(shrunk_by(area_, -layout_.scale()));
    for (const auto& [from, to] : links) paint_arrow(from, to);
  }

  void paint_arrow(ScreenPoint from, ScreenPoint to) {
    const auto scale = static_cast<float>(layout_.scale());
    const float length = std::max(std::hypot(to.x - from.x, to.y - from.y), 1.0F);
    const ScreenPoint along{(to.x - from.x) / length, (to.y - from.y) / length};
    const auto near_tip = [&](float back, float aside) {
      return ScreenPoint{to.x - along.x * back - along.y * aside, to.y - along.y * back + along.x * aside};
    };
    const Colour colour = palette_.site(Site::portal);
    const float head = 3 + scale / 3;
    draw_line(image_, from, near_tip(scale / 2 + head, 0), 1 + scale / 24, colour, 0.85F);
    draw_polygon(
        image_,
        std::array{near_tip(scale / 2, 0), near_tip(scale / 2 + head, head / 2), near_tip(scale / 2 + head, -head / 2)},
        colour);
  }

  Image& image_;
  Rectangle area_;
  const PlaneLayout& layout_;
  const Palette& palette_;
  const BoardView& board_;
  const BoardView* before_;
  const Scenario& scenario_;
  Painted& painted_;
  CellPainter painter_;
  bool has_copies_;
  std::optional<SiteMap> sites_;
  std::vector<Rectangle> tiles_;
  std::vector<Piece> pieces_;
};

}  // namespace

void paint_cell_layers(Image& image, int x, int y, const PlaneLayout& layout, const Palette& palette,
                       const Moment& moment, Painted& painted) {
  const Extent extent = layout.extent();
  CellLayers(image, {x, y, static_cast<int>(extent.width), static_cast<int>(extent.height)}, layout, palette, moment,
             painted)
      .paint();
}

}  // namespace vida
