// What a view that gives only whole rows can do besides.
#include <array>
#include <vector>

#include "engine/stretch.h"
#include "model/sites.h"
#include "vida/game.h"

namespace vida {
namespace {

class ViewedRows final : public Stretches {
 public:
  explicit ViewedRows(const BoardView& view) : view_(view) {}

  void for_each_stretch(const Box& box, const StretchVisitor& visit) const override {
    const Box held = box.overlap({{}, view_.scenario().shape});
    if (held.empty()) return;
    Row cells;
    std::vector<Word> countdowns;
    for (std::int64_t plane = held.corner.plane; plane <= held.last().plane; ++plane) {
      for (std::int64_t row = held.corner.row; row <= held.last().row; ++row) {
        view_.read_row(plane, row, cells);
        visit(as_stretch({row, 0, plane}, cells, countdowns));
      }
    }
  }

 private:
  Stretch as_stretch(Position first, Row& cells, std::vector<Word>& countdowns) const {
    const auto or_null = [](const auto& values) { return values.empty() ? nullptr : values.data(); };
    const std::int64_t words = std::ssize(cells.alive);
    Stretch stretch{first, words, cells.alive.data(), or_null(cells.inert), or_null(cells.copies)};
    for (int gene = 0; gene < 3 && !cells.genes[gene].empty(); ++gene) {
      cells.genes[gene].resize(64 * words);
      stretch.genes[gene] = cells.genes[gene].data();
    }
    const int states = view_.scenario().rule.states;
    countdowns.assign(fade_bits(states) * words, 0);
    for (int bit = 0; bit < fade_bits(states); ++bit) {
      Word* bits = &countdowns[bit * words];
      stretch.fade[bit] = bits;
      for (std::int64_t column = 0; column < std::ssize(cells.ages); ++column) {
        const int age = cells.ages[column];
        if (age != 0 && ((states - age) >> bit & 1) != 0) bits[column / 64] |= bit_of(column);
      }
    }
    return stretch;
  }

  const BoardView& view_;
};

}  // namespace

void BoardView::read_part(Position first, std::int64_t columns, Row& out) const {
  vida::read_part(ViewedRows(*this), scenario(), can_appear(scenario().sites, Site::portal), first, columns, out);
}

std::optional<Box> BoardView::bounds() const { return vida::bounds(ViewedRows(*this), scenario().space()); }

void BoardView::for_each_run(const Box& box, const RunVisitor& visit) const {
  vida::for_each_run(ViewedRows(*this), scenario().rule.states, box, visit);
}

void BoardView::for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const {
  if (!box.empty()) vida::for_each_block(ViewedRows(*this), box, side, visit);
}

std::string BoardView::exact_alive() const { return std::to_string(figures().alive); }

}  // namespace vida
