#include "formats/saved/saved_game.h"

#include <algorithm>

#include "engine/access.h"
#include "formats/saved/saved_chunks.h"
#include "formats/saved/saved_head.h"
#include "formats/saved/saved_rows.h"
#include "formats/saved/saved_runs.h"
#include "formats/saved/saved_tree.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

bool holds_no_cell(const Row& row) {
  return std::all_of(row.alive.begin(), row.alive.end(), [](std::uint64_t word) { return word == 0; }) &&
         std::all_of(row.ages.begin(), row.ages.end(), [](std::uint8_t age) { return age == 0; });
}

/// A small file may hold more cells than any stepper but HashLife could, so it is checked as a game's start would be.
void write_tree(const std::shared_ptr<const Tree>& tree, const GameOptions& options, Game& game) {
  if (tree->box().empty()) return;
  Scenario from_tree = game.scenario();
  from_tree.start = {};
  from_tree.start.inert = game.scenario().start.inert;
  from_tree.start.pattern = tree;
  check_playable(from_tree, options);
  game.write(*tree, tree->box().corner);
}

}  // namespace

struct SavedGame::Contents {
  explicit Contents(const Source& source) : file(source), head(read_saved_head(file)) {
    const bool whole = board_form(head.scenario) == BoardForm::rows
                           ? file.chunks() == head.chunks + SavedRows(head.scenario).chunks()
                           : file.chunks() > head.chunks;
    if (!whole) file.refuse_damaged(tr("a part is missing"));
  }

  /// What the engine refuses in a file that passed its checksums is damage all the same.
  template <class Work>
  void give_to_engine(const Work& work) const {
    try {
      work();
    } catch (const InputError& error) {
      file.refuse_damaged(error.what());
    }
  }

  void write_rows(const SavedRows& rows, std::size_t chunk, Game& game) const {
    const RowSpan held = rows.rows_of_chunk(chunk);
    const RowSpan own = rows.own_rows(game, chunk);
    if (own.empty()) return;
    const std::string content = file.read(head.chunks + chunk, rows.most_chunk_bytes());
    const Shape shape = head.scenario.shape;
    std::string_view rest = content;
    Row row;
    for (std::int64_t number = held.first; number < held.end; ++number) {
      if (!rows.decode(rest, row)) file.refuse_damaged(tr("its board is wrong"));
      // Leaving empty rows alone leaves the memory of a sparse board untouched.
      if (number < own.first || number >= own.end || holds_no_cell(row)) continue;
      give_to_engine([&] { game.write_part({number % shape.rows, 0, number / shape.rows}, shape.columns, row); });
    }
    if (!rest.empty()) file.refuse_damaged(tr("its board is wrong"));
  }

  void resume(Game& game, const Figures& figures) const {
    give_to_engine([&] { vida::resume(game, figures); });
  }

  ChunkReader file;
  SavedHead head;
};

SavedGame::SavedGame(const Source& source) : contents_(std::make_unique<const Contents>(source)) {}

SavedGame::~SavedGame() = default;

const Scenario& SavedGame::scenario() const { return contents_->head.scenario; }

const Figures& SavedGame::figures() const { return contents_->head.figures; }

bool SavedGame::holds_start() const { return scenario().start.pattern || scenario().start.pattern_name.empty(); }

Game SavedGame::load(const GameOptions& options) const {
  Game game = filled_game(options);
  resume(game);
  return game;
}

Game SavedGame::load_as_turn_zero(const GameOptions& options) const {
  Game game = filled_game(options);
  Figures at_start;
  at_start.alive = figures().alive;
  contents_->resume(game, at_start);
  return game;
}

void SavedGame::write_rows(Game& game) const {
  const SavedRows rows(scenario());
  for (std::size_t chunk = 0; chunk < rows.chunks(); ++chunk) contents_->write_rows(rows, chunk, game);
}

Game SavedGame::filled_game(const GameOptions& options) const {
  Game game = blank_game(scenario(), options);
  const BoardForm form = board_form(scenario());
  if (form == BoardForm::rows) {
    write_rows(game);
    return game;
  }
  const ChunkReader& file = contents_->file;
  ChunkStream in(file, contents_->head.chunks);
  if (form == BoardForm::tree) {
    write_tree(std::make_shared<const Tree>(decode_tree(in, scenario().shape)), options, game);
  } else {
    decode_runs(in, game);
  }
  if (!in.ends_a_chunk() || in.next_chunk() != file.chunks()) file.refuse_damaged(tr("its board is wrong"));
  return game;
}

void SavedGame::resume(Game& game) const { contents_->resume(game, figures()); }

}  // namespace vida
