#include "app/watch/stage.h"

#include <algorithm>
#include <cmath>

#include "engine/access.h"
#include "model/geometry.h"

namespace vida {
namespace {

constexpr int kPanelColumns = 34;
constexpr int kColumnsToOpenPanel = 140;
constexpr int kColumnsToOpenBoth = 60;
constexpr std::uint64_t kCellsToOpenBoth = 1 << 18;
constexpr int kClosestCubeZoom = 4;
constexpr int kMostVoxelsPerSide = 128;

}  // namespace

Stage::Stage(const Game& game, const PictureOptions& picture, bool view_given, TerminalSize size, bool blocks)
    : shape_(game.scenario().shape),
      size_(size),
      panel_(size.columns >= kColumnsToOpenPanel),
      viewport_(shape_, 1, 1),
      cube_{picture.camera, picture.cut},
      style_{blocks, true} {
  if (view_given) {
    view_ = picture.view == View::planes ? View::plane : picture.view;
  } else if (!shape_.flat() && blocks && size.columns >= kColumnsToOpenBoth && shape_.cells() <= kCellsToOpenBoth) {
    view_ = View::both;
  }
  lay_out();
  look_at_cells(game);
  following_ = !view_given || picture.view != View::plane;
  if (!following_) cursor_.plane = picture.plane;
  viewport_.set_plane(cursor_.plane);
}

void Stage::look_at_cells(const Game& game) {
  cursor_ = viewport_.middle();
  const std::optional<Box> bounds = game.bounds();
  if (!bounds) {
    cursor_shown_ = true;
    zoom_to_draw();
  } else {
    const Position span = bounds->last() - bounds->corner + Position{1, 1, 1};
    cursor_ = bounds->corner + Position{span.row / 2, span.column / 2, span.plane < shape_.planes ? span.plane / 2 : 0};
    // A pattern needs some room to move in.
    const Zoom closer = viewport_.zoom_to_fit(
        {std::min(span.row * 3 / 2 + 1, shape_.rows), std::min(span.column * 3 / 2 + 1, shape_.columns), 1});
    if (viewport_.zoom().cells > 1) viewport_.set_zoom({1, closer.cells}, cursor_);
  }
  viewport_.centre_on(cursor_);
}

/// Half, or up to two thirds if that lets a whole row be shown close enough to draw on.
int Stage::plane_share(int columns) const {
  const std::int64_t wanted = kDrawingZoom.pixels * shape_.columns + 2;
  return wanted > columns / 2 && wanted <= columns * 2 / 3 ? static_cast<int>(wanted) : columns / 2;
}

void Stage::lay_out() {
  // On a very low screen, the lines under the board give way one by one.
  int bottom = size_.rows;
  const auto line_if = [&](int rows_needed) {
    return size_.rows >= rows_needed ? Rectangle{0, --bottom, size_.columns, 1} : Rectangle{};
  };
  layout_.figures_line = {0, 0, size_.columns, 1};
  layout_.keys_line = line_if(8);
  layout_.message_line = line_if(4);
  layout_.population_line = line_if(12);

  const int rows = std::max(bottom - 1, 1);
  const int columns = std::max(size_.columns - (panel_ ? kPanelColumns : 0), 2);
  const int cube_columns = view_ == View::cube ? columns : view_ == View::both ? columns - plane_share(columns) : 0;
  layout_.plane = {0, 1, columns - cube_columns, rows};
  layout_.cube = {columns - cube_columns, 1, cube_columns, rows};
  layout_.panel = {columns, 1, panel_ ? kPanelColumns : 0, rows};
  viewport_.resize(view_ == View::cube ? columns : layout_.plane.width, rows);
}

Rectangle Stage::cube_image() const {
  const int zoom = view_ == View::cube ? cube_.zoom : 0;
  const int width = layout_.cube.width * (2 + zoom) / 2;
  const int rows = layout_.cube.height * (2 + zoom) / 2;
  const int spare_x = width - layout_.cube.width;
  const int spare_y = rows - layout_.cube.height;
  return {-std::clamp(spare_x / 2 + cube_.pan_x, 0, spare_x), -2 * std::clamp(spare_y / 2 + cube_.pan_y, 0, spare_y),
          width, 2 * rows};
}

Sight Stage::sight() const {
  Sight sight;
  if (view_ != View::cube) sight.plane = {viewport_, style_};
  if (view_ != View::plane) {
    sight.cube = {cube_.cut, std::min({cube_image().width, cube_image().height, kMostVoxelsPerSide})};
  }
  return sight;
}

std::optional<Position> Stage::cell_at(int column, int row) const {
  if (view_ == View::cube) return std::nullopt;
  return viewport_.cell_at(column - layout_.plane.x, row - layout_.plane.y);
}

void Stage::resize(TerminalSize size) {
  const bool follow = cursor_shown();
  size_ = size;
  lay_out();
  if (follow) viewport_.bring_into_view(cursor_);
}

void Stage::next_view() {
  view_ = view_ == View::cube ? View::plane : view_ == View::both || shape_.flat() ? View::cube : View::both;
  lay_out();
}

void Stage::toggle_panel() {
  panel_ = !panel_;
  resize(size_);
}

bool Stage::reveal_cursor() {
  if (cursor_shown()) return true;
  if (view_ == View::cube) next_view();
  put_cursor(viewport_.shows(cursor_) ? cursor_ : viewport_.middle());
  return false;
}

void Stage::put_cursor(Position at) {
  cursor_ = at;
  cursor_shown_ = true;
}

void Stage::move_cursor(Position by) {
  const Viewport before = viewport_;
  cursor_ = wrap(cursor_ + by, shape_);
  viewport_.set_plane(cursor_.plane);
  if (by.plane == 0) viewport_.bring_into_view(cursor_);
  if (viewport_ != before) following_ = false;
  if (view_ == View::cube) next_view();
}

void Stage::zoom_to_draw() {
  if (viewport_.zoom().close()) return;
  viewport_.set_zoom(kDrawingZoom, cursor_);
  following_ = false;
}

void Stage::follow(const std::optional<Box>& cells) {
  if (!following_ || !cells) return;
  viewport_.follow(cells->corner, cells->last());
  cursor_.plane = viewport_.plane();
}

bool Stage::looks_away_from(const Box& cells) const {
  const Position middle = viewport_.middle();
  const Position nearest{std::clamp(middle.row, cells.corner.row, cells.last().row),
                         std::clamp(middle.column, cells.corner.column, cells.last().column),
                         std::clamp(middle.plane, cells.corner.plane, cells.last().plane)};
  return !following_ && view_ == View::plane && !viewport_.shows(nearest);
}

void Stage::zoom(bool closer) {
  const Position fixed = cursor_shown() ? cursor_ : viewport_.middle();
  if (view_ == View::cube) {
    cube_.zoom = std::clamp(cube_.zoom + (closer ? 1 : -1), 0, kClosestCubeZoom);
  } else if (closer) {
    viewport_.zoom_in(fixed);
    if (cursor_shown()) following_ = false;
  } else {
    viewport_.zoom_out(fixed);
  }
}

void Stage::pan(int columns, int rows) {
  if (view_ != View::cube) {
    viewport_.pan(columns, rows);
    following_ = false;
    return;
  }
  const int reach_x = layout_.cube.width * cube_.zoom / 4;
  const int reach_y = layout_.cube.height * cube_.zoom / 4;
  cube_.pan_x = std::clamp(cube_.pan_x + columns, -reach_x, reach_x);
  cube_.pan_y = std::clamp(cube_.pan_y + rows, -reach_y, reach_y);
}

void Stage::show_all() {
  if (view_ == View::cube) {
    cube_.zoom = cube_.pan_x = cube_.pan_y = 0;
  } else {
    viewport_.show_all();
  }
}

void Stage::turn_cube(double around, double above) {
  cube_.camera.azimuth = std::remainder(cube_.camera.azimuth + around, 360);
  cube_.camera.elevation = std::clamp(cube_.camera.elevation + above, -90.0, 90.0);
}

void Stage::next_cut() {
  cube_.cut = cube_.cut == Cut::half ? Cut::none : static_cast<Cut>(static_cast<int>(cube_.cut) + 1);
}

}  // namespace vida
