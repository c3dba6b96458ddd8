// Playing turns, and their figures.
#include <algorithm>
#include <limits>

#include "binding.h"
#include "vida/genotypes.h"
#include "vida/identify.h"
#include "vida/sweep.h"

namespace binding {

Record::Record(const vida::Figures& figures, const std::optional<vida::GeneFigures>& genes)
    : counts{figures.turn, figures.alive, figures.born, figures.died},
      means{figures.mean_born(), figures.mean_died()},
      frozen(figures.frozen()) {
  constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
  gene_figures = genes.value_or(vida::GeneFigures{{kNone, kNone, kNone}, {kNone, kNone, kNone}});
}

namespace {

/// Plays a game in stretches, until it is interrupted, frozen or has repeated.
class Player {
 public:
  Player(vida::Game& game, int until, Interrupts& interrupts)
      : game_(game),
        interrupts_(interrupts),
        stop_{until == static_cast<int>(vida::SweepEnd::frozen), [this](std::uint64_t) { return interrupts_(); }} {
    if (until != static_cast<int>(vida::SweepEnd::cycle)) return;
    if (const auto why = vida::why_no_cycles(game.scenario())) throw vida::InputError(*why);
    cycles_.emplace(game);
  }

  /// Whether the game may go on.
  bool play(std::uint64_t turns) {
    if (!cycles_) return game_.advance_until(turns, stop_) == turns && !interrupts_();
    for (; turns > 0; --turns) {
      game_.advance();
      if (cycles_->after_turn(game_) || interrupts_()) return false;
    }
    return true;
  }

 private:
  vida::Game& game_;
  Interrupts& interrupts_;
  vida::Stop stop_;
  std::optional<vida::CycleFinder> cycles_;
};

void advance(Held& held, std::uint64_t turns, int until) {
  const Use use(held, Use::writing);
  without_gil([&](Interrupts& interrupts) { Player(held.game, until, interrupts).play(turns); });
}

py::tuple run(Held& held, std::uint64_t turns, int until, std::uint64_t every, bool genotypes) {
  const Use game(held, Use::writing);
  std::vector<Record> records;
  std::vector<std::array<double, 3>> diversities;
  without_gil([&](Interrupts& interrupts) {
    const auto record = [&] {
      if (!records.empty() && records.back().counts[0] == game->figures().turn) return;
      records.emplace_back(game->figures(), game->gene_figures());
      if (!genotypes) return;
      const vida::Diversity count = vida::count_genotypes(held.game);
      diversities.push_back({static_cast<double>(count.genotypes), count.entropy, count.largest_share});
    };
    Player player(held.game, until, interrupts);
    record();
    for (bool goes_on = true; goes_on && turns > 0;) {
      const std::uint64_t stretch = std::min(turns, every - game->figures().turn % every);
      goes_on = player.play(stretch);
      turns -= stretch;
      record();
    }
  });
  return py::make_tuple(bytes_of(records), bytes_of(diversities));
}

py::tuple figures(Held& held) {
  const Use game(held, Use::reading);
  const vida::Figures& now = game->figures();
  const vida::SiteFigures& sites = now.sites;
  const py::int_ alive = now.alive == UINT64_MAX ? py::int_(py::str(game->exact_alive())) : py::int_(now.alive);
  return py::make_tuple(now.turn, alive, now.born, now.died, now.mean_born(), now.mean_died(), now.frozen(),
                        now.total_born, now.total_died,
                        py::make_tuple(sites.copies, sites.mutations, sites.poisoned, sites.blocked, sites.helped));
}

std::optional<std::array<std::array<double, 3>, 2>> gene_figures(Held& held) {
  const std::optional<vida::GeneFigures> genes = Use(held, Use::reading)->gene_figures();
  if (!genes) return {};
  return {{genes->mean, genes->deviation}};
}

py::tuple genotypes(Held& held, std::size_t listed) {
  const Use use(held, Use::reading);
  vida::Diversity count;
  without_gil([&](Interrupts&) { count = vida::count_genotypes(held.game, listed); });
  py::dict commonest;
  for (const auto& [genes, cells] : count.commonest) commonest[py::make_tuple(genes[0], genes[1], genes[2])] = cells;
  return py::make_tuple(count.turn, count.genotypes, count.entropy, count.largest_share, commonest);
}

}  // namespace

void bind_turns(py::class_<Held>& game) {
  game.def("advance", advance).def("run", run);
  game.def("figures", figures).def("gene_figures", gene_figures).def("genotypes", genotypes);
}

}  // namespace binding
