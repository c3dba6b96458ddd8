#include "app/watch/display.h"

#include <algorithm>

#include "app/watch/captions.h"
#include "app/watch/help.h"

namespace vida {
namespace {

constexpr std::chrono::milliseconds kCubeInterval{50};

/// Brackets in the cell's corners or at its sides, which leave its colour in sight.
void draw_close_cursor(Screen& plane, Rectangle pixels, bool blocks) {
  const int top = pixels.y / 2;
  const int bottom = top + pixels.height / 2 - 1;
  const int right = pixels.x + pixels.width - 1;
  const auto mark = [&](int column, int row, char32_t symbol) {
    if (!plane.contains(column, row)) return;
    Glyph& glyph = plane.at(column, row);
    // Without blocks, only the character tells whether the cell lives.
    if (blocks || glyph.symbol == U' ' || glyph.symbol == U'.') glyph.symbol = symbol;
    glyph.ink = luminance(glyph.paper) > 110 ? kPageColour : kWatchAccentColour;
    glyph.highlighted = true;
  };
  if (blocks && top != bottom) {
    mark(pixels.x, top, U'┏');
    mark(right, top, U'┓');
    mark(pixels.x, bottom, U'┗');
    mark(right, bottom, U'┛');
    return;
  }
  for (int row = top; row <= bottom; ++row) {
    mark(pixels.x, row, U'[');
    mark(right, row, U']');
  }
}

/// One pixel would be lost among the cells, so lines point at it.
void draw_far_cursor(Screen& plane, Rectangle pixel, bool blocks) {
  if (!blocks) {
    Glyph& glyph = plane.at(pixel.x, pixel.y / 2);
    glyph = {glyph.symbol, kPageColour, kWatchAccentColour, true};
    return;
  }
  for (const int side : {-1, 1}) {
    plane.fill({side < 0 ? pixel.x - 3 : pixel.x + 2, pixel.y / 2, 2, 1}, {U'━', kWatchAccentColour});
    plane.fill({pixel.x, pixel.y / 2 + side, 1, 1}, {U'┃', kWatchAccentColour});
  }
}

void draw_plane_with_cursor(Screen& screen, const WatchView& view, const Frame& frame) {
  if (!frame.wanted.plane) return;
  // Until the game thread has caught up with a pan or a resize, the frame is of an earlier viewport.
  const Viewport& viewport = frame.wanted.plane->viewport;
  Screen plane = frame.plane;
  Position cursor = view.cursor();
  cursor.plane = viewport.plane();
  if (view.cursor_shown() && viewport.shows(cursor)) {
    const auto draw_cursor = viewport.zoom().close() ? draw_close_cursor : draw_far_cursor;
    draw_cursor(plane, viewport.pixels_of(cursor), view.style().blocks);
  }
  const Rectangle area = view.layout().plane;
  Screen window(area.width, area.height);
  window.paste(plane, 0, 0);
  screen.paste(window, area.x, area.y);
}

}  // namespace

Screen WatchDisplay::compose(const WatchSession& session, const GameStatus& status) {
  Screen screen(session.view().size().columns, session.view().size().rows);
  next_cube_.reset();
  if (const std::optional<int> line = session.help_line()) {
    draw_help(screen, *line);
  } else if (session.picker()) {
    session.picker()->draw(screen);
  } else if (status.frame) {
    draw_plane_with_cursor(screen, session.view(), *status.frame);
    if (session.view().kind() != View::plane) draw_cube(screen, session, status.frame);
    draw_side_panel(screen, session, *status.frame);
    draw_captions(screen, session, status);
  }
  return screen;
}

void WatchDisplay::draw_cube(Screen& screen, const WatchSession& session, const std::shared_ptr<const Frame>& frame) {
  if (!frame->voxels) return;
  const WatchView& view = session.view();
  const Rectangle image = view.cube_image();
  const bool resized = cube_.columns() != image.width || 2 * cube_.rows() != image.height;
  bool stale = resized || cube_frame_ != frame || cube_view_ != view.cube();
  const WatchClock::time_point start = WatchClock::now();
  if (resized || (stale && start >= cube_rested_)) {
    cube_ = to_screen(frame->voxels->draw(view.cube().camera, image.width, image.height), view.style().blocks);
    cube_view_ = view.cube();
    cube_frame_ = frame;
    stale = false;
    // However slow the cube is, keys get twice as much time.
    cube_rested_ = start + std::max<WatchClock::duration>(kCubeInterval, 3 * (WatchClock::now() - start));
  }
  if (stale || session.cube_is_turning()) next_cube_ = cube_rested_;
  const Rectangle area = view.layout().cube;
  Screen window(area.width, area.height);
  window.paste(cube_, image.x, image.y / 2);
  screen.paste(window, area.x, area.y);
}

}  // namespace vida
