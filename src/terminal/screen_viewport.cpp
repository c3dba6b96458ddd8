#include "terminal/screen_viewport.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "model/geometry.h"

namespace vida {
namespace {

constexpr int kMostPixelsPerCell = 8;
/// All of space is then 64 pixels wide.
constexpr std::int64_t kMostCellsPerPixel = std::int64_t{1} << 57;
/// More squares than any window shows.
constexpr std::int64_t kSquaresOutOfSight = std::int64_t{1} << 40;

}  // namespace

std::int64_t ViewAxis::square_of(std::int64_t cell) const { return floor_quotient(cell, zoom_.cells); }

std::int64_t ViewAxis::square_number_at(int pixel) const {
  return square_ + floor_quotient(hidden_pixels_ + pixel, zoom_.pixels);
}

std::int64_t ViewAxis::pixel_of(std::int64_t cell) const {
  const std::int64_t square = std::clamp(square_of(cell), square_ - kSquaresOutOfSight, square_ + kSquaresOutOfSight);
  return (square - square_) * zoom_.pixels - hidden_pixels_;
}

std::optional<std::int64_t> ViewAxis::square_at(int pixel) const {
  const std::int64_t square = square_number_at(pixel);
  if (square < square_of(low_) || square > square_of(high_)) return std::nullopt;
  return square * zoom_.cells;
}

std::int64_t ViewAxis::cell_near(int pixel) const {
  const std::int64_t square = std::clamp(square_number_at(pixel), square_of(low_), square_of(high_));
  return std::clamp(square * zoom_.cells + zoom_.cells / 2, low_, high_);
}

std::int64_t ViewAxis::first_shown() const { return square_of(cell_near(0)) * zoom_.cells; }

// One short of the farthest cell, so that the count from the first fits in 63 bits.
std::int64_t ViewAxis::last_shown() const {
  const std::int64_t last = std::min(square_of(cell_near(window_ - 1)) * zoom_.cells + zoom_.cells - 1, high_);
  return first_shown() == -kFarthest ? std::min(last, kFarthest - 2) : last;
}

void ViewAxis::move_to(std::int64_t square, std::int64_t pixels) {
  // In whole characters, so that close cells do not straddle two.
  pixels -= wrap(wrap(square, grain_) * zoom_.pixels + pixels, grain_);
  square_ = square + floor_quotient(pixels, zoom_.pixels);
  hidden_pixels_ = static_cast<int>(wrap(pixels, zoom_.pixels));
}

void ViewAxis::pan(std::int64_t pixels) {
  const std::int64_t first = square_of(low_);
  const std::int64_t last = square_of(high_);
  if (last < first + window_ / zoom_.pixels) {
    const std::int64_t spare = (window_ - (last - first + 1) * zoom_.pixels) / grain_;
    return move_to(first, -(spare / 2) * grain_);
  }
  move_to(square_, hidden_pixels_ + pixels);
  if (pixel_of(high_) + zoom_.pixels < window_) move_to(last, zoom_.pixels - window_ + grain_ - 1);
  if (pixel_of(low_) > 0) move_to(first, 0);
}

void ViewAxis::place(std::int64_t cell, std::int64_t pixel) {
  move_to(square_of(cell), -pixel);
  pan(0);
}

void ViewAxis::resize(int window) {
  const int gained = window / 2 - window_ / 2;
  window_ = window;
  pan(-gained);
}

void ViewAxis::set_zoom(Zoom zoom, std::int64_t fixed) {
  const std::int64_t pixel = std::clamp<std::int64_t>(pixel_of(fixed), -window_, 2 * std::int64_t{window_});
  zoom_ = zoom;
  place(fixed, pixel);
}

void ViewAxis::centre_on(std::int64_t first, std::int64_t last) {
  const std::int64_t squares = std::min(square_of(last) - square_of(first), kSquaresOutOfSight) + 1;
  const std::int64_t middle = square_of(first) + (square_of(last) - square_of(first)) / 2;
  move_to(middle, (squares % 2 == 0 ? zoom_.pixels : zoom_.pixels / 2) - window_ / 2);
  pan(0);
}

void ViewAxis::bring_into_view(std::int64_t cell) {
  if (pixel_of(cell) + zoom_.pixels > window_) place(cell, window_ - zoom_.pixels - grain_ + 1);
  if (pixel_of(cell) < 0) place(cell, 0);
}

void ViewAxis::follow(std::int64_t first, std::int64_t last) {
  const bool outside = pixel_of(first) < 0 || pixel_of(last) + zoom_.pixels > window_;
  if (outside && square_of(last) < square_of(first) + window_ / zoom_.pixels) centre_on(first, last);
}

Viewport::Viewport(const Box& space, int columns, int rows)
    : space_(space),
      across_(space.corner.column, space.last().column, 1),
      down_(space.corner.row, space.last().row, 2) {
  resize(columns, rows);
}

std::optional<Position> Viewport::cell_at(int column, int row) const {
  if (column < 0 || column >= columns_ || row < 0 || row >= rows_) return std::nullopt;
  if (!across_.square_at(column) || !down_.square_at(2 * row)) return std::nullopt;
  return Position{down_.cell_near(2 * row), across_.cell_near(column), plane_};
}

Position Viewport::middle() const { return {down_.cell_near(rows_), across_.cell_near(columns_ / 2), plane_}; }

bool Viewport::shows(Position at) const {
  return at.plane == plane_ && across_.shows(at.column) && down_.shows(at.row);
}

Rectangle Viewport::pixels_of(Position at) const {
  return {static_cast<int>(across_.pixel_of(at.column)), static_cast<int>(down_.pixel_of(at.row)), zoom_.pixels,
          zoom_.pixels};
}

Zoom Viewport::zoom_to_fit(Shape area) const {
  const std::int64_t pixels = std::min(columns_ / area.columns, 2 * rows_ / area.rows);
  if (pixels >= 2) return {static_cast<int>(std::min<std::int64_t>(pixels / 2 * 2, kMostPixelsPerCell)), 1};
  const std::int64_t cells = std::max((area.columns - 1) / columns_, (area.rows - 1) / (2 * rows_)) + 1;
  if (has_edges()) return {1, cells};
  return {1, static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(std::min(cells, kMostCellsPerPixel))))};
}

void Viewport::resize(int columns, int rows) {
  columns_ = columns;
  rows_ = rows;
  across_.resize(columns);
  down_.resize(2 * rows);
  if (showing_all_) show_all();
}

void Viewport::show_all() { set_zoom(zoom_to_fit(space_.shape), {}); }

void Viewport::set_zoom(Zoom zoom, Position fixed) {
  zoom_ = zoom;
  showing_all_ = has_edges() && zoom == zoom_to_fit(space_.shape);
  across_.set_zoom(zoom, fixed.column);
  down_.set_zoom(zoom, fixed.row);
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
    set_zoom({1, std::min(2 * zoom_.cells, zoom_to_fit(space_.shape).cells)}, fixed);
  }
}

void Viewport::pan(int columns, int rows) {
  across_.pan(columns);
  down_.pan(2 * std::int64_t{rows});
}

void Viewport::centre_on(const Box& cells) {
  across_.centre_on(cells.corner.column, cells.last().column);
  down_.centre_on(cells.corner.row, cells.last().row);
}

void Viewport::bring_into_view(Position at) {
  plane_ = at.plane;
  across_.bring_into_view(at.column);
  down_.bring_into_view(at.row);
}

void Viewport::follow(const Box& cells) {
  const Position last = cells.last();
  if (plane_ < cells.corner.plane || plane_ > last.plane) plane_ = std::midpoint(cells.corner.plane, last.plane);
  across_.follow(cells.corner.column, last.column);
  down_.follow(cells.corner.row, last.row);
}

}  // namespace vida
