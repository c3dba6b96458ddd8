#include "app/watch/watch_view.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/geometry.h"

namespace vida {
namespace {

constexpr int kPanelColumns = 34;
constexpr int kColumnsToOpenPanel = 140;
constexpr int kColumnsToOpenBoth = 60;
constexpr std::uint64_t kCellsToOpenBoth = 1 << 18;
constexpr int kClosestCubeZoom = 4;
constexpr int kMostVoxelsPerSide = 128;
constexpr int kWhyLines = 4;
/// Closer than this, a pattern soon leaves the view.
constexpr int kMostPixelsToOpen = 4;
/// A pattern needs some room to move in: half its size again.
constexpr int kRoomyEighths = 4;

double zoom_scale(Zoom zoom) { return zoom.pixels / static_cast<double>(zoom.cells); }

}  // namespace

WatchView::WatchView(const Game& game, const PictureOptions& picture, bool view_given, TerminalSize size, bool blocks)
    : shape_(game.scenario().shape),
      space_(game.scenario().space()),
      size_(size),
      panel_(size.columns >= kColumnsToOpenPanel),
      viewport_(space_, 1, 1),
      cube_{picture.camera, picture.cut},
      style_{blocks, true, picture.mark == Mark::changes} {
  if (view_given) {
    kind_ = picture.view == View::cube || picture.view == View::both ? picture.view : View::plane;
  } else if (!shape_.flat() && blocks && size.columns >= kColumnsToOpenBoth &&
             (!viewport_.has_edges() || shape_.cells() <= kCellsToOpenBoth)) {
    kind_ = View::both;
  }
  lay_out();
  look_at_cells(game);
  following_ = !view_given || picture.view != View::plane;
  if (!following_) cursor_.plane = picture.plane;
  viewport_.set_plane(cursor_.plane);
}

void WatchView::look_at_cells(const Game& game) {
  const std::optional<Box> bounds = game.bounds();
  const Box box = bounds.value_or(Box{{}, shape_});
  const bool in_every_plane = !bounds || box.shape.planes == space_.shape.planes;
  cursor_ = box.corner + Position{box.shape.rows / 2, box.shape.columns / 2, in_every_plane ? 0 : box.shape.planes / 2};
  fitting_ = bounds && (!viewport_.has_edges() || !viewport_.zoom().close());
  cursor_shown_ = !bounds;
  if (!bounds) zoom_to_draw();
  if (fitting_) viewport_.set_zoom(zoom_for(box, kRoomyEighths), cursor_);
  viewport_.centre_on(box);
}

Zoom WatchView::zoom_for(const Box& cells, int spare_eighths) const {
  const auto with_room = [&](std::int64_t side, std::int64_t most) {
    return side + std::min(side / 8 * spare_eighths + 3 * spare_eighths / 2, most - side);
  };
  const Zoom zoom = viewport_.zoom_to_fit(
      {with_room(cells.shape.rows, space_.shape.rows), with_room(cells.shape.columns, space_.shape.columns), 1});
  return {std::min(zoom.pixels, kMostPixelsToOpen), zoom.cells};
}

/// Half, or up to two thirds if that lets a whole row be shown close enough to draw on.
int WatchView::plane_share(int columns) const {
  const std::int64_t wanted = kDrawingZoom.pixels * shape_.columns + 2;
  return wanted > columns / 2 && wanted <= columns * 2 / 3 ? static_cast<int>(wanted) : columns / 2;
}

void WatchView::lay_out() {
  // On a very low screen, the lines under the board give way one by one.
  int bottom = size_.rows;
  const auto line_if = [&](int rows_needed) {
    return size_.rows >= rows_needed ? Rectangle{0, --bottom, size_.columns, 1} : Rectangle{};
  };
  layout_.figures_line = {0, 0, size_.columns, 1};
  layout_.keys_line = line_if(8);
  layout_.message_line = line_if(4);
  layout_.population_line = why_ ? Rectangle{} : line_if(12);
  const int why_lines = why_ && size_.rows >= 8 ? kWhyLines : 0;
  layout_.why = {0, bottom -= why_lines, size_.columns, why_lines};

  const int rows = std::max(bottom - 1, 1);
  const int columns = std::max(size_.columns - (panel_ ? kPanelColumns : 0), 2);
  const int cube_columns = kind_ == View::cube ? columns : kind_ == View::both ? columns - plane_share(columns) : 0;
  layout_.plane = {0, 1, columns - cube_columns, rows};
  layout_.cube = {columns - cube_columns, 1, cube_columns, rows};
  layout_.panel = {columns, 1, panel_ ? kPanelColumns : 0, rows};
  viewport_.resize(kind_ == View::cube ? columns : layout_.plane.width, rows);
}

Rectangle WatchView::cube_image() const {
  const int zoom = kind_ == View::cube ? cube_.zoom : 0;
  const int width = layout_.cube.width * (2 + zoom) / 2;
  const int rows = layout_.cube.height * (2 + zoom) / 2;
  const int spare_x = width - layout_.cube.width;
  const int spare_y = rows - layout_.cube.height;
  return {-std::clamp(spare_x / 2 + cube_.pan_x, 0, spare_x), -2 * std::clamp(spare_y / 2 + cube_.pan_y, 0, spare_y),
          width, 2 * rows};
}

FrameRequest WatchView::frame_request() const {
  FrameRequest wanted;
  wanted.why = why_;
  if (kind_ != View::cube) wanted.plane = {viewport_, style_};
  if (kind_ != View::plane) {
    wanted.cube = {cube_.cut, std::min({cube_image().width, cube_image().height, kMostVoxelsPerSide})};
  }
  return wanted;
}

std::optional<Position> WatchView::cell_at(int column, int row) const {
  if (kind_ == View::cube) return std::nullopt;
  return viewport_.cell_at(column - layout_.plane.x, row - layout_.plane.y);
}

void WatchView::resize(TerminalSize size) {
  const bool follow = cursor_shown();
  size_ = size;
  lay_out();
  if (follow) viewport_.bring_into_view(cursor_);
}

void WatchView::next_view() {
  kind_ = kind_ == View::cube ? View::plane : kind_ == View::both || shape_.flat() ? View::cube : View::both;
  lay_out();
}

void WatchView::toggle_panel() {
  panel_ = !panel_;
  resize(size_);
}

void WatchView::toggle_why() {
  why_ = !why_;
  if (why_) reveal_cursor();
  resize(size_);
}

bool WatchView::reveal_cursor() {
  if (cursor_shown()) return true;
  if (kind_ == View::cube) next_view();
  put_cursor(viewport_.shows(cursor_) ? cursor_ : viewport_.middle());
  return false;
}

void WatchView::put_cursor(Position at) {
  cursor_ = at;
  cursor_shown_ = true;
}

void WatchView::move_cursor(Position by) {
  const Viewport before = viewport_;
  if (viewport_.has_edges()) {
    cursor_ = wrap(cursor_ + by, shape_);
  } else if (space_.contains(cursor_ + by)) {
    cursor_ = cursor_ + by;
  }
  viewport_.set_plane(cursor_.plane);
  if (by.plane == 0) viewport_.bring_into_view(cursor_);
  if (viewport_ != before) following_ = false;
  if (kind_ == View::cube) next_view();
}

void WatchView::zoom_to_draw() {
  if (viewport_.zoom().close()) return;
  viewport_.set_zoom(kDrawingZoom, cursor_);
  following_ = fitting_ = false;
}

void WatchView::follow(const std::optional<Box>& cells) {
  if (!following_ || !cells) return;
  const double scale = zoom_scale(viewport_.zoom());
  const Zoom roomy = zoom_for(*cells, kRoomyEighths);
  // It zooms in only for much, or it would pump with every change of the cells.
  const bool unfit = zoom_scale(zoom_for(*cells, 1)) < scale || zoom_scale(roomy) >= 4 * scale;
  if (std::exchange(fit_due_, false) || (fitting_ && unfit)) {
    viewport_.set_zoom(roomy, viewport_.middle());
    viewport_.centre_on(*cells);
  }
  viewport_.follow(*cells);
  cursor_.plane = viewport_.plane();
}

bool WatchView::looks_away_from(const Box& cells) const {
  const Position middle = viewport_.middle();
  const Position nearest{std::clamp(middle.row, cells.corner.row, cells.last().row),
                         std::clamp(middle.column, cells.corner.column, cells.last().column),
                         std::clamp(middle.plane, cells.corner.plane, cells.last().plane)};
  return !following_ && kind_ != View::cube && !viewport_.shows(nearest);
}

void WatchView::zoom(bool closer) {
  const Position fixed = cursor_shown() ? cursor_ : viewport_.middle();
  fitting_ = fitting_ && kind_ == View::cube;
  if (kind_ == View::cube) {
    cube_.zoom = std::clamp(cube_.zoom + (closer ? 1 : -1), 0, kClosestCubeZoom);
  } else if (closer) {
    viewport_.zoom_in(fixed);
    if (cursor_shown()) following_ = false;
  } else {
    viewport_.zoom_out(fixed);
  }
}

void WatchView::pan(int columns, int rows) {
  if (kind_ != View::cube) {
    viewport_.pan(columns, rows);
    following_ = false;
    return;
  }
  const int reach_x = layout_.cube.width * cube_.zoom / 4;
  const int reach_y = layout_.cube.height * cube_.zoom / 4;
  cube_.pan_x = std::clamp(cube_.pan_x + columns, -reach_x, reach_x);
  cube_.pan_y = std::clamp(cube_.pan_y + rows, -reach_y, reach_y);
}

void WatchView::show_all() {
  if (kind_ == View::cube) {
    cube_.zoom = cube_.pan_x = cube_.pan_y = 0;
  } else if (viewport_.has_edges()) {
    viewport_.show_all();
    fitting_ = false;
  } else {
    following_ = fitting_ = fit_due_ = true;
  }
}

void WatchView::turn_cube(double around, double above) {
  cube_.camera.azimuth = std::remainder(cube_.camera.azimuth + around, 360);
  cube_.camera.elevation = std::clamp(cube_.camera.elevation + above, -90.0, 90.0);
}

void WatchView::next_cut() {
  cube_.cut = cube_.cut == Cut::half ? Cut::none : static_cast<Cut>(static_cast<int>(cube_.cut) + 1);
}

}  // namespace vida
