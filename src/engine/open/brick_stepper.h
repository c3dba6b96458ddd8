// Plays a flat game without edges that has only a rule and no inert cells. A brick sleeps while the cells that it reads
// are those of two turns ago.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/open/kernels/brick_kernels.h"
#include "engine/open/open_stepper.h"

namespace vida {

class BrickStepper final : public OpenStepper {
 public:
  BrickStepper(Scenario scenario, GameOptions options);

  static bool suits(const Scenario& scenario);

  std::size_t parts() const override { return map_.all().size(); }
  void write_run(Position first, std::int64_t length, Cell cell) override;
  void write_part(Position first, std::int64_t columns, const Row& cells) override;

 private:
  std::uint64_t awake_words() const override { return awake_count_ * (kBrick.cells() / 64); }
  void play_turn(const Pass& pass, Tally& tally) override;
  void remove_empty_parts() override;
  void erase_parts(bool keep_memory) override;
  std::unique_ptr<OpenStepper> clone_parts() const override;
  void copy_parts_to(const Grid& board) const override;
  void copy_parts_from(const Grid& board) override;
  void for_each_stretch_of_parts(const Box& box, const StretchVisitor& visit) const override;
  std::optional<Box> bounds_of_parts() const override;
  void forget_copies() override {}

  BrickRun play_run(std::span<Brick* const> bricks, std::size_t first, Brick** awake, Brick** reached) const;
  void play_on_threads(std::span<Brick* const> bricks, int threads);
  void end_run(const BrickRun& run, Brick** reached);
  /// For the next turn.
  void wake(std::span<Brick* const> bricks);
  void note_edited(Brick& brick);
  void add_brick(Position corner, const BrickRows& rows);
  template <class CellsAt>
  void write_row(Position first, std::int64_t columns, const CellsAt& cells_at);

  BrickMap map_;
  std::array<BrickKernel, 2> brick_kernels_;
  int phase_ = 0;
  struct Sums {
    std::uint64_t born;
    std::uint64_t alive;
  };
  std::array<Sums, 2> sums_{};  // Of all the bricks' counts.

  std::vector<Brick*> awake_;  // The first awake_count_ are to be played in the next turn, and are linked for it.
  std::size_t awake_count_ = 0;
  std::vector<Brick*> edited_;  // Since the last turn.
  std::vector<Brick*> playing_;
  std::vector<Brick*> woken_;  // This and the next two are for the runs' results.
  std::vector<Brick*> reached_;
  std::vector<BrickRun> runs_;
};

}  // namespace vida
