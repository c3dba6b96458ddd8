// HashLife's recursion, taken breadth first.
//
// A node's result comes from those of nine overlapping nodes of half its side, for the first half of its time, and of
// four that are joined from those, for the second half. A cube has 27 and 8.
//
//     the node      nine results     four results = its result
//     . . . .
//     . . . .          A B c              W X
//     . . . .          D E f              Y Z
//     . . . .          g h i
//
// Its births are those of A, B, D, E and W, X, Y, Z. The regions so counted are skewed, but they tile space and time.
//
// All the nodes of a level that lack a result and start at the same turn are solved together. So their lookups wait for
// memory side by side, threads can share them, and the whole board moves forward in time as one: a step that is given
// up has still reached some turn.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "circuits/circuit.h"
#include "engine/hashlife/kernels/leaves.h"
#include "engine/hashlife/store.h"
#include "vida/scenario.h"

namespace vida::hashlife {

/// A tree and its level.
struct Root {
  Id id = 0;
  int level = 0;
};

/// The same cells around the same centre, a level higher.
template <int kAxes>
Root enlarged(Store<kAxes>& store, Root root);
/// The same cells around the same centre, at the lowest level that holds them and is no leaf.
template <int kAxes>
Root trimmed(Store<kAxes>& store, Root root);

struct Outcome {
  Root root;
  std::uint64_t turns = 0;
  Count births;
};

template <int kAxes>
class Solver {
 public:
  Solver(Store<kAxes>& store, const Scenario& scenario, int threads);

  /// Plays from 1 to 2^62 turns, unless `give_up` says so. That is asked after each `interval` nodes solved.
  std::optional<Outcome> play(Root root, std::uint64_t turns, std::size_t interval,
                              const std::function<bool()>& give_up);
  /// The turn of the last call up to which every cell is known. Playing that many finds nearly all results stored.
  std::uint64_t reached() const { return reached_; }

 private:
  static constexpr int kOverlapping = kAxes == 2 ? 9 : 27;
  /// A root of level 64 with room to grow.
  static constexpr int kLevels = 68;

  /// The nodes of one level that are being solved. A job is a node, or its note if it gets fewer turns than it could.
  struct Batch {
    std::vector<Id> jobs;
    std::size_t count = 0;
    std::vector<Id> halves;  // For each job its nine, and then its four, as jobs of the level below.
  };
  /// What a pass over a batch needs to know.
  struct Pass {
    int level;
    bool notes;           // The jobs are notes.
    std::uint64_t turns;  // Those that the pass plays, or asks of the level below.
    bool notes_below;
  };
  enum class Stage : std::uint8_t { leaves, split, regroup, gather, crop };

  bool solve(int level, std::uint64_t turns, std::uint64_t start);
  template <Stage kStage>
  bool run(const Pass& pass);
  template <Stage kStage, bool kShared>
  void run_jobs(const Pass& pass, std::size_t first, std::size_t end, int worker);

  template <bool kShared>
  void play_leaves(const Pass& pass, const Id* jobs, int count, int worker);
  template <bool kShared>
  void split(const Pass& pass, const Id* jobs, int count, Id* halves, int worker);
  template <bool kShared>
  void regroup(const Pass& pass, const Id* jobs, int count, Id* halves, int worker);
  template <bool kShared>
  void gather(const Id* jobs, int count, const Id* halves, int worker);
  template <bool kShared>
  void crop(const Pass& pass, const Id* jobs, int count, const Id* halves, int worker);
  template <bool kShared>
  void request(const Pass& pass, Id* nodes, int count, int worker);

  Parts<kAxes> parts_of_job(const Pass& pass, Id job) const;
  std::uint32_t add_counts(std::uint32_t count, const Parts<kAxes>& nodes);
  void abandon_jobs();

  Store<kAxes>& store_;
  Circuit circuit_;
  LeafKernel<kAxes> kernel_;
  int threads_;
  std::array<Batch, kLevels> batches_;
  std::uint64_t reached_ = 0;
  std::size_t interval_ = 0;
  std::size_t unasked_ = 0;  // Jobs since `give_up_` was last asked.
  const std::function<bool()>* give_up_ = nullptr;
};

}  // namespace vida::hashlife
