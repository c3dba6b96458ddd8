// One process's part of a game, and the order of a turn.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/dense/kernels/kernels.h"
#include "engine/peers.h"

namespace vida {

class Engine {
 public:
  /// An empty board. The scenario must be valid and fit in memory.
  Engine(Scenario scenario, GameOptions options, const Kernels& kernels);
  Engine(const Engine& other);
  Engine& operator=(const Engine&) = delete;

  static double bytes_needed(const Scenario& scenario, Slab slab, const GameOptions& options);

  void advance(std::uint64_t turns);

  const Scenario& scenario() const { return scenario_; }
  const Kernels& kernels() const { return kernels_; }
  Peers* peers() const { return options_.peers; }
  const SiteMap& sites() const { return sites_; }
  Storage& storage() { return storage_; }
  const Storage& storage() const { return storage_; }
  const Figures& figures() const { return figures_; }
  void set_figures(const Figures& figures);

  /// How many threads pay for themselves on work as long as stepping that many words in 3D with only a rule.
  int threads_for(std::uint64_t words) const;
  /// Sums over all processes.
  void sum(std::span<std::uint64_t> values) const;

 private:
  /// Plays `turns` turns from that number on in one pass, and returns the tally of the last.
  Tally play_pass(std::uint64_t number, int turns, bool remember_copies, std::span<Worker> workers);
  std::span<Worker> workers_for_turn();
  void sweep_slab(const Turn& turn, std::span<Worker> workers);
  void forget_copies();

  Scenario scenario_;
  GameOptions options_;
  Kernels kernels_;
  Storage storage_;
  Plan plan_;
  SiteMap sites_;
  Figures figures_;
  std::vector<Worker> workers_;
  std::uint64_t words_awake_;  // In the last turn: the forecast for the next.
};

}  // namespace vida
