#include "app/play/turn_display.h"

#include "app/console.h"
#include "app/play/page.h"
#include "app/play/turn_report.h"
#include "formats/scenario/scenario_file.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {

TurnDisplay::TurnDisplay(const Options& options, const Game& game, bool& lost_a_file)
    : parent_(options.dir), picture_(options.picture), window_(game), folder_(parent_), lost_a_file_(lost_a_file) {}

bool TurnDisplay::toggle_marks() {
  picture_.mark = picture_.mark == Mark::changes ? Mark::none : Mark::changes;
  return picture_.mark == Mark::changes;
}

void TurnDisplay::show_board(History& history, std::uint64_t limit, bool with_cells) {
  const std::string turn = grouped(history.turn());
  say_heading(history.turn() > limit ? tr("Turn {}", turn) : tr("Turn {} of {}", turn, grouped(limit)));
  if (with_cells) window_.show(history.game(), marked_before(history));
  say_figures(history.game());
}

// The bitmap comes first, so that the board and its figures appear together.
void TurnDisplay::show_turn(History& history, std::uint64_t limit, bool with_cells) {
  const std::string bitmap = write_bitmap(history);
  show_board(history, limit, with_cells);
  if (bitmap.empty()) return say(tr("This turn's bitmap could not be written."));
  say_path(tr("Bitmap:"), bitmap);
}

std::string TurnDisplay::write_bitmap(History& history) {
  std::string path;
  telling_failure([&] { path = folder_.write_bitmap(history.game(), marked_before(history), picture_); });
  return path;
}

void TurnDisplay::keep_setup(const Scenario& scenario) {
  std::string saved;
  telling_failure([&] {
    const std::string path = folder_.path_of("setup.toml");
    write_scenario(path, scenario, tr("To play it again, give this file to vida play."));
    saved = path;
  });
  if (!saved.empty()) say_path(tr("The set-up is saved in"), saved);
}

void TurnDisplay::say_room_for_bitmaps(std::uint64_t turn, std::uint64_t limit) const {
  constexpr double kBytesWorthTelling = 100e6;
  if (turn >= limit) return;
  const double bytes = static_cast<double>(folder_.bitmap_bytes()) * static_cast<double>(limit - turn);
  if (bytes < kBytesWorthTelling) return;
  say(tr("The bitmaps up to turn {} will take {} of disk.", grouped(limit), byte_size(bytes)));
}

const Game* TurnDisplay::marked_before(History& history) const {
  return picture_.mark == Mark::changes ? history.previous(is_signalled) : nullptr;
}

void TurnDisplay::telling_failure(const std::function<void()>& write) {
  try {
    write();
  } catch (const Error& error) {
    lost_a_file_ = true;
    tell(error.what());
  }
}

}  // namespace vida
