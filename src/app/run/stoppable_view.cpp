#include "app/run/stoppable_view.h"

#include <optional>
#include <string>

#include "app/signals.h"

namespace vida {
namespace {

struct ReadingStopped {};

void stop_if_signalled() {
  if (pending_signal() != 0) throw ReadingStopped{};
}

class StoppableView final : public BoardView {
 public:
  explicit StoppableView(const BoardView& board) : board_(board) {}

  const Scenario& scenario() const override { return board_.scenario(); }
  const Figures& figures() const override { return board_.figures(); }
  std::string exact_alive() const override { return board_.exact_alive(); }
  std::optional<Box> bounds() const override { return board_.bounds(); }

  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override {
    stop_if_signalled();
    board_.read_row(plane, row, out);
  }
  void read_part(Position first, std::int64_t columns, Row& out) const override {
    stop_if_signalled();
    board_.read_part(first, columns, out);
  }
  void for_each_run(const Box& box, const RunVisitor& visit) const override {
    board_.for_each_run(box, [&visit](const Pattern::Run& run) {
      stop_if_signalled();
      visit(run);
    });
  }
  void for_each_block(const Box& box, std::int64_t side, const BlockVisitor& visit) const override {
    board_.for_each_block(box, side, [&visit](Position place, const Block& block) {
      stop_if_signalled();
      visit(place, block);
    });
  }

 private:
  const BoardView& board_;
};

}  // namespace

bool read_until_signal(const BoardView& board, const std::function<void(const BoardView&)>& read) {
  try {
    read(StoppableView(board));
    return true;
  } catch (const ReadingStopped&) {
    return false;
  }
}

}  // namespace vida
