// Plays any game without edges on tiles. It calls the dense stepper's stages for sites and genes.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/open/open_stepper.h"
#include "engine/open/tile_player.h"

namespace vida {

class TileStepper final : public OpenStepper {
 public:
  TileStepper(Scenario scenario, GameOptions options);

  std::size_t parts() const override { return map_.size(); }
  void write_run(Position first, std::int64_t length, Cell cell) override;
  void write_part(Position first, std::int64_t columns, const Row& cells) override;

 private:
  std::uint64_t awake_words() const override { return (awake_count_ + edited_.size()) * map_.tile_words(); }
  void play_turn(const Pass& pass, Tally& tally) override;
  void remove_empty_parts() override;
  void erase_parts(bool keep_memory) override;
  std::unique_ptr<OpenStepper> clone_parts() const override;
  void copy_parts_to(const Grid& board) const override;
  void copy_parts_from(const Grid& board) override;
  void for_each_stretch_of_parts(const Box& box, const StretchVisitor& visit) const override;
  std::optional<Box> bounds_of_parts() const override;
  GeneSums gene_sums_of_parts() const override;
  void forget_copies() override;

  template <class Work>
  void for_each_tile_run(const Pass& pass, const Work& work);
  void play_every_stage(const Pass& pass);
  void settle_marks(const Pass& pass, Tally& tally);
  void wake_around_played();
  void wake(TileNumber from, Directions directions);
  void wake_around_edited();
  void make_lists_room();
  void list_tiles_to_play();
  Directions existing_around(TileNumber number) const;
  void note_edited(TileNumber number);
  template <class HasCells, class Write>
  void write_tiles(Position first, std::int64_t columns, const HasCells& has_cells, const Write& write);

  TileMap map_;
  TileKernels tile_kernels_;
  bool oscillators_sleep_;
  Repeats repeats_;
  std::vector<TilePlayer> players_;
  Grid written_;  // For edits.

  std::vector<TileNumber> awake_;  // The first awake_count_ are to be played in the next turn.
  std::size_t awake_count_ = 0;
  std::vector<std::uint8_t> is_awake_;  // By number.
  std::vector<TileNumber> edited_;      // Since the last turn.
  std::vector<TileNumber> playing_;     // In this turn, and then those that got a portal's copy.
  std::vector<Directions> reaches_;     // Of each of those.
};

}  // namespace vida
