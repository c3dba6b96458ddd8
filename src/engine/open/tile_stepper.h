// The stepper that plays space without edges turn by turn. Only the tiles near cells exist, and only those near a
// change are played, so time and memory follow the cells and not their box. A large, busy pattern moves to a
// WalledBoard, and on to a larger one as it grows, until it is edited or has spread too thinly.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/dense/turn_stepper.h"
#include "engine/open/tile_player.h"
#include "engine/open/walled_board.h"

namespace vida {

class OpenStepper final : public TurnStepper {
 public:
  OpenStepper(Scenario scenario, GameOptions options);

  /// For that many cells that may lie anywhere in a box, at most.
  static double bytes_needed(const Scenario& scenario, const GameOptions& options, Shape box, double cells);

  std::size_t tiles() const { return map_.size(); }
  bool is_walled() const { return walled_ != nullptr; }

  std::unique_ptr<Stepper> clone() const override;
  void for_each_stretch(const Box& box, const StretchVisitor& visit) const override;
  void place_random_cells() override;
  void write_run(Position first, std::int64_t length, Cell cell) override;
  void write_part(Position first, std::int64_t columns, const Row& cells) override;
  std::optional<Box> bounds() const override;
  GeneSums gene_sums() const override;

 private:
  std::span<const Tally> play(const Pass& pass) override;
  void forget_copies() override;
  void erase_cells() override;

  /// How many words the next turn will play on tiles, as a measure of its time.
  std::uint64_t awake_words() const { return (awake_count_ + edited_.size()) * map_.tile_words(); }
  void choose_board(const Pass& pass);
  void move_to_tiles();
  void erase_tiles();
  void check_room();
  void play_tiles(const Pass& pass, Tally& tally);
  template <class Work>
  void for_each_tile_run(const Pass& pass, const Work& work);
  void play_every_stage(const Pass& pass);
  void settle_marks(const Pass& pass, Tally& tally);
  /// A flat tile's part in repeats_. The kernel corrects that from the buffers, so an edit must be corrected for too.
  Changes repeats_of(TileNumber number);
  void wake_around_played();
  /// `rows` are those to wake in a flat tile and in those to its west and east.
  void wake(TileNumber from, Directions directions, Word rows);
  void wake_around_edited();
  void make_lists_room();
  void list_tiles_to_play();
  void remove_empty_tiles();
  Directions existing_around(TileNumber number) const;
  void note_edited(TileNumber number);
  template <class HasCells, class Write>
  void write_tiles(Position first, std::int64_t columns, const HasCells& has_cells, const Write& write);

  Kernels kernels_;
  TileMap map_;
  Plan plan_;
  TileKernels tile_kernels_;
  bool oscillators_sleep_;
  Repeats repeats_;
  Changes repeats_before_edits_;         // Of the edited tiles.
  std::unique_ptr<WalledBoard> walled_;  // If there is one, it has all the cells.
  std::uint64_t walled_words_ = 0;       // Those that were awake there.
  std::uint64_t unedited_turns_ = 0;
  int turns_to_wait_ = 0;  // Before measuring the cells for a walled board again.
  std::vector<TilePlayer> players_;
  Grid written_;  // For edits.

  std::vector<TileNumber> awake_;  // The first awake_count_ are to be played in the next turn.
  std::size_t awake_count_ = 0;
  std::vector<std::uint8_t> is_awake_;   // By number.
  std::vector<TileNumber> edited_;       // Since the last turn.
  std::vector<TileNumber> playing_;      // In this turn, and then those that got a portal's copy.
  std::vector<Directions> reaches_;      // Of each of those.
  std::size_t tiles_after_removal_ = 0;  // Of the empty ones.
  std::size_t tiles_with_room_ = 0;      // Up to so many, there is memory for the turn.
  std::vector<Tally> tallies_;
};

}  // namespace vida
