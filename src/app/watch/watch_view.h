// Where the user is looking: the screen's layout, the view of the plane and of the cube, and the cursor.
#pragma once

#include <cstdint>
#include <optional>

#include "app/console.h"
#include "app/watch/frame.h"
#include "vida/picture.h"

namespace vida {

/// In characters. What is not shown has no width or no height.
struct WatchLayout {
  Rectangle figures_line;
  Rectangle plane;
  Rectangle cube;
  Rectangle panel;
  Rectangle why;
  Rectangle population_line;
  Rectangle message_line;
  Rectangle keys_line;
};

struct CubeView {
  Camera camera;
  Cut cut = Cut::none;
  bool spinning = true;
  int zoom = 0;   ///< Each step makes it larger by half of the size that fits.
  int pan_x = 0;  ///< In characters.
  int pan_y = 0;

  friend bool operator==(const CubeView& a, const CubeView& b) {
    return a.camera.azimuth == b.camera.azimuth && a.camera.elevation == b.camera.elevation && a.cut == b.cut &&
           a.zoom == b.zoom && a.pan_x == b.pan_x && a.pan_y == b.pan_y;
  }
};

class WatchView {
 public:
  /// Opens on the view that was asked for, or else on one that suits the board, close enough to see its cells.
  WatchView(const Game& game, const PictureOptions& picture, bool view_given, TerminalSize size, bool blocks);

  TerminalSize size() const { return size_; }
  const WatchLayout& layout() const { return layout_; }
  /// The plane, the cube or both.
  View kind() const { return kind_; }
  const Viewport& viewport() const { return viewport_; }
  const CubeView& cube() const { return cube_; }
  PlaneStyle style() const { return style_; }
  Position cursor() const { return cursor_; }
  bool cursor_shown() const { return cursor_shown_ && kind_ != View::cube && viewport_.shows(cursor_); }
  /// The whole image of the cube, in pixels, placed on the pixels of its part of the screen.
  Rectangle cube_image() const;
  FrameRequest frame_request() const;
  /// The cell under a character of the screen.
  std::optional<Position> cell_at(int column, int row) const;

  void resize(TerminalSize size);
  void next_view();
  void toggle_panel();
  void toggle_why();
  void toggle_changes() { style_.changes = !style_.changes; }
  void toggle_sites() { style_.sites = !style_.sites; }

  /// Brings back the cursor, and the plane, if either was out of sight. Returns whether both were in sight.
  bool reveal_cursor();
  void hide_cursor() { cursor_shown_ = false; }
  void put_cursor(Position at);
  /// Wraps at the edges, if there are any, and the view follows.
  void move_cursor(Position by);
  void zoom_to_draw();

  /// Keeps the cells in the plane's view until the user chooses where to look, and zooms to hold them until the user
  /// chooses a zoom.
  void follow(const std::optional<Box>& cells);
  void start_following() { following_ = true; }
  /// Whether the user has chosen a part of the board that none of the cells are in.
  bool looks_away_from(const Box& cells) const;

  // These three act on the cube when it is shown alone, and else on the plane.
  void zoom(bool closer);
  void pan(int columns, int rows);
  void show_all();

  void turn_cube(double around, double above);
  void toggle_spin() { cube_.spinning = !cube_.spinning; }
  void next_cut();

 private:
  int plane_share(int columns) const;
  void lay_out();
  void look_at_cells(const Game& game);
  Zoom zoom_for(const Box& cells, int spare_eighths) const;

  Shape shape_;
  Box space_;
  TerminalSize size_;
  View kind_ = View::plane;
  bool panel_ = false;
  bool why_ = false;
  WatchLayout layout_;
  Viewport viewport_;
  CubeView cube_;
  PlaneStyle style_;
  Position cursor_;
  bool cursor_shown_ = false;
  bool following_ = true;
  bool fitting_ = false;  // The zoom follows the cells too.
  bool fit_due_ = false;
};

}  // namespace vida
