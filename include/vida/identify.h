// What becomes of a pattern: it dies, repeats, settles or grows for ever.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "vida/game.h"
#include "vida/objects.h"
#include "vida/setup.h"

#pragma GCC visibility push(default)
namespace vida {

/// What becomes of a pattern that never repeats as a whole.
struct Fate {
  /// A gun stays and emits spaceships. A rake travels and emits only spaceships, and a puffer leaves something behind.
  enum class Kind : std::uint8_t { settles, gun, puffer, rake };

  Kind kind = Kind::settles;
  std::uint64_t turn = 0;    ///< If it settles: the first turn from which it is objects that never meet,
  std::uint64_t alive = 0;   ///< and its live cells then.
  std::uint64_t period = 0;  ///< Otherwise: of what emits,
  Position displacement;     ///< and how far that moves in a period.
  std::string name;          ///< Of a switch engine; otherwise empty.
};

/// The enumerator's own name.
std::string_view to_string(Fate::Kind kind);

/// Turns are counted from the game's present one.
struct Identity {
  Kind kind = Kind::unknown;
  /// When the last cell died, when the repeating began, or how far the search went. That is short of the turns asked
  /// for if it was stopped or the pattern exploded.
  std::uint64_t turn = 0;
  std::uint64_t alive = 0;   ///< At that turn.
  std::uint64_t period = 0;  ///< The least, or 0 without a repeat.
  Position displacement;     ///< In one period; on a torus, the shorter way round.
  std::optional<Fate> fate;  ///< Only if `kind` is unknown.
};

struct IdentifyOptions {
  std::uint64_t turns = 10'000;  ///< The first repeat must be complete within so many.
  /// If set, it is given the turns played so far, which may go an eighth past `turns`. Returning true ends the search.
  std::function<bool(std::uint64_t played)> stop{};
};

/// What `vida identify` and `vida census` do to a set-up: a board that nobody asked to wrap, such as the one that every
/// .cells and RLE3 file states, loses its edges, unless there is birth on 0. Returns whether it did.
bool open_unwanted_edges(Setup& setup);

/// Plays a copy of the game, with its own edges and genes aside, and confirms what it finds cell by cell. Throws
/// InputError for a game that chance steers.
Identity identify(const Game& start, const IdentifyOptions& options = {});

/// The turns after which a spaceship is back in its place on a torus, unless they are beyond counting.
std::optional<std::uint64_t> turns_for_a_lap(const Identity& spaceship, Shape torus);

/// Why a repeat of the cells' states would not mean that the game repeats, as a whole translated message: sites that
/// change births are drawn anew on every turn. Empty if a repeat is a true cycle.
std::optional<std::string> why_no_cycles(const Scenario& scenario);

/// Watches a game for a repeat of its cells' states, genes aside, in memory that does not grow with the turns: a table
/// of hashes, one earlier board and, if boards are small, the latest few.
class CycleFinder {
 public:
  /// For a game of which each process holds a part: whether something is so in all of them.
  using Everywhere = std::function<bool(bool here)>;

  /// Starts from the game's present turn.
  explicit CycleFinder(const Game& game, Everywhere everywhere = {});
  CycleFinder(CycleFinder&& other) noexcept;
  CycleFinder& operator=(CycleFinder&& other) noexcept;
  ~CycleFinder();

  /// Call it after every single turn. Returns the least period once a repeat is confirmed, cell by cell: at the first
  /// repeat if the board that came back was kept, and otherwise one period later.
  std::optional<std::uint64_t> after_turn(const Game& game);
  /// The period of a repeat that only hashes have shown so far, or 0.
  std::uint64_t suspected_period() const;

 private:
  struct Search;
  std::unique_ptr<Search> search_;
};

}  // namespace vida
#pragma GCC visibility pop
