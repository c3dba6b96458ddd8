// Which part of a plane a screen shows, and how large.
#pragma once

#include <cstdint>
#include <optional>

#include "render/image.h"
#include "vida/board.h"

namespace vida {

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

/// A window on the picture of a whole plane. A character is one pixel wide and two high. The window stays on the
/// picture, and a picture smaller than the window is centred in it.
class Viewport {
 public:
  /// Shows the whole of the first plane, and goes on doing so at any size until it is zoomed.
  Viewport(Shape board, int columns, int rows);

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  Zoom zoom() const { return zoom_; }
  std::int64_t plane() const { return plane_; }
  /// The picture's pixel at the window's top left corner; negative where the picture is centred.
  std::int64_t left() const { return left_; }
  std::int64_t top() const { return top_; }
  /// The pixels that so many cells take.
  std::int64_t pixels_for(std::int64_t cells) const;

  /// The cell under a character, or one of them. Nothing outside the window or the board.
  std::optional<Position> cell_at(int column, int row) const;
  Position middle() const;
  bool shows(Position at) const;
  /// The window's pixels for a cell that it shows.
  Rectangle pixels_of(Position at) const;

  /// The closest zoom at which so many rows and columns fit.
  Zoom zoom_to_fit(Shape area) const;

  void resize(int columns, int rows);
  void set_plane(std::int64_t plane) { plane_ = plane; }
  void show_all();
  /// These keep a cell in its place in the window as far as they can.
  void set_zoom(Zoom zoom, Position fixed);
  void zoom_in(Position fixed);
  void zoom_out(Position fixed);
  /// By characters, to the right and down.
  void pan(int columns, int rows);
  void centre_on(Position at);
  /// Pans as little as it takes.
  void bring_into_view(Position at);
  /// Along each axis, centres on a box of cells that has left the window and fits in it. Goes to its middle plane if it
  /// has left this one.
  void follow(Position first, Position last);

  friend bool operator==(const Viewport&, const Viewport&) = default;

 private:
  std::int64_t first_pixel(std::int64_t cell) const { return cell * zoom_.pixels / zoom_.cells; }
  std::int64_t cell_of(std::int64_t pixel, std::int64_t side) const;
  void place(std::int64_t left, std::int64_t top);

  Shape board_;
  int columns_;
  int rows_;
  Zoom zoom_;
  std::int64_t plane_ = 0;
  std::int64_t left_ = 0;
  std::int64_t top_ = 0;
  bool showing_all_ = true;
};

}  // namespace vida
