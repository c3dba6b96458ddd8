#include "engine/hashlife/solver.h"

#include <algorithm>

#include "system/parallel.h"

namespace vida::hashlife {
namespace {

/// The jobs whose keys are looked up together.
template <int kAxes>
constexpr int kGroup = kAxes == 2 ? 16 : 5;
/// A thread's jobs at a time, and the fewest that are worth sharing.
constexpr std::size_t kShare = 64;
constexpr std::size_t kFewestShared = 256;

/// Where the nodes of the recursion lie in each other.
template <int kAxes>
struct Overlaps {
  static constexpr int kCount = kAxes == 2 ? 9 : 27;

  /// The nine, by plane, row and column. Part p of each is part `parts[p] % kParts` of the node's part `/ kParts`.
  std::array<std::array<int, kParts<kAxes>>, kCount> parts{};
  /// Which of the node's own parts each is, or -1.
  std::array<int, kCount> own{};
  /// Which of the nine give their results to each of the four.
  std::array<std::array<int, kParts<kAxes>>, kParts<kAxes>> sources{};

  constexpr Overlaps() {
    for (int i = 0; i < kCount; ++i) {
      for (int axis = 0, weight = 1; axis < kAxes; ++axis, weight *= 3) {
        const int place = i / weight % 3;
        own[i] = own[i] < 0 || place == 1 ? -1 : own[i] + (place / 2 << axis);
        for (int part = 0; part < kParts<kAxes>; ++part) {
          const int quarter = place + (part >> axis & 1);
          parts[i][part] += (quarter / 2 * kParts<kAxes> + quarter % 2) << axis;
          if (i < kParts<kAxes>) sources[i][part] += ((i >> axis & 1) + (part >> axis & 1)) * weight;
        }
      }
    }
  }
};

template <int kAxes>
constexpr Overlaps<kAxes> kOverlaps;

/// The turns that a node of that level can play.
constexpr std::uint64_t turns_of_level(int level) { return level >= 66 ? UINT64_MAX : std::uint64_t{1} << (level - 2); }

/// The part of a node's part that touches the node's centre.
template <int kAxes>
constexpr int inner(int part) {
  return kParts<kAxes> - 1 - part;
}

}  // namespace

template <int kAxes>
Root enlarged(Store<kAxes>& store, Root root) {
  Parts<kAxes> parts = store.parts(root.id);
  for (int i = 0; i < kParts<kAxes>; ++i) {
    Parts<kAxes> around{};
    around[inner<kAxes>(i)] = parts[i];
    parts[i] = store.join(around);
  }
  return {store.join(parts), root.level + 1};
}

template <int kAxes>
Root trimmed(Store<kAxes>& store, Root root) {
  for (; root.level > Leaf<kAxes>::kLevel + 1; --root.level) {
    Parts<kAxes> middle{};
    for (int i = 0; i < kParts<kAxes>; ++i) {
      Parts<kAxes> rest = store.parts(store.parts(root.id)[i]);
      std::swap(middle[i], rest[inner<kAxes>(i)]);
      if (rest != Parts<kAxes>{}) return root;
    }
    root.id = store.join(middle);
  }
  return root;
}

template <int kAxes>
Solver<kAxes>::Solver(Store<kAxes>& store, const Scenario& scenario, int threads)
    : store_(store), circuit_(scenario), threads_(threads) {
  if constexpr (kAxes == 2) {
    kernel_ = square_kernel(scenario.rule, circuit_);
  } else {
    kernel_ = cube_kernel(scenario.rule, circuit_);
  }
}

template <int kAxes>
std::optional<Outcome> Solver<kAxes>::play(Root root, std::uint64_t turns, std::size_t interval,
                                           const std::function<bool()>& give_up) {
  reached_ = 0;
  interval_ = interval;
  give_up_ = &give_up;
  // Every cell to come must lie in the result, so the cells lie in the middle quarter and move at most an eighth.
  while (turns_of_level(root.level + 1) < turns) root = enlarged(store_, root);
  root = enlarged(store_, enlarged(store_, root));

  // The root's own births are counted in a skewed region. With the nodes half a side further on, they are all.
  Parts<kAxes> tiles{};
  for (int i = 0; i < kParts<kAxes>; ++i) {
    Parts<kAxes> parts{};
    for (int part = 0; part < kParts<kAxes>; ++part)
      parts[part] = (part & i) == 0 ? store_.parts(root.id)[part | i] : 0;
    tiles[i] = store_.join(parts);
  }
  try {
    store_.reserve(kParts<kAxes>, 0, 1);
    batches_[root.level].jobs.resize(std::max(batches_[root.level].jobs.size(), tiles.size()));
    request<false>({root.level + 1, false, turns, true}, tiles.data(), kParts<kAxes>, 0);
    if (solve(root.level, turns, 0)) {
      const Root result{store_.node(tiles[0]).result, root.level - 1};
      return Outcome{trimmed(store_, result), turns, store_.unpack(add_counts(0, tiles))};
    }
  } catch (...) {
    abandon_jobs();
    throw;
  }
  abandon_jobs();
  return std::nullopt;
}

template <int kAxes>
void Solver<kAxes>::abandon_jobs() {
  for (Batch& batch : batches_) {
    for (std::size_t i = 0; i < batch.count; ++i) {
      Id& result = store_.node(batch.jobs[i]).result;
      if (result == kPending) result = kUnknown;
    }
    batch = {};
  }
}

template <int kAxes>
bool Solver<kAxes>::solve(int level, std::uint64_t turns, std::uint64_t start) {
  Batch& batch = batches_[level];
  if (batch.count == 0) return true;
  const bool notes = turns != turns_of_level(level);
  if (level == Leaf<kAxes>::kLevel + 1) {
    if (!run<Stage::leaves>({level, notes, turns, false})) return false;
  } else {
    const std::size_t most = batch.count * kOverlapping;
    if (batch.halves.size() < most) batch.halves.resize(most);
    if (batches_[level - 1].jobs.size() < most) batches_[level - 1].jobs.resize(most);

    const std::uint64_t half = turns_of_level(level - 1);
    const Pass first{level, notes, std::min(turns, half), turns < half};
    if (!run<Stage::split>(first) || !solve(level - 1, first.turns, start)) return false;
    reached_ = start + first.turns;
    if (turns == first.turns) {
      if (!run<Stage::crop>(first)) return false;
    } else {
      const Pass second{level, notes, turns - half, notes};
      if (!run<Stage::regroup>(second) || !solve(level - 1, second.turns, start + half)) return false;
      if (!run<Stage::gather>(second)) return false;
    }
  }
  batch.count = 0;
  return true;
}

template <int kAxes>
template <typename Solver<kAxes>::Stage kStage>
bool Solver<kAxes>::run(const Pass& pass) {
  const std::size_t count = batches_[pass.level].count;
  for (std::size_t first = 0; first < count; first += interval_) {
    const std::size_t jobs = std::min(count - first, interval_);
    const int workers = jobs < kFewestShared ? 1 : threads_;
    store_.reserve(jobs * 2 * kOverlapping, jobs * kParts<kAxes>, workers);
    if (workers == 1) {
      run_jobs<kStage, false>(pass, first, first + jobs, 0);
    } else {
      parallel_for(static_cast<std::int64_t>((jobs + kShare - 1) / kShare), workers,
                   [&](std::int64_t share, int worker) {
                     const std::size_t from = first + static_cast<std::size_t>(share) * kShare;
                     run_jobs<kStage, true>(pass, from, std::min(from + kShare, first + jobs), worker);
                   });
    }
    if ((unasked_ += jobs) >= interval_) {
      unasked_ = 0;
      if ((*give_up_)()) return false;
    }
  }
  return true;
}

template <int kAxes>
template <typename Solver<kAxes>::Stage kStage, bool kShared>
void Solver<kAxes>::run_jobs(const Pass& pass, std::size_t first, std::size_t end, int worker) {
  Batch& batch = batches_[pass.level];
  for (; first < end; first += kGroup<kAxes>) {
    const int count = static_cast<int>(std::min<std::size_t>(end - first, kGroup<kAxes>));
    const Id* jobs = batch.jobs.data() + first;
    if constexpr (kStage == Stage::leaves) {
      play_leaves<kShared>(pass, jobs, count, worker);
    } else {
      Id* halves = batch.halves.data() + first * kOverlapping;
      if constexpr (kStage == Stage::split) split<kShared>(pass, jobs, count, halves, worker);
      if constexpr (kStage == Stage::regroup) regroup<kShared>(pass, jobs, count, halves, worker);
      if constexpr (kStage == Stage::gather) gather<kShared>(jobs, count, halves, worker);
      if constexpr (kStage == Stage::crop) crop<kShared>(pass, jobs, count, halves, worker);
    }
  }
}

template <int kAxes>
Parts<kAxes> Solver<kAxes>::parts_of_job(const Pass& pass, Id job) const {
  return store_.parts(pass.notes ? store_.parts(job)[0] : job);
}

template <int kAxes>
inline std::uint32_t Solver<kAxes>::add_counts(std::uint32_t count, const Parts<kAxes>& nodes) {
  std::uint64_t sum = count;
  for (const Id id : nodes) sum += __atomic_load_n(&store_.node(id).count, __ATOMIC_RELAXED) & ~kReused;
  if (sum < kLargeCount) return static_cast<std::uint32_t>(sum);
  Count large = store_.unpack(count);
  for (const Id id : nodes) large += store_.unpack(__atomic_load_n(&store_.node(id).count, __ATOMIC_RELAXED));
  return store_.pack(large);
}

// The arrays below are written before they are read, and clearing them would cost more than most batches do.
// NOLINTBEGIN(*-member-init)

/// Turns nodes into jobs of the level below, and adds those without a result to its batch.
template <int kAxes>
template <bool kShared>
inline void Solver<kAxes>::request(const Pass& pass, Id* nodes, int count, int worker) {
  if (pass.notes_below) {
    std::array<Parts<kAxes>, kMostKeys> keys;
    for (int i = 0; i < count; ++i) keys[i] = note_key<kAxes>(nodes[i], pass.turns);
    store_.template join_all<kShared>(keys.data(), count, nodes, worker);
  }
  Batch& below = batches_[pass.level - 1];
  std::array<Id, kMostKeys> own;
  Id* wanted = kShared ? own.data() : below.jobs.data() + below.count;
  std::size_t added = 0;
  for (int i = 0; i < count; ++i) {
    const Id id = nodes[i];
    Node<kAxes>& node = store_.node(id);
    if constexpr (kShared) {
      const Id result = __atomic_load_n(&node.result, __ATOMIC_RELAXED);
      const std::uint32_t births = __atomic_load_n(&node.count, __ATOMIC_RELAXED);
      if (result == kUnknown && __atomic_exchange_n(&node.result, kPending, __ATOMIC_RELAXED) == kUnknown)
        wanted[added++] = id;
      if (result < kPending && births < kReused) __atomic_store_n(&node.count, births | kReused, __ATOMIC_RELAXED);
    } else {
      const Id result = node.result;
      wanted[added] = id;
      added += result == kUnknown ? 1 : 0;
      node.result = std::min(result, kPending);
      node.count |= result < kPending ? kReused : 0;
    }
  }
  if constexpr (kShared) {
    std::copy_n(wanted, added, below.jobs.data() + __atomic_fetch_add(&below.count, added, __ATOMIC_RELAXED));
  } else {
    below.count += added;
  }
}

template <int kAxes>
template <bool kShared>
void Solver<kAxes>::play_leaves(const Pass& pass, const Id* jobs, int count, int worker) {
  std::array<std::array<const Leaf<kAxes>*, kParts<kAxes>>, kGroup<kAxes>> nodes;
  for (int i = 0; i < count; ++i) {
    nodes[i] = store_.leaves(parts_of_job(pass, jobs[i]));
    for (const Leaf<kAxes>* leaf : nodes[i]) __builtin_prefetch(leaf);
  }
  std::array<Leaf<kAxes>, kGroup<kAxes>> middles;
  std::array<std::uint32_t, kGroup<kAxes>> births;
  kernel_(circuit_, {nodes.data(), count, static_cast<int>(pass.turns), middles.data(), births.data()});
  std::array<Id, kGroup<kAxes>> results;
  store_.template add_all<kShared>(middles.data(), count, results.data(), worker);
  for (int i = 0; i < count; ++i) {
    Node<kAxes>& job = store_.node(jobs[i]);
    job.result = results[i];
    job.count = births[i];
  }
}

/// Requests each job's nine.
template <int kAxes>
template <bool kShared>
void Solver<kAxes>::split(const Pass& pass, const Id* jobs, int count, Id* halves, int worker) {
  constexpr const Overlaps<kAxes>& kPlaces = kOverlaps<kAxes>;
  std::array<Parts<kAxes>, kMostKeys> keys;
  Parts<kAxes>* key = keys.data();
  for (int i = 0; i < count; ++i) {
    const Parts<kAxes> parts = parts_of_job(pass, jobs[i]);
    std::array<Parts<kAxes>, kParts<kAxes>> quarters;
    for (int part = 0; part < kParts<kAxes>; ++part) quarters[part] = store_.parts(parts[part]);
#pragma GCC unroll 27
    for (int half = 0; half < kOverlapping; ++half) {
      if (kPlaces.own[half] >= 0) {
        halves[i * kOverlapping + half] = parts[kPlaces.own[half]];
        continue;
      }
#pragma GCC unroll 8
      for (int part = 0; part < kParts<kAxes>; ++part) {
        (*key)[part] = quarters[kPlaces.parts[half][part] / kParts<kAxes>][kPlaces.parts[half][part] % kParts<kAxes>];
      }
      ++key;
    }
  }
  std::array<Id, kMostKeys> joined;
  store_.template join_all<kShared>(keys.data(), static_cast<int>(key - keys.data()), joined.data(), worker);
  const Id* next = joined.data();
  for (int i = 0; i < count; ++i) {
#pragma GCC unroll 27
    for (int half = 0; half < kOverlapping; ++half) {
      if (kPlaces.own[half] < 0) halves[i * kOverlapping + half] = *next++;
    }
  }
  request<kShared>(pass, halves, count * kOverlapping, worker);
}

/// Joins the results of each job's nine and requests the four, which take their place in `halves`.
template <int kAxes>
template <bool kShared>
void Solver<kAxes>::regroup(const Pass& pass, const Id* jobs, int count, Id* halves, int worker) {
  constexpr const Overlaps<kAxes>& kPlaces = kOverlaps<kAxes>;
  std::array<Parts<kAxes>, kMostKeys> keys;
  for (int i = 0; i < count; ++i) {
    const Id* nine = halves + i * kOverlapping;
    std::array<Id, kOverlapping> results;
    for (int half = 0; half < kOverlapping; ++half) results[half] = store_.node(nine[half]).result;
    Parts<kAxes> counted;
#pragma GCC unroll 8
    for (int four = 0; four < kParts<kAxes>; ++four) {
      counted[four] = nine[kPlaces.sources[0][four]];
#pragma GCC unroll 8
      for (int part = 0; part < kParts<kAxes>; ++part)
        keys[i * kParts<kAxes> + four][part] = results[kPlaces.sources[four][part]];
    }
    store_.node(jobs[i]).count = add_counts(0, counted);
  }
  std::array<Id, kMostKeys> fours;
  store_.template join_all<kShared>(keys.data(), count * kParts<kAxes>, fours.data(), worker);
  request<kShared>(pass, fours.data(), count * kParts<kAxes>, worker);
  for (int i = 0; i < count; ++i) std::copy_n(&fours[i * kParts<kAxes>], kParts<kAxes>, halves + i * kOverlapping);
}

/// Ends each job with the results of its four.
template <int kAxes>
template <bool kShared>
void Solver<kAxes>::gather(const Id* jobs, int count, const Id* halves, int worker) {
  std::array<Parts<kAxes>, kGroup<kAxes>> keys;
  for (int i = 0; i < count; ++i) {
    Parts<kAxes> four;
    std::copy_n(halves + i * kOverlapping, kParts<kAxes>, four.begin());
    for (int part = 0; part < kParts<kAxes>; ++part) keys[i][part] = store_.node(four[part]).result;
    Node<kAxes>& job = store_.node(jobs[i]);
    job.count = add_counts(job.count, four);
  }
  std::array<Id, kGroup<kAxes>> results;
  store_.template join_all<kShared>(keys.data(), count, results.data(), worker);
  for (int i = 0; i < count; ++i) store_.node(jobs[i]).result = results[i];
}

/// Ends each job whose second half takes no time with the middle of the results of its nine.
template <int kAxes>
template <bool kShared>
void Solver<kAxes>::crop(const Pass& pass, const Id* jobs, int count, const Id* halves, int worker) {
  constexpr const Overlaps<kAxes>& kPlaces = kOverlaps<kAxes>;
  constexpr std::uint64_t kMiddle = Leaf<kAxes>::kSide / 2;
  const bool of_leaves = pass.level == Leaf<kAxes>::kLevel + 2;
  std::array<Parts<kAxes>, kGroup<kAxes> * kParts<kAxes>> keys;
  std::array<Leaf<kAxes>, kGroup<kAxes> * kParts<kAxes>> leaves;
  for (int i = 0; i < count; ++i) {
    const Id* nine = halves + i * kOverlapping;
    Parts<kAxes> counted;
    for (int four = 0; four < kParts<kAxes>; ++four) {
      counted[four] = nine[kPlaces.sources[0][four]];
      Parts<kAxes>& key = keys[i * kParts<kAxes> + four];
      for (int part = 0; part < kParts<kAxes>; ++part) {
        const Id result = store_.node(nine[kPlaces.sources[four][part]]).result;
        key[part] = of_leaves ? result : store_.parts(result)[inner<kAxes>(part)];
      }
      if (of_leaves)
        leaves[i * kParts<kAxes> + four] = Leaf<kAxes>::window(store_.leaves(key), {kMiddle, kMiddle, kMiddle});
    }
    store_.node(jobs[i]).count = add_counts(0, counted);
  }
  std::array<Id, kGroup<kAxes> * kParts<kAxes>> ids;
  if (of_leaves) {
    store_.template add_all<kShared>(leaves.data(), count * kParts<kAxes>, ids.data(), worker);
  } else {
    store_.template join_all<kShared>(keys.data(), count * kParts<kAxes>, ids.data(), worker);
  }
  for (int i = 0; i < count; ++i) std::copy_n(&ids[i * kParts<kAxes>], kParts<kAxes>, keys[i].begin());
  store_.template join_all<kShared>(keys.data(), count, ids.data(), worker);
  for (int i = 0; i < count; ++i) store_.node(jobs[i]).result = ids[i];
}

// NOLINTEND(*-member-init)

template Root enlarged(Store<2>&, Root);
template Root enlarged(Store<3>&, Root);
template Root trimmed(Store<2>&, Root);
template Root trimmed(Store<3>&, Root);
template class Solver<2>;
template class Solver<3>;

}  // namespace vida::hashlife
