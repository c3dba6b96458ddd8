#include "terminal/text_board.h"

#include <algorithm>

#include "model/geometry.h"
#include "model/sites.h"
#include "render/palette.h"
#include "terminal/screen_board.h"
#include "text/printable.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr char kCopyGlyph = '@';

constexpr std::int64_t kMostScrolledLines = 64;
constexpr std::int64_t kFewestTextRows = 8;

std::string plane_heading(std::int64_t plane) { return tr("Plane {}", plane + 1); }

std::string blank_columns(std::int64_t count) {
  std::string blanks(static_cast<std::size_t>(std::max<std::int64_t>(count, 0)), ' ');
  return blanks;
}

/// How planes of one size lie on the page: in bands, each of several planes side by side.
struct TextLayout {
  TextLayout(Shape board, const TextPage& page, std::int64_t columns_per_cell)
      : cell_width(columns_per_cell),
        margin(std::ssize(std::to_string(board.rows)) + 1),
        room(std::max(page.columns - margin, cell_width)),
        heading_width(board.flat() ? 0 : static_cast<std::int64_t>(display_width(plane_heading(board.planes - 1)))),
        heading_lines(board.flat() ? 1 : 2) {}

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
TextLayout choose_text_layout(Shape board, Shape part, const TextPage& page) {
  const TextLayout narrow(board, page, 1);
  const TextLayout square(board, page, 2);
  const bool fits = part.columns <= square.most_columns() &&
                    square.lines(part) <= std::max<std::int64_t>(page.lines, narrow.lines(part));
  return fits ? square : narrow;
}

struct ShownCell {
  Cell cell;
  Site site = Site::plain;
  bool copy = false;
};

/// The cell's glyph, then for a second column what the first one hides.
std::string glyphs_of(const ShownCell& shown) {
  const State state = shown.cell.state;
  const char own = shown.copy ? kCopyGlyph : static_cast<char>(screen_symbol(state));
  if (shown.site == Site::plain) return {own, ' '};
  const auto letter = static_cast<char>(screen_symbol(shown.site, state == State::alive));
  if (state == State::inert) return {own, letter};
  return {letter, shown.copy || state == State::fading ? own : ' '};
}

// A filled cell keeps its glyph, so it shows even when its genes are the colour of the terminal's background.
std::string cell_as_text(const Scenario& scenario, const ShownCell& shown, std::int64_t width, TextPainter paint) {
  std::string text = glyphs_of(shown).substr(0, static_cast<std::size_t>(width));
  if (paint == nullptr) return text;
  const bool plain = shown.site == Site::plain;
  if (shown.cell.state == State::dead) return paint(text, plain ? kLineColour : site_colour(shown.site), {});
  const Colour paper = cell_colour(scenario, shown.cell);
  const Colour opposite = luminance(paper) < 128 ? Colour{255, 255, 255} : Colour{};
  return paint(text, plain && !shown.copy ? mix(paper, opposite, 0.25F) : opposite, paper);
}

/// Prints planes side by side.
class TextBands {
 public:
  TextBands(const BoardView& board, const TextLayout& layout, TextPainter paint)
      : board_(board), layout_(layout), paint_(paint), site_map_(board.scenario(), board.figures().turn) {}

  bool draw(const BoardPart& band, const std::function<bool(const std::string&)>& take) {
    band_ = band;
    const std::string no_number = blank_columns(layout_.margin);
    if (!board_.scenario().shape.flat() && !take(line(no_number, [&](auto plane) { return heading(plane); }))) {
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
  std::string faint(const std::string& text) const { return paint_ ? paint_(text, kInertColour, {}) : text; }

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

  std::string cells(std::int64_t plane, std::int64_t row) {
    std::int64_t column = band_.corner.column;
    board_.read_row(plane, row, row_);
    sites_.resize(static_cast<std::size_t>(band_.shape.columns));
    site_map_.read({row, column, plane}, sites_);
    std::string text;
    for (const Site site : sites_) {
      const ShownCell shown{row_.cell(column), site, Row::has(row_.copies, column)};
      text += cell_as_text(board_.scenario(), shown, layout_.cell_width, paint_);
      ++column;
    }
    return text + blank_columns(width() - band_.shape.columns * layout_.cell_width);
  }

  const BoardView& board_;
  TextLayout layout_;
  TextPainter paint_;
  SiteMap site_map_;
  BoardPart band_;
  Row row_;
  std::vector<Site> sites_;
};

}  // namespace

Shape printable_shape(Shape board, const TextPage& page) {
  const TextLayout layout(board, page, 1);
  const std::int64_t most_lines = std::max<std::int64_t>(kMostScrolledLines, page.lines);
  if (board.columns <= layout.most_columns() && layout.lines(board) <= most_lines) return board;

  Shape part{board.rows, std::min(board.columns, layout.most_columns()), 1};
  if (part.columns < board.columns || layout.lines(part) > most_lines) {
    part.rows = std::min(board.rows, std::max(kFewestTextRows, page.lines - layout.heading_lines));
  }
  const std::int64_t bands = std::max<std::int64_t>(1, page.lines / layout.lines(part));
  part.planes = std::min(board.planes, bands * layout.planes_across(part.columns));
  return part;
}

void draw_text_board(const BoardView& board, const BoardPart& part, const TextPage& page,
                     const std::function<bool(const std::string&)>& take) {
  const TextLayout layout = choose_text_layout(board.scenario().shape, part.shape, page);
  const std::int64_t strip = std::min(part.shape.columns, layout.most_columns());
  const std::int64_t across = layout.planes_across(strip);
  TextBands bands(board, layout, page.paint);
  for (std::int64_t plane = 0; plane < part.shape.planes; plane += across) {
    for (std::int64_t column = 0; column < part.shape.columns; column += strip) {
      const Shape band{part.shape.rows, std::min(strip, part.shape.columns - column),
                       std::min(across, part.shape.planes - plane)};
      if (!bands.draw({part.corner + Position{0, column, plane}, band}, take)) return;
    }
  }
}

std::vector<TextLegendEntry> cell_glyphs(const Scenario& scenario, const TextPage& page) {
  const auto glyph = [&](State state, bool copy) {
    return cell_as_text(scenario, {{state, {200, 200, 200}, 1}, Site::plain, copy}, 1, page.paint);
  };
  std::vector<TextLegendEntry> entries{{glyph(State::alive, false), tr("alive")},
                                       {glyph(State::dead, false), tr("dead")}};
  if (scenario.rule.states > 2) entries.push_back({glyph(State::fading, false), tr("fading")});
  if (!scenario.start.inert.empty()) entries.push_back({glyph(State::inert, false), tr("inert")});
  if (can_appear(scenario.sites, Site::portal)) entries.push_back({glyph(State::alive, true), tr("portal's copy")});
  return entries;
}

std::vector<TextLegendEntry> site_glyphs(const Scenario& scenario, const TextPage& page) {
  std::vector<TextLegendEntry> entries;
  for (const SiteKind& kind : kSiteKinds) {
    if (!can_appear(scenario.sites, kind.site)) continue;
    entries.push_back({cell_as_text(scenario, {{}, kind.site}, 1, page.paint), site_label(kind.site)});
  }
  return entries;
}

}  // namespace vida
