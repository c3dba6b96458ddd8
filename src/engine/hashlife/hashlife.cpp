#include "engine/hashlife/hashlife.h"

#include <algorithm>
#include <utility>

#include "engine/hashlife/player.h"
#include "engine/hashlife/tree_cells.h"

namespace vida {
namespace hashlife {
namespace {

template <int kAxes>
class TreeStepper final : public HashLife {
 public:
  TreeStepper(Scenario game, GameOptions chosen)
      : HashLife(std::move(game), chosen),
        space_(Position{scenario().shape.rows / 2, scenario().shape.columns / 2, scenario().shape.planes / 2}),
        player_(space_, scenario(), options()) {}
  TreeStepper(const TreeStepper& other)
      : HashLife(other), space_(other.space_), player_(space_, scenario(), options()) {}
  TreeStepper& operator=(const TreeStepper&) = delete;
  ~TreeStepper() override = default;

  Stepping stepping() const override { return Stepping::hashlife; }
  std::unique_ptr<Stepper> clone() const override { return std::make_unique<TreeStepper>(*this); }

  void advance(std::uint64_t turns, const Stop& stop) override {
    Figures played = figures();
    try {
      player_.advance(played, turns, stop);
    } catch (...) {
      set_figures(played);
      throw;
    }
    set_figures(played);
  }

  void write_run(Position first, std::int64_t length, Cell cell) override {
    if (open_pen_ != nullptr) return open_pen_->add_run(first, length);
    if (cell.state != State::alive) return clear({first, {1, length, 1}});
    draw([&](Pen& pen) { pen.add_run(first, length); });
  }

  void write(const Pattern& pattern, Position corner, std::optional<Genes> genes) override {
    const auto* tree = dynamic_cast<const Tree*>(&pattern);
    if (const Space<kAxes>* cells = tree == nullptr ? nullptr : TreeAccess::space_of<kAxes>(*tree)) {
      return edit([&] { space_.add(*cells, corner - tree->box().corner); });
    }
    add_at_once([&] { Stepper::write(pattern, corner, genes); });
  }

  void write_part(Position first, std::int64_t columns, const Row& cells) override {
    if (open_pen_ != nullptr) return add_words(*open_pen_, first, cells.alive.data(), std::ssize(cells.alive));
    draw([&](Pen& pen) {
      space_.clear({first, {1, columns, 1}});
      add_words(pen, first, cells.alive.data(), std::ssize(cells.alive));
    });
  }

  void clear(const Box& box) override {
    edit([&] { space_.clear(box); });
  }

  void take_over(const Stepper& other) override {
    erase_cells();
    draw([&](Pen& pen) {
      other.for_each_stretch(scenario().space(), [&](const Stretch& stretch) {
        add_words(pen, stretch.first, stretch.alive, stretch.words);
      });
    });
    set_figures(other.figures());
  }

  void for_each_stretch(const Box& box, const StretchVisitor& visit) const override {
    space_.for_each_stretch(box, visit);
  }
  void for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const override {
    space_.for_each_block(box, side, visit);
  }
  std::optional<Box> bounds() const override { return space_.bounds(); }
  std::uint64_t count_alive() const override { return space_.population().saturated(); }
  std::string exact_alive() const override { return space_.population().decimal(); }
  Tree tree() const override { return TreeAccess::copy_of(space_); }
  double occupied_nodes(int level) const override { return space_.occupied_nodes(level); }

 private:
  using Pen = typename Space<kAxes>::Pen;

  void erase_cells() override { space_.set_root({0, Leaf<kAxes>::kLevel + 1}); }

  void place_random_cells() override {
    add_at_once([&] { Stepper::place_random_cells(); });
  }

  static void add_words(Pen& pen, Position first, const Word* words, std::int64_t count) {
    for (std::int64_t i = 0; i < count; ++i) pen.add_word(first + Position{0, 64 * i, 0}, words[i]);
  }

  template <class Change>
  void edit(const Change& change) {
    player_.make_room();
    const Root before = space_.root();
    try {
      change();
    } catch (...) {
      open_pen_ = nullptr;
      space_.set_root(before);
      throw;
    }
    if (space_.root().id != before.id) note_edit(space_.count_cells().saturated() - figures().alive);
  }

  template <class Drawing>
  void draw(const Drawing& drawing) {
    edit([&] {
      Pen pen(space_);
      drawing(pen);
      pen.finish();
    });
  }

  /// For writes that only add live cells.
  template <class Writes>
  void add_at_once(const Writes& writes) {
    draw([&](Pen& pen) {
      open_pen_ = &pen;
      writes();
      open_pen_ = nullptr;
    });
  }

  Space<kAxes> space_;
  Player<kAxes> player_;
  Pen* open_pen_ = nullptr;  // Takes the writes during add_at_once.
};

}  // namespace
}  // namespace hashlife

bool suits_hashlife(const Scenario& scenario) {
  const Sites& sites = scenario.sites;
  const auto is_plain = [](const PinnedSite& site) { return site.kind == Site::plain; };
  return scenario.edges == Edges::none && scenario.rule.states == 2 && !scenario.has_genes() &&
         scenario.start.inert.empty() && std::all_of(sites.pinned.begin(), sites.pinned.end(), is_plain) &&
         sites.contaminated + sites.poisoned + sites.fertile + sites.portal + sites.radioactive == 0;
}

std::unique_ptr<HashLife> make_hashlife(Scenario scenario, GameOptions options) {
  if (scenario.shape.flat()) return std::make_unique<hashlife::TreeStepper<2>>(std::move(scenario), options);
  return std::make_unique<hashlife::TreeStepper<3>>(std::move(scenario), options);
}

}  // namespace vida
