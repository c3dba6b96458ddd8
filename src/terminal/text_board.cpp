#include "terminal/text_board.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/geometry.h"
#include "model/sites.h"
#include "render/palette.h"
#include "terminal/paint.h"
#include "terminal/shown_cells.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr std::int64_t kMostScrolledLines = 64;
constexpr std::int64_t kFewestTextRows = 8;

std::string plane_heading(std::int64_t plane) { return tr("Plane {}", plane + 1); }

std::string blank_columns(std::int64_t count) {
  std::string blanks(static_cast<std::size_t>(std::max<std::int64_t>(count, 0)), ' ');
  return blanks;
}

/// The columns that the widest number from `first` to `last` takes, counted from 1.
std::int64_t number_width(std::int64_t first, std::int64_t last) {
  return std::max(std::ssize(std::to_string(first + 1)), std::ssize(std::to_string(last + 1)));
}

/// How planes of one size lie on the page: in bands, each of several planes side by side.
struct TextLayout {
  /// There is room for the numbers of any row or plane of `box`.
  TextLayout(const Box& box, bool flat, const TextPage& page, std::int64_t columns_per_cell)
      : cell_width(columns_per_cell),
        margin(number_width(box.corner.row, box.last().row) + 1),
        room(std::max(page.columns - margin, cell_width)),
        heading_width(flat ? 0
                           : static_cast<std::int64_t>(display_width(plane_heading(0))) - 1 +
                                 number_width(box.corner.plane, box.last().plane)),
        heading_lines(flat ? 1 : 2) {}

  std::int64_t gap() const { return 2 * cell_width; }
  std::int64_t most_columns() const { return room / cell_width; }
  std::int64_t plane_width(std::int64_t columns) const { return std::max(columns * cell_width, heading_width); }
  std::int64_t planes_across(std::int64_t columns) const {
    return std::max<std::int64_t>(1, (room + gap()) / (plane_width(columns) + gap()));
  }
  std::int64_t bands(Shape part) const { return ceil_div(part.planes, planes_across(part.columns)); }
  std::int64_t lines(Shape part) const { return bands(part) * (part.rows + heading_lines); }

  std::int64_t cell_width;
  std::int64_t margin;  // For the rows' numbers.
  std::int64_t room;
  std::int64_t heading_width;
  std::int64_t heading_lines;
};

/// Two columns make a cell square, so they are used unless they cost scrolling.
TextLayout choose_text_layout(const Box& box, bool flat, const TextPage& page) {
  const Shape part = box.shape;
  const TextLayout narrow(box, flat, page, 1);
  const TextLayout square(box, flat, page, 2);
  const bool fits = part.columns <= square.most_columns() &&
                    square.lines(part) <= std::max<std::int64_t>(page.lines, narrow.lines(part));
  return fits ? square : narrow;
}

// A filled cell keeps its glyph, so it shows even when its genes are the colour of the terminal's background.
std::string cell_as_text(const Scenario& scenario, const ShownCell& shown, std::int64_t width, ColourDepth colours) {
  const std::string text = cell_symbol(shown) + blank_columns(width - 1);
  if (shown.cell.state == State::dead) {
    return painted(text, shown.change == Change::died ? kDiedColour : site_ink(scenario, shown.site), {}, colours);
  }
  const Colour paper = screen_colour(scenario, shown.cell);
  const Colour opposite = luminance(paper) < 128 ? Colour{255, 255, 255} : Colour{};
  const bool plain = cell_symbol(shown) == cell_symbol({shown.cell});
  return painted(text, plain ? mix(paper, opposite, 0.25F) : opposite, paper, colours);
}

/// Prints planes side by side.
class TextBands {
 public:
  TextBands(const Game& game, const Game* before, const TextLayout& layout, ColourDepth colours)
      : game_(game), before_(before), layout_(layout), colours_(colours) {}

  bool draw(const Box& band, const std::function<bool(const std::string&)>& take) {
    band_ = band;
    const std::string no_number = blank_columns(layout_.margin);
    if (!game_.scenario().shape.flat() && !take(line(no_number, [&](auto plane) { return heading(plane); }))) {
      return false;
    }
    if (!take(line(no_number, [&](auto /*plane*/) { return ruler(); }))) return false;
    for (std::int64_t row = band.corner.row; row < band.corner.row + band.shape.rows; ++row) {
      const std::string number = faint(fmt::format("{:>{}} ", row + 1, layout_.margin - 1));
      if (!take(line(number, [&](auto plane) { return cells(plane, row); }))) return false;
    }
    return true;
  }

 private:
  std::int64_t width() const { return layout_.plane_width(band_.shape.columns); }
  std::string faint(const std::string& text) const { return painted(text, kInertColour, {}, colours_); }

  std::string line(std::string text, const std::function<std::string(std::int64_t)>& of_plane) const {
    for (std::int64_t i = 0; i < band_.shape.planes; ++i) {
      text += of_plane(band_.corner.plane + i) + blank_columns(layout_.gap());
    }
    text.erase(text.find_last_not_of(' ') + 1);
    return text + '\n';
  }

  std::string heading(std::int64_t plane) const {
    const std::string text = plane_heading(plane);
    return text + blank_columns(width() - static_cast<std::int64_t>(display_width(text)));
  }

  /// Numbers the first column and every fifth that has room. A number starts above its column.
  std::string ruler() const {
    std::string text;
    for (std::int64_t i = 0; i < band_.shape.columns; ++i) {
      const std::int64_t column = band_.corner.column + i + 1;
      const std::string number = std::to_string(column);
      const std::int64_t start = i * layout_.cell_width;
      const bool due = i == 0 || (column % 5 == 0 && start > std::ssize(text));
      if (due && start + std::ssize(number) <= width()) text += blank_columns(start - std::ssize(text)) + number;
    }
    return faint(text) + blank_columns(width() - std::ssize(text));
  }

  std::string cells(std::int64_t plane, std::int64_t row) const {
    std::string text;
    for (const ShownCell& shown : shown_cells(game_, before_, {row, band_.corner.column, plane}, band_.shape.columns)) {
      text += cell_as_text(game_.scenario(), shown, layout_.cell_width, colours_);
    }
    return text + blank_columns(width() - band_.shape.columns * layout_.cell_width);
  }

  const Game& game_;
  const Game* before_;
  TextLayout layout_;
  ColourDepth colours_;
  Box band_;
};

std::int64_t most_scrolled_lines(const TextPage& page) {
  return std::max<std::int64_t>(kMostScrolledLines, page.lines);
}

}  // namespace

bool prints_whole(Shape board, const TextPage& page) {
  const TextLayout layout({{}, board}, board.flat(), page, 1);
  return board.columns <= layout.most_columns() && layout.lines(board) <= most_scrolled_lines(page);
}

Shape page_shape(const Box& box, bool flat, bool whole_planes, const TextPage& page) {
  const TextLayout layout(box, flat, page, 1);
  Shape part{box.shape.rows, std::min(box.shape.columns, layout.most_columns()), 1};
  if (!whole_planes || part.columns < box.shape.columns || layout.lines(part) > most_scrolled_lines(page)) {
    part.rows = std::min(part.rows, std::max(kFewestTextRows, page.lines - layout.heading_lines));
  }
  const std::int64_t bands = std::max<std::int64_t>(1, page.lines / layout.lines(part));
  part.planes = std::min(box.shape.planes, bands * layout.planes_across(part.columns));
  return part;
}

void draw_text_board(const Game& game, const Game* before, const Box& part, const TextPage& page,
                     const std::function<bool(const std::string&)>& take) {
  const TextLayout layout = choose_text_layout(part, game.scenario().shape.flat(), page);
  const std::int64_t strip = std::min(part.shape.columns, layout.most_columns());
  const std::int64_t across = layout.planes_across(strip);
  TextBands bands(game, before, layout, page.colours);
  for (std::int64_t plane = 0; plane < part.shape.planes; plane += across) {
    for (std::int64_t column = 0; column < part.shape.columns; column += strip) {
      const Shape band{part.shape.rows, std::min(strip, part.shape.columns - column),
                       std::min(across, part.shape.planes - plane)};
      if (!bands.draw({part.corner + Position{0, column, plane}, band}, take)) return;
    }
  }
}

std::string board_text(const Scenario& scenario) {
  if (scenario.edges == Edges::none) return tr("no edges");
  return scenario.edges == Edges::walls ? tr("{} with walls", shape_text(scenario.shape)) : shape_text(scenario.shape);
}

std::vector<std::string> text_legend(const Scenario& scenario, bool changes, const TextPage& page) {
  std::vector<std::string> entries;
  const auto add = [&](const ShownCell& shown, const std::string& meaning) {
    entries.push_back(cell_as_text(scenario, shown, 1, page.colours) + ' ' + meaning);
  };
  const Cell alive{State::alive, {200, 200, 200}, 0};
  add({alive}, tr("alive"));
  add({}, tr("dead"));
  if (changes) {
    add({alive, Site::plain, false, Change::born}, tr("newborn"));
    add({{}, Site::plain, false, Change::died}, tr("just died"));
  }
  if (scenario.rule.states > 2) add({{State::fading, {}, 1}}, tr("fading"));
  if (!scenario.start.inert.empty()) add({{State::inert, {}, 0}}, tr("inert"));
  if (can_appear(scenario.sites, Site::portal)) add({alive, Site::plain, true}, tr("portal's copy"));
  for (const SiteKind& kind : kSiteKinds) {
    if (can_appear(scenario.sites, kind.site)) add({{}, kind.site}, site_label(kind.site));
  }
  if (any_can_appear(scenario.sites)) entries.push_back(tr("CAPITAL: alive on that site"));
  return entries;
}

}  // namespace vida
