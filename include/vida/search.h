// The census of many random soups.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "vida/objects.h"
#include "vida/scenario.h"
#include "vida/setup.h"

#pragma GCC visibility push(default)
namespace vida {

/// Everything that decides the soups of a search. A soup is known by its sample: its seed, or with `root` its number.
struct Soups {
  /// Those that find a rule's spaceships soonest, flat or in 3D.
  static Soups usual(const Rule& rule, bool flat);

  Rule rule;
  Shape size{16, 16};
  double density = 0.5;
  std::uint64_t seed = 0;           ///< Soup i is the game without edges that has the seed `seed + i`.
  std::string symmetry = "C1";      ///< One of symmetries().
  std::optional<std::string> root;  ///< For apgsearch's soups, which are flat, 16x16 and half full.
  std::uint64_t turns = 200'000;    ///< The most that a soup may take to be seen settled.

  friend bool operator==(const Soups&, const Soups&) = default;
};

/// The usual soups, or `to_change`, with the request's rule, size, density and seed, of which any may be left out.
/// Without a size a rule is flat if it can be, and without a seed new soups draw one.
Soups soups_of(const SetupRequest& request, const std::optional<Soups>& to_change = {});

/// The names of the symmetries of flat or 3D soups. The first, C1, is none.
std::vector<std::string> symmetries(bool flat);

/// The game of one soup. If it is symmetric or has a root, `start.pattern_name` is a code that spells its cells.
Scenario soup_scenario(const Soups& soups, std::uint64_t sample);

struct Lifespan {
  std::uint64_t sample = 0;
  std::uint64_t turns = 0;  ///< Until it settles.

  friend bool operator==(const Lifespan&, const Lifespan&) = default;
};

struct SearchResult {
  static constexpr std::size_t kMostSamples = 5;
  static constexpr std::size_t kMostUnsettled = 1000;

  std::uint64_t soups = 0;
  std::vector<ObjectCount> objects;  ///< Commonest first.
  /// The soups that grew or did not settle in time. Nothing in them is counted, and only the first are listed.
  std::uint64_t unsettled_count = 0;
  std::vector<std::uint64_t> unsettled;
  std::optional<Lifespan> longest_lived;  ///< The first, if several tie.
  double seconds = 0;                     ///< Of work, summed over threads: the one member that varies from run to run.

  /// Takes in the result of other soups. The order does not matter.
  void add(const SearchResult& other);
  /// Whether so many soups have failed to settle, and none has settled, that a search goes no further.
  bool explodes() const;
};

/// Plays the soups from `first` up to, but not including, `end`.
using PlaySoups = std::function<SearchResult(std::uint64_t first, std::uint64_t end)>;

struct SearchOptions {
  std::uint64_t soups = 10'000;  ///< In all, with those of `so_far`.
  int threads = 0;               ///< At most this many; 0 is every core that the process may use.
  SearchResult so_far{};         ///< The result of the first soups, to go on from.
  /// If set, it is given the result so far several times a second. Returning true ends the search there.
  std::function<bool(const SearchResult& so_far)> stop{};
  /// For processes that search together. Each is given the same soups, plays its part of them, and must return the sum
  /// of all parts. `sharers` is their threads in all.
  std::function<SearchResult(std::uint64_t first, std::uint64_t end, const PlaySoups& play)> share{};
  int sharers = 0;
};

/// Throws the InputError that search would: for a rule with fading states or birth on 0, one that changes when it is
/// turned or reflected, and soups that cannot be made.
void validate(const Soups& soups);

/// The result is the same however the work is shared or interrupted.
SearchResult search(const Soups& soups, const SearchOptions& options);

}  // namespace vida
#pragma GCC visibility pop
