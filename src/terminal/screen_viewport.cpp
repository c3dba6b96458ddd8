#include "terminal/screen_viewport.h"

#include <algorithm>
#include <bit>

#include "model/geometry.h"
#include "render/board_part.h"

namespace vida {
namespace {

constexpr int kMostPixelsPerCell = 8;

}  // namespace

Viewport::Viewport(Shape board, int columns, int rows) : board_(board), columns_(columns), rows_(rows) { show_all(); }

std::int64_t Viewport::pixels_for(std::int64_t cells) const { return ceil_div(cells * zoom_.pixels, zoom_.cells); }

std::int64_t Viewport::cell_of(std::int64_t pixel, std::int64_t side) const {
  return std::clamp<std::int64_t>(pixel * zoom_.cells / zoom_.pixels + zoom_.cells / 2, 0, side - 1);
}

std::optional<Position> Viewport::cell_at(int column, int row) const {
  if (column < 0 || column >= columns_ || row < 0 || row >= rows_) return std::nullopt;
  const std::int64_t x = left_ + column;
  const std::int64_t y = top_ + 2 * row;
  if (x < 0 || x >= pixels_for(board_.columns) || y < 0 || y >= pixels_for(board_.rows)) return std::nullopt;
  return Position{cell_of(y, board_.rows), cell_of(x, board_.columns), plane_};
}

Position Viewport::middle() const {
  return {cell_of(top_ + rows_, board_.rows), cell_of(left_ + columns_ / 2, board_.columns), plane_};
}

bool Viewport::shows(Position at) const {
  const std::int64_t x = first_pixel(at.column) - left_;
  const std::int64_t y = first_pixel(at.row) - top_;
  return at.plane == plane_ && x > -zoom_.pixels && x < columns_ && y > -zoom_.pixels && y < 2 * rows_;
}

Rectangle Viewport::pixels_of(Position at) const {
  return {static_cast<int>(first_pixel(at.column) - left_), static_cast<int>(first_pixel(at.row) - top_), zoom_.pixels,
          zoom_.pixels};
}

Zoom Viewport::zoom_to_fit(Shape area) const {
  const std::int64_t pixels = std::min(columns_ / area.columns, 2 * rows_ / area.rows);
  if (pixels >= 2) return {static_cast<int>(std::min<std::int64_t>(pixels / 2 * 2, kMostPixelsPerCell)), 1};
  return {1, std::max(ceil_div(area.columns, columns_), ceil_div(area.rows, 2 * rows_))};
}

void Viewport::resize(int columns, int rows) {
  const std::int64_t left = left_ + columns_ / 2 - columns / 2;
  const std::int64_t top = top_ + rows_ - rows;
  columns_ = columns;
  rows_ = rows;
  if (showing_all_) zoom_ = zoom_to_fit(board_);
  place(left, top);
}

void Viewport::show_all() {
  showing_all_ = true;
  resize(columns_, rows_);
}

void Viewport::set_zoom(Zoom zoom, Position fixed) {
  const std::int64_t x = first_pixel(fixed.column) - left_;
  const std::int64_t y = first_pixel(fixed.row) - top_;
  zoom_ = zoom;
  showing_all_ = zoom == zoom_to_fit(board_);
  place(first_pixel(fixed.column) - x, first_pixel(fixed.row) - y);
}

void Viewport::zoom_in(Position fixed) {
  if (zoom_.cells > 1) {
    set_zoom({1, static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(zoom_.cells) * 3 / 4))}, fixed);
  } else {
    set_zoom({std::min(zoom_.pixels / 2 * 2 + 2, kMostPixelsPerCell), 1}, fixed);
  }
}

void Viewport::zoom_out(Position fixed) {
  if (zoom_.close()) {
    set_zoom({std::max(zoom_.pixels - 2, 1), 1}, fixed);
  } else {
    set_zoom({1, std::min(2 * zoom_.cells, zoom_to_fit(board_).cells)}, fixed);
  }
}

void Viewport::pan(int columns, int rows) { place(left_ + columns, top_ + 2 * rows); }

void Viewport::centre_on(Position at) { place(first_pixel(at.column) - columns_ / 2, first_pixel(at.row) - rows_); }

void Viewport::bring_into_view(Position at) {
  const std::int64_t x = first_pixel(at.column);
  const std::int64_t y = first_pixel(at.row);
  plane_ = at.plane;
  place(std::min(std::max(left_, x + zoom_.pixels - columns_), x),
        std::min(std::max(top_, y + zoom_.pixels - 2 * rows_ + 1), y));
}

void Viewport::follow(Position first, Position last) {
  if (plane_ < first.plane || plane_ > last.plane) plane_ = (first.plane + last.plane) / 2;
  place(following_start(left_, first_pixel(first.column), first_pixel(last.column) + zoom_.pixels - 1, columns_),
        following_start(top_, first_pixel(first.row), first_pixel(last.row) + zoom_.pixels - 1, 2 * rows_));
}

void Viewport::place(std::int64_t left, std::int64_t top) {
  const auto kept_on = [](std::int64_t start, std::int64_t window, std::int64_t picture) {
    return picture <= window ? -((window - picture) / 2) : std::clamp<std::int64_t>(start, 0, picture - window);
  };
  left_ = kept_on(left, columns_, pixels_for(board_.columns));
  // In whole characters, so that close cells do not straddle two.
  top_ = 2 * kept_on(top / 2, rows_, ceil_div(pixels_for(board_.rows), 2));
}

}  // namespace vida
