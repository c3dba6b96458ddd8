// Which part of a plane a screen shows, and how large.
#pragma once

#include <cstdint>
#include <optional>

#include "render/image.h"
#include "vida/board.h"

namespace vida {

constexpr std::int64_t floor_quotient(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// Along each side, `pixels` pixels show `cells` cells. One of the two is 1, and `pixels` is 1 or even.
struct Zoom {
  int pixels = 1;
  std::int64_t cells = 1;

  /// Whether no two cells share a character, so that the mouse can tell them apart.
  constexpr bool close() const { return pixels >= 2; }

  friend constexpr bool operator==(const Zoom&, const Zoom&) = default;
};

/// A cell as one row of two characters.
constexpr Zoom kDrawingZoom{2, 1};

/// The rows or the columns of a window on a board. The cells lie in squares of the zoom's size, counted from cell 0.
/// The window's place is a square and a few pixels, since the pixels from cell 0 could be more than 64 bits count.
class ViewAxis {
 public:
  /// The board's cells go from `low` to `high`. The window moves by `grain` pixels at a time.
  ViewAxis(std::int64_t low, std::int64_t high, int grain) : low_(low), high_(high), grain_(grain) {}

  /// The window's pixel where a cell's square starts. Far outside the window, only its sign is true.
  std::int64_t pixel_of(std::int64_t cell) const;
  /// The first cell of the square at a pixel of the window, if that is on the board.
  std::optional<std::int64_t> square_at(int pixel) const;
  /// The cell in the middle of that square, or the nearest on the board.
  std::int64_t cell_near(int pixel) const;
  /// The first and the last cell of the squares that the window shows.
  std::int64_t first_shown() const;
  std::int64_t last_shown() const;
  bool shows(std::int64_t cell) const { return pixel_of(cell) > -zoom_.pixels && pixel_of(cell) < window_; }

  /// Puts a cell at a pixel, as far as the board's edges allow. A board smaller than the window is centred in it.
  void place(std::int64_t cell, std::int64_t pixel);
  void pan(std::int64_t pixels);
  void resize(int window);
  void set_zoom(Zoom zoom, std::int64_t fixed);
  void centre_on(std::int64_t first, std::int64_t last);
  void bring_into_view(std::int64_t cell);
  /// Centres on cells that have left the window and fit in it.
  void follow(std::int64_t first, std::int64_t last);

  friend bool operator==(const ViewAxis&, const ViewAxis&) = default;

 private:
  std::int64_t square_of(std::int64_t cell) const;
  std::int64_t square_number_at(int pixel) const;
  void move_to(std::int64_t square, std::int64_t pixels);

  std::int64_t low_;
  std::int64_t high_;
  int grain_;
  int window_ = 0;
  Zoom zoom_;
  std::int64_t square_ = 0;  // At the window's first pixel,
  int hidden_pixels_ = 0;    // which is so far into it.
};

/// A window on one plane of a board. A character is one pixel wide and two high.
class Viewport {
 public:
  /// `space` is where cells can be. It shows the whole of the first plane, and goes on doing so at any size until it
  /// is zoomed; without edges it starts at 1:1.
  Viewport(const Box& space, int columns, int rows);

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  Zoom zoom() const { return zoom_; }
  std::int64_t plane() const { return plane_; }
  const ViewAxis& across() const { return across_; }
  const ViewAxis& down() const { return down_; }
  bool has_edges() const { return space_.corner == Position{}; }

  /// The cell under a character, or one of them. Nothing outside the window or the board.
  std::optional<Position> cell_at(int column, int row) const;
  Position middle() const;
  bool shows(Position at) const;
  /// The window's pixels for a cell that it shows.
  Rectangle pixels_of(Position at) const;

  /// The closest zoom at which so many rows and columns fit. Without edges its cells are a power of two.
  Zoom zoom_to_fit(Shape area) const;

  void resize(int columns, int rows);
  void set_plane(std::int64_t plane) { plane_ = plane; }
  /// Only for a board with edges.
  void show_all();
  /// These keep a cell in its place in the window as far as they can.
  void set_zoom(Zoom zoom, Position fixed);
  void zoom_in(Position fixed);
  void zoom_out(Position fixed);
  /// By characters, to the right and down.
  void pan(int columns, int rows);
  void centre_on(const Box& cells);
  /// Pans as little as it takes.
  void bring_into_view(Position at);
  /// Along each axis, centres on a box of cells that has left the window and fits in it. Goes to its middle plane if it
  /// has left this one.
  void follow(const Box& cells);

  friend bool operator==(const Viewport&, const Viewport&) = default;

 private:
  Box space_;
  int columns_ = 0;
  int rows_ = 0;
  ViewAxis across_;
  ViewAxis down_;
  Zoom zoom_;
  std::int64_t plane_ = 0;
  bool showing_all_ = has_edges();
};

}  // namespace vida
