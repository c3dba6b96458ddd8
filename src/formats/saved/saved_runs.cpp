#include "formats/saved/saved_runs.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "text/translate.h"
#include "vida/cells.h"

namespace vida {
namespace {

/// So that a run takes no more memory on the board than a few words, whatever a file claims.
constexpr std::int64_t kLongestSavedRun = 255;
constexpr std::size_t kRunsWrittenAtOnce = 1 << 16;

/// Where the next run is counted from: the end of this one, or its start for a run in another row.
struct RunCursor {
  Position end;
  Position start;
  std::int64_t first_row = 0;  // Of the plane.

  std::int64_t row_origin(std::int64_t plane) const { return plane == end.plane ? end.row : first_row; }
  std::int64_t column_origin(std::int64_t plane, std::int64_t row) const {
    return plane == end.plane && row == end.row ? end.column : start.column;
  }
  void pass(Position at, std::int64_t length) {
    if (at.plane != end.plane) first_row = at.row;
    if (at.plane != end.plane || at.row != end.row) start = at;
    end = at + Position{0, length, 0};
  }
};

/// A step between two positions may not fit a signed number, so it wraps. Its sign goes in the lowest bit.
void put_step(ChunkCutter& out, std::int64_t from, std::int64_t to) {
  const std::uint64_t step = static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
  out.add_varying(step << 1 ^ (0 - (step >> 63)));
}

std::int64_t take_step(ChunkStream& in, std::int64_t from) {
  const std::uint64_t step = in.varying();
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(from) + (step >> 1 ^ (0 - (step & 1))));
}

}  // namespace

void encode_runs(const Game& game, ChunkCutter& out) {
  const Scenario& scenario = game.scenario();
  RunCursor cursor;
  game.for_each_run(scenario.space(), [&](const Pattern::Run& run) {
    for (std::int64_t done = 0; done < run.length; done += kLongestSavedRun) {
      const Position at = run.at + Position{0, done, 0};
      const std::int64_t length = std::min(run.length - done, kLongestSavedRun);
      out.add_byte(static_cast<std::uint8_t>(length));
      put_step(out, cursor.end.plane, at.plane);
      put_step(out, cursor.row_origin(at.plane), at.row);
      put_step(out, cursor.column_origin(at.plane, at.row), at.column);
      if (scenario.rule.states > 2) out.add_byte(run.age);
      if (scenario.has_genes() && run.age == 0) {
        for (const std::uint8_t gene : run.genes.value_or(Genes{})) out.add_byte(gene);
      }
      cursor.pass(at, length);
    }
  });
  out.add_byte(0);
}

void decode_runs(ChunkStream& in, Game& game) {
  const Scenario& scenario = game.scenario();
  const Box space = scenario.space();
  const auto on_board = [&space](Position at) { return !Box{at, {1, 1, 1}}.overlap(space).empty(); };
  std::vector<Pattern::Run> runs;
  const auto write_runs = [&] {
    const Cells cells(std::exchange(runs, {}));
    if (!cells.empty()) game.write(cells, cells.box().corner);
  };
  RunCursor cursor;
  for (Pattern::Run run; (run.length = in.byte()) != 0; run = {}) {
    run.at.plane = take_step(in, cursor.end.plane);
    run.at.row = take_step(in, cursor.row_origin(run.at.plane));
    run.at.column = take_step(in, cursor.column_origin(run.at.plane, run.at.row));
    if (scenario.rule.states > 2) run.age = in.byte();
    if (scenario.has_genes() && run.age == 0) run.genes = Genes{in.byte(), in.byte(), in.byte()};
    if (!on_board(run.at) || !on_board(run.at + Position{0, run.length - 1, 0}) || run.age + 2 > scenario.rule.states) {
      in.file().refuse_damaged(tr("its board is wrong"));
    }
    cursor.pass(run.at, run.length);
    runs.push_back(run);
    if (runs.size() == kRunsWrittenAtOnce) write_runs();
  }
  write_runs();
}

}  // namespace vida
