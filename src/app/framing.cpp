#include "app/framing.h"

#include <algorithm>
#include <array>

#include "analysis/cycle.h"
#include "engine/access.h"
#include "model/geometry.h"

namespace vida {
namespace {

// A larger board was chosen for a pattern that fills most of it, and a copy would take much memory.
constexpr std::uint64_t kMostCellsToCopy = 1 << 24;
constexpr std::uint64_t kMostTurnsAhead = 20'000;
constexpr std::uint64_t kMostUpdatesAhead = std::uint64_t{1} << 33;
constexpr std::int64_t kFlatMargin = 5;
constexpr std::int64_t kDeepMargin = 2;

struct FramedAxis {
  std::int64_t Position::*place;
  std::int64_t Shape::*side;
};
constexpr std::array<FramedAxis, 3> kFramedAxes{
    {{&Position::row, &Shape::rows}, {&Position::column, &Shape::columns}, {&Position::plane, &Shape::planes}}};

/// A box that grows around the cells that one process has seen.
class CellBox {
 public:
  /// What the scenario places by hand belongs in the picture too.
  explicit CellBox(const Game& game) : board_(game.scenario().shape) {
    for (const Position at : game.scenario().start.inert) add(at);
    for (const PinnedSite& site : game.scenario().sites.pinned) add(site.at);
    add(game);
  }

  void add(const Game& game) {
    if (const std::optional<Box> cells = game.bounds()) {
      add(cells->corner);
      add(cells->last());
    }
  }

  bool within(const BoardPart& part) const {
    return last_.row < 0 || (part.shape.contains(first_ - part.corner) && part.shape.contains(last_ - part.corner));
  }

  std::optional<BoardPart> frame(const Team& team) const {
    BoardPart part;
    for (const FramedAxis& axis : kFramedAxes) {
      const auto first = static_cast<std::int64_t>(team.least(first_.*axis.place));
      const auto last = kMaxSide - static_cast<std::int64_t>(team.least(kMaxSide - last_.*axis.place));
      if (last < first) return std::nullopt;
      const std::int64_t margin = std::max(board_.flat() ? kFlatMargin : kDeepMargin, (last - first) / 16);
      part.corner.*axis.place = std::max<std::int64_t>(first - margin, 0);
      part.shape.*axis.side = std::min(last + margin + 1, board_.*axis.side) - part.corner.*axis.place;
    }
    return part.shape == board_ ? std::nullopt : std::optional(part);
  }

 private:
  void add(Position at) {
    for (const FramedAxis& axis : kFramedAxes) {
      first_.*axis.place = std::min(first_.*axis.place, at.*axis.place);
      last_.*axis.place = std::max(last_.*axis.place, at.*axis.place);
    }
  }

  Shape board_;
  Position first_{kMaxSide, kMaxSide, kMaxSide};
  Position last_{-1, -1, -1};
};

}  // namespace

std::optional<BoardPart> frame_cells(const Game& game, const Team& team) { return CellBox(game).frame(team); }

std::optional<BoardPart> reframe_cells(const Game& game, const std::optional<BoardPart>& earlier) {
  const CellBox cells(game);
  return earlier && cells.within(*earlier) ? earlier : cells.frame(Team());
}

std::optional<BoardPart> frame_path(const Game& game, std::uint64_t last_turn, const Team& team) {
  const std::uint64_t cells = game.scenario().shape.cells();
  if (cells > kMostCellsToCopy) return std::nullopt;
  const std::uint64_t last_affordable = game.figures().turn + std::min(kMostTurnsAhead, kMostUpdatesAhead / cells);
  Game ahead = game.clone();
  std::optional<CycleFinder> cycles;
  if (last_turn > last_affordable && !why_no_cycles(game.scenario())) cycles.emplace(ahead);
  CellBox path(ahead);
  while (ahead.figures().turn < last_turn) {
    if (ahead.figures().turn == last_affordable) return std::nullopt;
    ahead.advance();
    path.add(ahead);
    if (cycles && cycles->after_turn(ahead)) break;  // From here on it goes nowhere new.
  }
  return path.frame(team);
}

}  // namespace vida
