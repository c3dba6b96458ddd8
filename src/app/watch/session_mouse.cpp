#include <algorithm>
#include <cmath>
#include <utility>

#include "app/watch/session.h"
#include "model/geometry.h"

namespace vida {
namespace {

constexpr double kDragDegreesPerPixel = 3;

/// The cells after `from` on a straight line to `to`, since a quick drag is reported in leaps.
std::vector<Position> cells_along_drag(Position from, Position to) {
  const Position span = to - from;
  const std::int64_t steps = std::max(std::abs(span.row), std::abs(span.column));
  std::vector<Position> cells;
  for (std::int64_t step = 1; step <= steps; ++step) {
    const auto part = [&](std::int64_t whole) {
      return std::llround(static_cast<double>(whole * step) / static_cast<double>(steps));
    };
    cells.push_back({from.row + part(span.row), from.column + part(span.column), to.plane});
  }
  return cells;
}

bool is_under_mouse(Rectangle area, const Keystroke& action) {
  return action.column >= area.x && action.column < area.x + area.width && action.row >= area.y &&
         action.row < area.y + area.height;
}

}  // namespace

void WatchSession::on_mouse(const Keystroke& action) {
  if (action.key == Key::motion && action.button != Button::none && drag_) return on_drag(action);
  const std::optional<Drag> ended = std::exchange(drag_, std::nullopt);
  const std::optional<Position> cell = view_.cell_at(action.column, action.row);
  if (cell && (!pen_ || action.key != Key::motion)) view_.put_cursor(*cell);

  if (action.key == Key::press) {
    on_press(action);
  } else if (action.key == Key::wheel_up || action.key == Key::wheel_down) {
    view_.zoom(action.key == Key::wheel_up);
  } else if (action.key == Key::release && cell && ended && !ended->moved && ended->last.button == Button::left) {
    view_.zoom_to_draw();
  }
}

void WatchSession::on_press(const Keystroke& action) {
  const bool pans = action.button == Button::middle || action.modified;
  if (is_under_mouse(view_.layout().cube, action)) {
    drag_ = {pans && view_.kind() == View::cube ? Drag::Kind::pan : Drag::Kind::turn, action, false, nullptr};
  } else if (!is_under_mouse(view_.layout().plane, action)) {
    return;
  } else if (pans || !view_.viewport().zoom().close()) {
    drag_ = {Drag::Kind::pan, action, false, nullptr};
  } else if (const std::optional<Position> cell = view_.cell_at(action.column, action.row)) {
    const std::optional<bool> draws = action.button == Button::right ? std::optional(false) : std::nullopt;
    drag_ = {Drag::Kind::draw, action, false, new_stroke(draws)};
    draw(drag_->stroke, {*cell});
  }
}

void WatchSession::on_drag(const Keystroke& action) {
  const Keystroke last = std::exchange(drag_->last, action);
  const int right = action.column - last.column;
  const int down = action.row - last.row;
  drag_->moved = drag_->moved || right != 0 || down != 0;
  if (drag_->kind == Drag::Kind::pan) return view_.pan(-right, -down);
  if (drag_->kind == Drag::Kind::turn) {
    return view_.turn_cube(-right * kDragDegreesPerPixel, 2 * down * kDragDegreesPerPixel);
  }
  const std::optional<Position> from = view_.cell_at(last.column, last.row);
  const std::optional<Position> to = view_.cell_at(action.column, action.row);
  if (!to || to == from || !view_.viewport().zoom().close()) return;
  view_.put_cursor(*to);
  draw(drag_->stroke, from ? cells_along_drag(*from, *to) : std::vector{*to});
}

}  // namespace vida
