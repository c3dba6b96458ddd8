#include "analysis/search/soup_player.h"

namespace vida {
namespace {

constexpr std::uint64_t kMostSolidWork = 1 << 23;
/// With a spaceship no hash comes back, so the board is also looked at on this turn and ever more rarely after it.
constexpr std::int64_t kFirstSolidLook = 64;

class SolidSoupPlayer final : public SoupPlayer {
 public:
  SolidSoupPlayer(Classifier& classifier, std::int64_t most_turns)
      : classifier_(classifier), most_turns_(most_turns), grid_(classifier.rule()) {}

  std::optional<SettledSoup> play(const Points& soup) override {
    if (!grid_.lay(soup)) return std::nullopt;
    const std::uint64_t most_work = grid_.work() + kMostSolidWork + 256 * soup.size();
    const std::uint64_t most_alive = 4000 + 8 * soup.size();
    RepeatWatch watch;
    std::int64_t not_before = 0;
    std::int64_t not_after = kFirstSolidLook;
    for (std::int64_t turn = 1; grid_.step() && grid_.alive() <= most_alive; ++turn) {
      if (grid_.alive() == 0) return SettledSoup{{}, turn};
      const bool last = turn >= most_turns_ || grid_.work() > most_work;
      const bool repeats = watch.repeats(grid_.hash()) && turn >= not_before;
      if (!repeats && turn < not_after && !last) continue;
      grid_.read(cells_);
      Ash ash = divide_into_groups(cells_, turn, classifier_, {repeats ? turn : turn / 4, 16});
      if (ash.rest.empty() && never_meet(ash.groups, turn)) return SettledSoup{std::move(ash), turn};
      if (last) break;
      if (repeats) not_before = turn + turn / 2;
      if (turn >= not_after) not_after = turn + turn / 2;
    }
    return std::nullopt;
  }

 private:
  Classifier& classifier_;
  std::int64_t most_turns_;
  Grid grid_;
  Points cells_;
};

}  // namespace

std::unique_ptr<SoupPlayer> solid_soup_player(Classifier& classifier, std::int64_t most_turns) {
  return std::make_unique<SolidSoupPlayer>(classifier, most_turns);
}

}  // namespace vida
