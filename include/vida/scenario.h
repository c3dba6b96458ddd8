// Everything that decides a game. The same scenario gives the same game on every machine and in every release.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vida/board.h"
#include "vida/rule.h"

#pragma GCC visibility push(default)
namespace vida {

/// How a newborn gets its genes. With `none` cells have no genes and cost no memory for them.
enum class Inheritance : std::uint8_t { none, average, ranked, peak, crossover, clone };

/// What lies beyond the board's box: its opposite side, cells that are dead for ever, or more board without end.
enum class Edges : std::uint8_t { wrap, walls, none };

/// Whether sites and the portals' jump are drawn on every turn or once.
enum class Redraw : std::uint8_t { turn, game };

struct PinnedSite {
  Position at;
  Site kind = Site::plain;

  friend bool operator==(const PinnedSite&, const PinnedSite&) = default;
};

struct Sites {
  /// The chance of each behaviour per site; at most 1 in all.
  double contaminated = 0;
  double poisoned = 0;
  double fertile = 0;
  double portal = 0;
  double radioactive = 0;
  std::optional<Counts> fertile_birth;  ///< By default the rule's birth counts, each above 1 lowered by one.
  Redraw redraw = Redraw::turn;
  std::optional<Position> jump;    ///< Drawn if left out.
  std::vector<PinnedSite> pinned;  ///< A later entry overrides an earlier one.

  friend bool operator==(const Sites&, const Sites&) = default;
};

/// Cells that are visited rather than stored, so that a pattern may be larger than one process's memory.
class Pattern {
 public:
  /// Cells side by side in one row.
  struct Run {
    Position at;  ///< The first of them, from the pattern's corner.
    std::int64_t length = 1;
    std::uint8_t age = 0;  ///< 0 for live cells, else Cell::age of fading ones.
    std::optional<Genes> genes;

    friend bool operator==(const Run&, const Run&) = default;
  };

  virtual ~Pattern() = default;
  /// The box, from the corner, that holds every run.
  virtual Shape extent() const = 0;
  /// Visits the same runs on every call. A later run overrides an earlier one.
  virtual void for_each_run(const std::function<void(const Run&)>& visit) const = 0;
};

struct LiveCell {
  Position at;
  std::optional<Genes> genes;  ///< Drawn if left out.

  friend bool operator==(const LiveCell&, const LiveCell&) = default;
};

/// The board at turn 0: random cells, then the pattern, then `cells`, then `inert`, each overriding what came before.
struct Start {
  std::optional<double> density;       ///< Each cell's chance to be alive, or
  std::optional<std::uint64_t> count;  ///< the exact number of random cells.
  std::optional<Shape> box;            ///< Limits the random cells to a centred box.
  std::shared_ptr<const Pattern> pattern;
  std::string pattern_name;    ///< The file or built-in name that the pattern came from.
  std::optional<Position> at;  ///< The pattern's corner; centred if left out.
  std::optional<Genes> genes;  ///< For those of the pattern's cells that have none; drawn if left out.
  std::vector<LiveCell> cells;
  std::vector<Position> inert;

  friend bool operator==(const Start&, const Start&) = default;
};

struct Scenario {
  Scenario() = default;
  /// An empty board with the default rule for its shape.
  explicit Scenario(Shape size) : shape(size), rule(default_rule(size)) {}

  Shape shape;  ///< Without edges, the home: it holds the random cells, centres a pattern and sizes the jump.
  Rule rule;
  std::uint64_t seed = 0;  ///< 0 to 2^63 - 1.
  Inheritance inheritance = Inheritance::none;
  int mutation = 64;  ///< The most that radiation moves a gene: 0 to 255.
  Sites sites;
  Start start;
  Edges edges = Edges::wrap;
  int selection = 0;  ///< With `clone`, a parent weighs 256 + selection * gene 1: 0 to 255.

  bool has_genes() const { return inheritance != Inheritance::none; }

  /// Where cells can be.
  Box space() const {
    if (edges != Edges::none) return {{}, shape};
    const Box all = Box::everywhere();
    return shape.flat() ? Box{{all.corner.row, all.corner.column, 0}, {all.shape.rows, all.shape.columns, 1}} : all;
  }

  friend bool operator==(const Scenario&, const Scenario&) = default;
};

/// Throws an InputError that names the key, what is wrong and what would be right. Game's constructor calls it.
void validate(const Scenario& scenario);

}  // namespace vida
#pragma GCC visibility pop
