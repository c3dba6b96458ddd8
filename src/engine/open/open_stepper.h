// Playing space without edges turn by turn. The cells are kept in parts, which are bricks or tiles. Only those near
// cells exist, and only those near a change are played, so time and memory follow the cells and not their box. A large,
// busy pattern moves to a WalledBoard, and on to a larger one as it grows, until it is edited or has spread too thinly.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/dense/turn_stepper.h"
#include "engine/open/walled_board.h"

namespace vida {

class OpenStepper : public TurnStepper {
 public:
  static std::unique_ptr<OpenStepper> make(Scenario scenario, GameOptions options);
  static Shape part_shape(const Scenario& scenario);
  /// For that many cells that may lie anywhere in a box, at most.
  static double bytes_needed(const Scenario& scenario, const GameOptions& options, Shape box, double cells);

  virtual std::size_t parts() const = 0;
  /// Null while the parts have the cells.
  const WalledBoard* walled() const { return walled_.get(); }

  std::unique_ptr<Stepper> clone() const final;
  void for_each_stretch(const Box& box, const StretchVisitor& visit) const final;
  void place_random_cells() final;
  std::optional<Box> bounds() const final;
  GeneSums gene_sums() const final;

 protected:
  OpenStepper(Scenario scenario, GameOptions options);

  static bool oscillators_sleep(const Scenario& scenario) {
    return has_only_rule(scenario) && scenario.start.inert.empty();
  }
  const Kernels& kernels() const { return kernels_; }
  const Plan& plan() const { return plan_; }
  /// After it, the parts have all the cells.
  void begin_edit();
  /// Throws if memory is running out. Call it before anything changes, so that the game is then whole.
  void check_room();

 private:
  /// How many words the next turn will play in parts, as a measure of its time.
  virtual std::uint64_t awake_words() const = 0;
  /// Plays only the first turn of the pass, and fills a new tally.
  virtual void play_turn(const Pass& pass, Tally& tally) = 0;
  virtual void remove_empty_parts() = 0;
  virtual void erase_parts(bool keep_memory) = 0;
  /// A new stepper with the cells of the parts.
  virtual std::unique_ptr<OpenStepper> clone_parts() const = 0;
  /// To an empty board that is large enough.
  virtual void copy_parts_to(const Grid& board) const = 0;
  /// In place of none.
  virtual void copy_parts_from(const Grid& board) = 0;
  virtual void for_each_stretch_of_parts(const Box& box, const StretchVisitor& visit) const = 0;
  virtual std::optional<Box> bounds_of_parts() const = 0;
  virtual GeneSums gene_sums_of_parts() const { return {}; }

  std::span<const Tally> play(const Pass& pass) final;
  void erase_cells() final;
  /// For cells in parts. It counts the turn.
  bool considers_walls(const Pass& pass);
  void choose_board(const Pass& pass);
  void move_to_parts();

  Kernels kernels_;
  Plan plan_;
  std::uint64_t most_turns_in_pass_;
  std::size_t part_bytes_;
  std::unique_ptr<WalledBoard> walled_;  // If there is one, it has all the cells.
  std::uint64_t unedited_turns_ = 0;
  int turns_to_wait_ = 0;                // Before measuring the cells for a walled board again.
  std::size_t parts_after_removal_ = 0;  // Of the empty ones.
  std::size_t parts_with_room_;          // Up to so many, there is memory for the turn.
  std::vector<Tally> tallies_;
};

}  // namespace vida
