#include "engine/dense/lineages/plot.h"

#include <algorithm>

#include "engine/dense/leap.h"

namespace vida {
namespace {

/// The 64 cells from a column on, which may be off either end of the row.
Word word_at(const Layout& layout, const Word* row, std::int64_t column) {
  const std::int64_t side = layout.shape.columns;
  if (column >= 0 && column + 64 <= side) return row[column / 64];
  const std::span<const Word> words(row, layout.words);
  const Word round = bits_from(words, column < 0 ? column + side : column - side);
  return bits_from(words, column) | (layout.edges == Edges::wrap ? round : 0);
}

/// The 64 columns from that one on that are before `end`, and not before 0.
Word columns_before(std::int64_t end, std::int64_t column) {
  return column < 0 || column >= end ? 0 : bit_range(0, end - column);
}

}  // namespace

void Rim::keep(const std::uint8_t* genes, std::int64_t count, std::uint8_t* to) {
  genes_.insert(genes_.end(), genes, genes + count);
  runs_.emplace_back(to, count);
}

void Rim::write() {
  const std::uint8_t* from = genes_.data();
  for (const std::span<std::uint8_t> run : runs_) {
    std::copy_n(from, run.size(), run.begin());
    from += run.size();
  }
  genes_.clear();
  runs_.clear();
}

PlotPlayer::PlotPlayer(const Plan& plan, const Kernels& kernels, const Layout& layout)
    : plan_(plan),
      kernels_(kernels),
      lineages_(plan.scenario.inheritance == Inheritance::clone ? 1 : 3),
      lag_(round_up(layout.words + 1, kWidestVector)),
      grid_(layout, 2),
      worker_(layout, plan),
      bits_(kBitArrays * layout.plane_pitch, lag_, true),
      gene_(layout.gene_plane_pitch, 0),
      draws_(layout.rows) {}

void PlotPlayer::play(const Turn& turn, const Box& plot, int turns, Rim& rim) {
  plot_ = plot;
  turns_ = turns;
  grid_.origin = plot.corner - Position{kPlotMargin, kPlotMargin, 0};
  copy_in(turn.grid);
  play_cells(turn);
  copy_out(turn.grid);
  trace_back(turn);
  for (const std::vector<Copy>& copies : copies_) traced_ += copies.size();
  for (int gene = 0; gene < 3; ++gene) hand_down(turn.grid, gene, rim);
}

Band PlotPlayer::within(std::int64_t turns) const {
  const std::int64_t first = (kPlotMargin - turns) / kWidestVector * kWidestVector;
  return {0, first, round_up(kPlotMargin + plot_.shape.rows + turns, kWidestVector) - first};
}

void PlotPlayer::copy_in(const Grid& board) {
  const Layout& layout = board.layout;
  const bool has_barred = board.inert != nullptr || (layout.edges == Edges::walls &&
                                                     board.box().overlap(grid_.box()).shape != grid_.layout.shape);
  grid_.inert = has_barred ? barred() : nullptr;
  for (std::int64_t row = 0, i = 0; row < grid_.layout.rows; ++row) {
    const Across from = across(layout.edges, grid_.origin.row + row, layout.rows);
    const std::int64_t first = layout.word_index(0, from.place);
    for (std::int64_t word = 0; word < grid_.layout.words; ++word, ++i) {
      const std::int64_t column = grid_.origin.column + 64 * word;
      cells(0)[i] = from.wall ? 0 : word_at(layout, board.alive + first, column);
      if (!has_barred) continue;
      const Word open = layout.edges == Edges::wrap ? ~Word{0} : columns_before(layout.shape.columns, column);
      barred()[i] =
          (from.wall ? ~Word{0} : ~open) | (board.inert != nullptr ? word_at(layout, board.inert + first, column) : 0);
    }
  }
}

void PlotPlayer::play_cells(const Turn& turn) {
  const std::int64_t most_rows = band_rows(grid_.layout, false);
  const Turn own{plan_, grid_, turn.sites, turn.number};
  for (int step = 0; step < turns_; ++step) {
    grid_.alive = cells(step);
    grid_.next = cells(step + 1);
    const Band all = within(turns_ - 1 - step);
    for (std::int64_t row = all.row; row < all.row + all.rows; row += most_rows) {
      const Band band{0, row, std::min(most_rows, all.row + all.rows - row)};
      kernels_.bands.apply_rule(own, band, false, worker_);
      if (grid_.inert != nullptr) kernels_.bands.apply_states(own, band, worker_);
      const std::int64_t first = std::max(row, kPlotMargin);
      const Band counted{0, first, std::min(row + band.rows, kPlotMargin + plot_.shape.rows) - first};
      if (counted.rows <= 0) continue;
      changes_[step] = changes_[step] +
                       kernels_.lineages.count_plot(own, counted, plot_.shape.columns, needs_population(step, turns_));
    }
  }
}

/// Those cells are also where every lineage starts.
void PlotPlayer::copy_out(const Grid& board) {
  const Layout& layout = grid_.layout;
  Word* last = ancestors(0);
  std::fill_n(last, layout.plane_pitch, 0);
  for (std::int64_t row = 0; row < plot_.shape.rows; ++row) {
    Word* out = board.next + board.layout.word_index(plot_.corner + Position{row, 0, 0});
    std::int64_t i = layout.word_index({kPlotMargin + row, kPlotMargin, 0});
    for (std::int64_t left = plot_.shape.columns; left > 0; left -= 64, ++i) {
      *out++ = last[i] = cells(turns_)[i] & bit_range(0, left);
    }
  }
  for (int gene = 1; gene < lineages_; ++gene) std::copy_n(last, layout.plane_pitch, ancestors(gene));
}

// A few rows go back through all the turns before the next ones do, so that their ancestors, and later their genes,
// stay in the first-level cache. Each turn lags behind the one that follows it, whose parents it must have.
void PlotPlayer::trace_back(const Turn& turn) {
  for (std::vector<Copy>& copies : copies_) copies.clear();
  const Layout& layout = grid_.layout;
  for (std::int64_t front = 0; front < layout.plane_pitch + turns_ * lag_; front += Births::kMostWords) {
    for (int back = 0; back < turns_; ++back) {
      const Band band = within(back);
      const std::int64_t first = std::max(front - back * lag_, band.row * layout.words);
      const std::int64_t end =
          std::min(front - back * lag_ + Births::kMostWords, (band.row + band.rows) * layout.words);
      if (first < end) trace_words(turn, turns_ - 1 - back, first, end);
    }
  }
}

void PlotPlayer::trace_words(const Turn& turn, int step, std::int64_t first, std::int64_t end) {
  grid_.alive = cells(step);
  const Turn own{plan_, grid_, turn.sites, turn.number + step};
  const Layout& board = turn.grid.layout;
  const PlaneDraws draws = own.draws(Stream::crossover).plane(0);
  for (std::int64_t row = first / grid_.layout.words; row * grid_.layout.words < end; ++row) {
    draws_[row] = turn.grid.row_draws(draws, across(board.edges, grid_.origin.row + row, board.rows).place);
  }
  const Births births{own, draws_.data(), board.shape.columns, first, end, cells(std::max(step - 1, 0)) - lag_};
  for (int gene = 0; gene < lineages_; ++gene) {
    kernels_.lineages.trace(births, gene, ancestors(gene), lists_, copies_[gene]);
  }
}

void PlotPlayer::fetch_gene(const Grid& board, int gene) {
  const Layout& layout = board.layout;
  const std::int64_t side = layout.shape.columns;
  for (std::int64_t row = -turns_; row < plot_.shape.rows + turns_; ++row) {
    const std::uint8_t* from =
        board.genes[gene] + layout.gene_index({across(layout.edges, plot_.corner.row + row, layout.rows).place, 0, 0});
    for (std::int64_t column = -turns_, end = plot_.shape.columns + turns_; column < end;) {
      const std::int64_t first = across(layout.edges, plot_.corner.column + column, side).place;
      const std::int64_t length = std::min(end - column, side - first);
      std::copy_n(from + first, length, gene_at(row, column));
      column += length;
    }
  }
}

void PlotPlayer::hand_down(const Grid& board, int gene, Rim& rim) {
  fetch_gene(board, gene);
  const std::vector<Copy>& copies = copies_[gene % lineages_];
  std::for_each(copies.rbegin(), copies.rend(),
                [genes = gene_.data()](Copy copy) { genes[copy.newborn()] = genes[copy.parent()]; });
  const std::int64_t columns = plot_.shape.columns;
  for (std::int64_t row = 0; row < plot_.shape.rows; ++row) {
    const std::uint8_t* from = gene_at(row, 0);
    std::uint8_t* to = board.genes[gene] + board.layout.gene_index(plot_.corner + Position{row, 0, 0});
    if (std::min(row, plot_.shape.rows - 1 - row) < turns_) {
      rim.keep(from, columns, to);
      continue;
    }
    rim.keep(from, turns_, to);
    std::copy(from + turns_, from + columns - turns_, to + turns_);
    rim.keep(from + columns - turns_, turns_, to + columns - turns_);
  }
}

}  // namespace vida
