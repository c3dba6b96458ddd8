#include "app/run/outputs.h"

#include <algorithm>
#include <exception>

#include "app/console.h"
#include "app/destinations.h"
#include "app/framing.h"
#include "app/run/whole_board.h"
#include "formats/io/output_pipes.h"
#include "formats/saved/saved_game.h"
#include "text/numbers.h"
#include "vida/error.h"

namespace vida {

RunOutputs::RunOutputs(const RunPlan& plan, const Options& options, const Game& game, const Team& team)
    : plan_(plan), options_(options), game_(game), team_(team) {
  for (const BoardOutput& output : plan.boards) boards_.push_back({&output, nullptr, 0, {}});
  if (!plan.plot.empty()) plot_.emplace(game.scenario());
  if (plan.stats.empty()) return;
  const std::optional<GeneFigures>& first_genes = genes();
  with_stats([&] {
    stats_.emplace(is_standard_output(plan.stats) ? "-" : plan.stats, game.figures(), first_genes, plan.every);
  });
}

std::uint64_t RunOutputs::next_due() const {
  if (plot_) return turn() + 1;
  const bool periodic = !plan_.stats.empty() || std::any_of(boards_.begin(), boards_.end(), [](const Board& board) {
    return !board.output->is_final();
  });
  return periodic ? std::min(plan_.last_turn, (turn() / plan_.every + 1) * plan_.every) : plan_.last_turn;
}

bool RunOutputs::after_turn() {
  if (plot_) {
    plot_->add(game_.figures());
    if (plot_->wants_genes()) plot_->add_genes(genes());
  }
  if (!plan_.is_due(turn())) return false;
  if (turn() != plan_.first_turn) write_row();  // StatsFile sees to the first.
  bool wrote_a_board = false;
  for (Board& board : boards_) {
    if (board.output->is_final()) continue;
    write_board(board);
    wrote_a_board = true;
  }
  return wrote_a_board;
}

void RunOutputs::flush() {
  with_stats([this] { stats_->flush(); });
}

void RunOutputs::save_checkpoint() {
  if (plan_.checkpoint.empty() || checkpoint_turn_ == turn()) return;
  // The figures reach the disk first, so that they never stop short of the saved game.
  with_stats([this] { stats_->sync(); });
  save_game(game_, plan_.checkpoint, options_.threads);
  checkpoint_turn_ = turn();
}

void RunOutputs::finish(bool with_boards) {
  std::exception_ptr first_error;
  const auto attempt = [&first_error](const std::function<void()>& work) {
    try {
      work();
    } catch (const Error&) {
      if (!first_error) first_error = std::current_exception();
    }
  };
  attempt([this] { write_row(); });
  attempt([this] { save_checkpoint(); });
  attempt([this] { with_stats([this] { stats_->finish(); }); });
  attempt([this] { write_plot(); });
  for (Board& board : boards_) {
    attempt([&] {
      if (with_boards) write_board(board);
      team_.lead([&board] {
        if (board.animation) board.animation->finish();
      });
    });
  }
  if (first_error) std::rethrow_exception(first_error);
}

std::vector<std::string> RunOutputs::written() const {
  std::vector<std::string> names;
  for (const Board& board : boards_) {
    const std::string name = board.output->name.shown();
    if (board.count == 0) continue;
    if (board.output->is_final()) {
      names.push_back(name);
    } else if (board.output->is_animation()) {
      names.push_back(tr_n("{} ({} frame)", "{} ({} frames)", board.count, name, grouped(board.count)));
    } else {
      names.push_back(tr_n("{} ({} file)", "{} ({} files)", board.count, name, grouped(board.count)));
    }
  }
  for (const std::string& name : {plan_.stats, plan_.plot, plan_.checkpoint}) {
    if (!name.empty() && name != "-") names.push_back(name);
  }
  return names;
}

std::vector<std::string> RunOutputs::unwritten() const {
  std::vector<std::string> names;
  for (const Board& board : boards_) {
    if (board.count == 0) names.push_back(board.output->name.shown());
  }
  return names;
}

const std::optional<GeneFigures>& RunOutputs::genes() {
  if (genes_turn_ != turn()) genes_ = game_.gene_figures();
  genes_turn_ = turn();
  return genes_;
}

void RunOutputs::with_stats(const std::function<void()>& work) {
  if (plan_.stats.empty()) return;
  team_.lead([&] {
    try {
      if (!reader_has_gone_) work();
    } catch (const OutputClosed&) {
      reader_has_gone_ = true;
    }
  });
}

void RunOutputs::write_row() {
  if (plan_.stats.empty()) return;
  const std::optional<GeneFigures>& now = genes();
  with_stats([&] { stats_->add(game_.figures(), now); });
}

PictureOptions RunOutputs::picture_for(const BoardOutput& output) {
  PictureOptions picture = options_.picture;
  if (!plan_.ample_room || !is_picture(output.format)) return picture;
  if (!output.is_final() && series_picture_) return *series_picture_;
  picture.part = output.is_final() ? frame_cells(game_, team_) : frame_path(game_, plan_.last_turn, team_);
  if (!output.is_final()) series_picture_ = picture;
  return picture;
}

void RunOutputs::write_board(Board& board) {
  if (board.last_turn == turn()) return;
  const std::string path = board.output->name.at(turn());
  const BoardFileOptions file_options{.picture = picture_for(*board.output),
                                      .frame = board.count,
                                      .threads = options_.threads,
                                      .one_of_many = board.output->name.is_series(),
                                      .ample_room = plan_.ample_room,
                                      .format = board.output->format};
  const auto write = [&](const BoardView& view) {
    if (!board.output->is_animation()) return write_board_view(path, view, file_options);
    const Image frame = draw_picture(view, file_options.picture, board.count);
    // Held aside, so that an animation whose write failed is dropped and never finished.
    std::unique_ptr<GifWriter> animation = std::move(board.animation);
    if (!animation) animation = std::make_unique<GifWriter>(path, options_.picture.frames_per_second);
    animation->add(frame);
    board.animation = std::move(animation);
  };
  if (board.output->format == BoardFormat::saved_game) {
    save_game(game_, path, options_.threads);
  } else if (!read_whole_board(game_, team_, write)) {
    return;
  }
  board.last_turn = turn();
  ++board.count;
}

void RunOutputs::write_plot() {
  if (!plot_) return;
  plot_->add_genes(genes());
  team_.lead([this] { plot_->write(plan_.plot); });
}

}  // namespace vida
