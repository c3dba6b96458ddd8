#include "formats/saved/saved_game.h"

#include "engine/access.h"
#include "formats/saved/saved_chunks.h"
#include "formats/saved/saved_head.h"
#include "formats/saved/saved_rows.h"
#include "formats/shared_failure.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

bool holds_no_cell(const Row& row) {
  return std::all_of(row.alive.begin(), row.alive.end(), [](std::uint64_t word) { return word == 0; }) &&
         std::all_of(row.ages.begin(), row.ages.end(), [](std::uint8_t age) { return age == 0; });
}

}  // namespace

struct SavedGame::Contents {
  explicit Contents(const Source& source) : file(source), head(read_saved_head(file)), rows(head.scenario) {
    if (file.chunks() != head.chunks + rows.chunks()) file.refuse_damaged(tr("a part is missing"));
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

  void load_chunk(std::size_t chunk, Game& game) const {
    const RowSpan held = rows.rows_of_chunk(chunk);
    const RowSpan own = held.overlap(rows.rows_of_slab(own_slab(game)));
    if (own.empty()) return;
    const std::string content = file.read(head.chunks + chunk, rows.most_chunk_bytes());
    const std::int64_t rows_per_plane = head.scenario.shape.rows;
    std::string_view rest = content;
    Row row;
    for (std::int64_t number = held.first; number < held.end; ++number) {
      if (!rows.decode(rest, row)) file.refuse_damaged(tr("its board is wrong"));
      // Leaving empty rows alone leaves the memory of a sparse board untouched.
      if (number < own.first || number >= own.end || holds_no_cell(row)) continue;
      give_to_engine([&] {
        game.write_part({number % rows_per_plane, 0, number / rows_per_plane}, head.scenario.shape.columns, row);
      });
    }
    if (!rest.empty()) file.refuse_damaged(tr("its board is wrong"));
  }

  ChunkReader file;
  SavedHead head;
  SavedRows rows;
};

SavedGame::SavedGame(const Source& source) : contents_(std::make_unique<const Contents>(source)) {}

SavedGame::~SavedGame() = default;

const Scenario& SavedGame::scenario() const { return contents_->head.scenario; }

const Figures& SavedGame::figures() const { return contents_->head.figures; }

bool SavedGame::holds_start() const { return scenario().start.pattern || scenario().start.pattern_name.empty(); }

Game SavedGame::load(const GameOptions& options, Peers* peers) const { return load(options, figures(), peers); }

Game SavedGame::load_as_turn_zero(const GameOptions& options) const {
  Figures at_start;
  at_start.alive = figures().alive;
  return load(options, at_start, nullptr);
}

Game SavedGame::load(const GameOptions& options, const Figures& figures, Peers* peers) const {
  Game game = blank_game(scenario(), options, peers);
  SharedFailure failure(peers);
  failure.attempt([&] {
    for (std::size_t chunk = 0; chunk < contents_->rows.chunks(); ++chunk) contents_->load_chunk(chunk, game);
  });
  failure.settle();
  contents_->give_to_engine([&] { resume(game, figures); });
  return game;
}

}  // namespace vida
