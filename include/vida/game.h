// A game in play: its board, its figures and its turns.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vida/board.h"
#include "vida/scenario.h"

namespace vida {
class Stepper;
struct GameAccess;
}  // namespace vida

#pragma GCC visibility push(default)
namespace vida {

/// What the sites did in one turn.
struct SiteFigures {
  std::uint64_t copies = 0;     ///< Cells born at a portal's exit.
  std::uint64_t mutations = 0;  ///< Newborns that radiation acted on.
  std::uint64_t poisoned = 0;   ///< Genes that poison took from above 0 to 0.
  std::uint64_t blocked = 0;    ///< Births, copies included, that a contaminated site prevented.
  std::uint64_t helped = 0;     ///< Births on fertile sites that the rule alone would not have given.

  friend bool operator==(const SiteFigures&, const SiteFigures&) = default;
};

/// A count that passes 2^64 - 1 stays there.
struct Figures {
  std::uint64_t turn = 0;
  std::uint64_t alive = 0;
  std::uint64_t born = 0;  ///< In the last turn, as are `died` and `sites`.
  std::uint64_t died = 0;
  std::uint64_t total_born = 0;
  std::uint64_t total_died = 0;
  int quiet_turns = 0;  ///< How many of the last turns in a row changed nothing, counted up to 2.
  SiteFigures sites;

  bool frozen() const { return quiet_turns >= 2; }
  double mean_born() const { return per_turn(total_born); }
  double mean_died() const { return per_turn(total_died); }

  friend bool operator==(const Figures&, const Figures&) = default;

 private:
  double per_turn(std::uint64_t total) const {
    return turn == 0 ? 0 : static_cast<double>(total) / static_cast<double>(turn);
  }
};

/// Each gene's mean and standard deviation (divided by n) over the live cells.
struct GeneFigures {
  std::array<double, 3> mean{};
  std::array<double, 3> deviation{};
};

/// What a cube of cells holds. The counts are in floating point, as a block may hold more than an integer can count.
struct Block {
  double alive = 0;
  double fading = 0;
  double inert = 0;
  std::array<double, 3> genes{};  ///< Each one's sum over the live cells.
};

/// Takes a run whose `at` is its place on the board.
using RunVisitor = std::function<void(const Pattern::Run& run)>;
/// Takes a block and its place, counted in blocks from the corner of the box.
using BlockVisitor = std::function<void(Position place, const Block& block)>;

/// A board to look at. Pictures and files are made from this alone. A view of your own needs only the first three
/// members, from which the others then read.
class BoardView {
 public:
  virtual ~BoardView() = default;
  virtual const Scenario& scenario() const = 0;
  virtual const Figures& figures() const = 0;
  /// Fills `out`, reusing its memory. Without edges it gives the home's columns of any row.
  virtual void read_row(std::int64_t plane, std::int64_t row, Row& out) const = 0;

  /// The same for that many columns from `first` on. What lies off the board reads as dead.
  virtual void read_part(Position first, std::int64_t columns, Row& out) const;
  /// The smallest box, without wrapping, around the live and fading cells, if there are any.
  virtual std::optional<Box> bounds() const;
  /// The live and fading cells of a box, by plane, row and column. A run is as long as its cells are equal.
  virtual void for_each_run(const Box& box, const RunVisitor& visit) const;
  /// Cuts a box into cubes of that side from its corner, and visits once, in any order, each that is not all dead. At
  /// most 2^26 blocks may lie side by side in a row of a flat box or a plane of another. Under HashLife the time
  /// follows the blocks, not the cells, if the side is a power of two and divides each part of the corner.
  virtual void for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const;
  /// The number of live cells in decimal, also past 2^64 - 1.
  virtual std::string exact_alive() const;
};

/// How turns are computed. `dense` plays them one by one. `hashlife` needs a game of two states without edges, genes,
/// sites or inert cells, and `automatic` changes between the two as such a game goes.
enum class Stepping : std::uint8_t { automatic, dense, hashlife };

/// How a game is computed. No option changes its result.
struct GameOptions {
  int threads = 0;               ///< At most this many; 0 is every core that the process may use.
  bool remember_copies = false;  ///< Fills Row::copies, for a bit a cell.
  Stepping stepper = Stepping::automatic;
  std::uint64_t memory = 0;  ///< The bytes that HashLife may use; 0 is a safe share of what is free.
};

/// What may end a call of advance_until early.
struct Stop {
  bool when_frozen = false;
  /// If set, it is given the turns played so far in the call, and says whether to stop. It is asked on the calling
  /// thread after each slow turn, and otherwise at least every few milliseconds. It must not use the game.
  std::function<bool(std::uint64_t played)> asked{};
};

/// Roughly the bytes that the game takes at its start.
double memory_needed(const Scenario& scenario, const GameOptions& options = {});
/// Throws the InputError that Game's constructor would for a board that cannot fit in memory, or for a stepper that
/// cannot play the game. The scenario must be valid. Allocates no board.
void check_playable(const Scenario& scenario, const GameOptions& options = {});

/// Const members may be called from several threads at once. A position off the board throws InputError.
class Game final : public BoardView {
 public:
  /// The game at turn 0. Throws InputError for a wrong scenario, and as check_playable does.
  explicit Game(Scenario scenario, GameOptions options = {});
  Game(Game&& other) noexcept;
  Game& operator=(Game&& other) noexcept;
  ~Game() override;

  /// An independent game in the same state.
  Game clone() const;
  /// Goes back to turn 0 with that seed, in the memory that the game has.
  void reset(std::uint64_t seed);

  /// Plays that many turns. Without edges the last is turn 2^62: this throws InputError, and the two below stop there.
  void advance(std::uint64_t turns = 1);
  /// Plays that many turns, or fewer if the game is frozen sooner; none if it is frozen already.
  void advance_until_frozen(std::uint64_t turns);
  /// Plays that many turns unless `stop` ends it sooner, and returns how many it played. The game is whole either way.
  std::uint64_t advance_until(std::uint64_t turns, const Stop& stop);

  const Scenario& scenario() const override;
  const Figures& figures() const override;
  std::string exact_alive() const override;
  /// The stepper that holds the game now: never `automatic`.
  Stepping stepping() const;
  /// Reads every live cell. Empty without genes or without live cells.
  std::optional<GeneFigures> gene_figures() const;
  /// A hash of every cell's state and genes, the same on every machine and with every stepper. Reads every live cell.
  std::uint64_t hash() const;
  /// The same, genes aside.
  std::uint64_t states_hash() const;
  /// The cells' states, packed. Two boards of one scenario have the same states if and only if these are equal.
  std::vector<std::uint64_t> packed_states() const;

  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override;
  void read_part(Position first, std::int64_t columns, Row& out) const override;
  std::optional<Box> bounds() const override;
  void for_each_run(const Box& box, const RunVisitor& visit) const override;
  void for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const override;
  Cell cell(Position at) const;
  /// The site there in the last turn; at turn 0, only a site that never changes.
  Site site(Position at) const;
  /// The sites of `out.size()` columns from `first` on.
  void read_sites(Position first, std::span<Site> out) const;

  // Writing a cell is no birth or death, but a change thaws the game.

  /// Makes a cell dead, alive or fading. Inert cells are fixed by the scenario: changing or making one throws
  /// InputError. The members below leave them as they are.
  void set_cell(Position at, Cell cell);
  /// Lays a pattern's cells over the board, with its corner there. Those without genes get `genes`, or else the genes
  /// that a starting cell would draw. Its whole extent must be on the board.
  void write(const Pattern& pattern, Position corner, std::optional<Genes> genes = std::nullopt);
  /// Replaces that many columns from `first` on by the row's live cells, ages and genes, in vectors of the sizes that
  /// read_part gives. Without `ages` nothing fades, and without `genes` they are drawn as for a starting cell.
  void write_part(Position first, std::int64_t columns, const Row& cells);
  /// Makes every cell of a box dead.
  void clear(const Box& box);

 private:
  friend struct GameAccess;
  explicit Game(std::unique_ptr<Stepper> stepper);

  std::unique_ptr<Stepper> stepper_;
};

}  // namespace vida
#pragma GCC visibility pop
