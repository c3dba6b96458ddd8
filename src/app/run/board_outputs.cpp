// The outputs of --out: a final board, a file for each turn, or an animation.
#include <algorithm>
#include <memory>

#include "app/run/output.h"
#include "app/run/stoppable_view.h"
#include "app/signals.h"
#include "cluster/shared_game.h"
#include "formats/images/picture_file.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/picture_files.h"

namespace vida {
namespace {

/// How far the view of an animation is fitted to a run that may stop on any turn.
constexpr std::uint64_t kMostTurnsAheadOfAnyEnd = 20'000;

RunOutput::Kind kind_of_output(const BoardOutput& planned) {
  if (planned.kind != BoardOutput::Kind::final_board) return RunOutput::Kind::history;
  return planned.format == BoardFormat::saved_game ? RunOutput::Kind::saved_game : RunOutput::Kind::final_board;
}

class BoardFiles final : public RunOutput {
 public:
  BoardFiles(RunState& run, const BoardOutput& planned)
      : RunOutput(kind_of_output(planned), planned.name.shown()), run_(run), planned_(planned) {}

  std::uint64_t next_due() const override { return planned_.turns.after(run_.turn()); }
  bool marks_changes() const override { return is_picture(planned_.format) && picture().mark == Mark::changes; }

  void after_turn() override {
    if (kind() == Kind::history && planned_.turns.has(run_.turn())) write_board();
  }

  void finish(bool complete) override {
    // A run that ends before --from-turn still gives its last board, rather than nothing.
    if (complete) write_board();
    run_.team.lead([this] { salvage(); });
  }

  void salvage() override {
    if (animation_) animation_->finish();
  }

  std::string written() const override {
    if (count_ == 0) return {};
    switch (planned_.kind) {
      case BoardOutput::Kind::series: return tr_n("{} ({} file)", "{} ({} files)", count_, name(), grouped(count_));
      case BoardOutput::Kind::animation:
        return tr_n("{} ({} frame)", "{} ({} frames)", count_, name(), grouped(count_));
      case BoardOutput::Kind::final_board: break;
    }
    return name();
  }

 private:
  const PictureOptions& picture() const { return run_.options.picture; }

  void write_board() {
    if (last_turn_ == run_.turn()) return;
    const std::string path = planned_.name.at(run_.turn());
    bool stopped = false;
    if (planned_.format == BoardFormat::saved_game) {
      save_game(run_.game, path, run_.options.threads, run_.team);
    } else {
      read_whole_board(run_.game, marks_changes() ? run_.before() : nullptr, run_.team,
                       [&](const BoardView& board, const BoardView* before) {
                         // A macrocell is quick only from the game's own tree, which no view gives.
                         if (planned_.format == BoardFormat::macrocell) return write_view(path, board, before);
                         stopped =
                             !read_until_signal(board, [&](const BoardView& view) { write_view(path, view, before); });
                       });
    }
    if (run_.team.any(stopped)) return;
    last_turn_ = run_.turn();
    ++count_;
  }

  void write_view(const std::string& path, const BoardView& board, const BoardView* before) {
    const bool is_frame = kind() == Kind::history && is_picture(planned_.format) &&
                          !(planned_.format == BoardFormat::gif && picture().orbit > 0);
    if (!is_frame) {
      return write_board_view(
          path, board,
          {.picture = picture(), .one_of_many = kind() == Kind::history, .format = planned_.format, .before = before});
    }
    if (!film_) {
      film_.emplace(picture());
      const std::uint64_t turns = planned_.turns.last - run_.turn();
      const std::uint64_t ahead = run_.options.until == Until::turns ? turns : std::min(turns, kMostTurnsAheadOfAnyEnd);
      film_->look_ahead(run_.game, run_.turn() + ahead, planned_.turns.every, [] { return pending_signal() != 0; });
    }
    const Image& frame = film_->draw(board, before);
    if (planned_.kind == BoardOutput::Kind::series) return write_image(frame, path, extension_of(planned_.format));
    if (!animation_) animation_ = std::make_unique<GifWriter>(path, picture().frames_per_second);
    animation_->add(frame);
  }

  RunState& run_;
  const BoardOutput& planned_;
  std::optional<Film> film_;  // These two are the leader's.
  std::unique_ptr<GifWriter> animation_;
  std::uint64_t count_ = 0;  // Files or frames written.
  std::optional<std::uint64_t> last_turn_;
};

}  // namespace

std::unique_ptr<RunOutput> board_output(RunState& run, const BoardOutput& planned) {
  return std::make_unique<BoardFiles>(run, planned);
}

}  // namespace vida
