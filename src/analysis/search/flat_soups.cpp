// A spaceship that is clear of the rest is taken off the board and flies by arithmetic. It is put back before anything
// can reach it, so the result is that of playing every cell.
#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/search/soup_player.h"
#include "analysis/search/tiles.h"

namespace vida {
namespace {

constexpr std::uint64_t kMostFlatWork = 1 << 26;
/// In one call of Tiles::play: about 600 tiles at once, four times what Conway's longest-lived soups take.
constexpr std::uint64_t kMostWorkAtOnce = 60'000;
constexpr std::uint64_t kMostFlatAlive = 20'000;

/// What is taken for a spaceship: routinely, and when the board would otherwise be too small.
struct ShipLimits {
  std::uint64_t alive;
  std::int64_t period;
};
constexpr ShipLimits kUsualShips{36, 16};
constexpr ShipLimits kRareShips{2000, 1024};

class FlatSoupPlayer final : public SoupPlayer {
 public:
  FlatSoupPlayer(Classifier& classifier, std::int64_t most_turns)
      : classifier_(classifier), most_turns_(most_turns), tiles_(classifier.rule()) {}

  std::optional<SettledSoup> play(const Points& soup) override {
    start(soup);
    const std::uint64_t most_work = tiles_.work() + kMostFlatWork + 1024 * soup.size();
    most_alive_ = kMostFlatAlive + 8 * soup.size();
    RepeatWatch watch;
    std::int64_t not_before = 0;
    while (land_ships()) {
      const std::uint64_t work_before = tiles_.work();
      tiles_.play();
      turn_ += Tiles::kTurns;
      if (tiles_.work() - work_before > kMostWorkAtOnce + soup.size()) break;
      if (turn_ >= most_turns_ || tiles_.work() > most_work) return settled();
      if (turn_ % (2 * Tiles::kTurns) == 0) lift_ships(kUsualShips);
      if (tiles_.near_edge()) {
        lift_ships(kRareShips);
        if (tiles_.near_edge()) return settled();
      }
      // Every third time, so that period 3 shows at once.
      const bool repeats = tiles_.asleep() || (turn_ % (3 * Tiles::kTurns) == 0 && watch.repeats(tiles_.awake_hash()));
      if (!repeats || turn_ < not_before) continue;
      if (std::optional<SettledSoup> found = settled()) return found;
      not_before = turn_ + turn_ / 4;
    }
    return std::nullopt;
  }

 private:
  struct Flight {
    Placed ship;
    Course course;
  };

  void start(const Points& soup) {
    tiles_.clear();
    flights_.clear();
    turn_ = 0;
    cells_ = soup;
    const Span span = span_of(soup);
    // In the middle of a tile.
    constexpr int kMiddle = (Tiles::kCells + TileBoard::kSide) / 2;
    const Point sides = span.sides();
    move_points(cells_, Point{0, kMiddle - sides.row / 2, kMiddle - sides.column / 2} - span.low);
    offset_ = cells_[0] - soup[0];
    tiles_.add(cells_);
  }

  void lift_ships(ShipLimits limits) {
    tiles_.find_lone_ranges(ranges_);
    for (const TileRange& range : ranges_) {
      const std::uint64_t alive = tiles_.alive(range);
      // Until ash or a spaceship has parted from it, the one range is the soup itself.
      if (alive == 0 || alive > limits.alive || (turn_ < 128 && ranges_.size() == 1)) continue;
      tiles_.read(cells_, range);
      const std::optional<Placed> ship = classifier_.place(cells_, turn_, limits.period);
      if (!ship || !ship->orbit->travels()) continue;
      const Course course = ship->course();
      const auto meets = [&](const Flight& other) { return may_meet(course, other.course, turn_); };
      if (std::any_of(flights_.begin(), flights_.end(), meets)) continue;
      flights_.push_back({*ship, course});
      tiles_.clear(range);
    }
  }

  /// Whether a cell on the board could touch it within the next turns, even at the speed of light.
  bool is_within_reach(const Course& course) const {
    constexpr double kReach = Tiles::kTurns + 2;
    std::array<int, 3> first{};
    std::array<int, 3> last{};
    for (std::size_t axis = 1; axis < 3; ++axis) {
      const double now = course.speed[axis] * static_cast<double>(turn_);
      const double then = now + course.speed[axis] * Tiles::kTurns;
      const double low = course.low[axis] + std::min(now, then) - kReach;
      const double high = course.high[axis] + std::max(now, then) + kReach;
      if (high < 0 || low >= Tiles::kCells) return false;
      first[axis] = std::max(0, static_cast<int>(low)) / TileBoard::kSide;
      last[axis] = std::min(Tiles::kCells - 1, static_cast<int>(high)) / TileBoard::kSide;
    }
    return tiles_.occupied({first[2], last[2], first[1], last[1]});
  }

  /// Returns false if one has no room.
  bool land_ships() {
    for (std::size_t i = flights_.size(); i-- > 0;) {
      if (!is_within_reach(flights_[i].course)) continue;
      cells_.clear();
      flights_[i].ship.add_cells(turn_, cells_);
      if (!tiles_.add(cells_)) return false;
      flights_.erase(flights_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return true;
  }

  std::optional<SettledSoup> settled() {
    if (!tiles_.asleep() && tiles_.alive() > most_alive_) return std::nullopt;
    tiles_.read(cells_);
    Ash ash = divide_into_groups(cells_, turn_, classifier_, {std::clamp<std::int64_t>(turn_, 64, 4096), 64});
    if (!ash.rest.empty()) return std::nullopt;
    for (const Flight& flight : flights_) ash.groups.push_back(flight.ship);
    if (!never_meet(ash.groups, turn_)) return std::nullopt;
    for (Placed& group : ash.groups) group.corner = group.corner - offset_;
    return SettledSoup{std::move(ash), turn_};
  }

  Classifier& classifier_;
  std::int64_t most_turns_;
  Tiles tiles_;
  std::vector<Flight> flights_;  // No two of them meet.
  std::int64_t turn_ = 0;
  Point offset_;  // From the soup's positions to the board's.
  std::uint64_t most_alive_ = 0;
  Points cells_;
  std::vector<TileRange> ranges_;
};

}  // namespace

std::unique_ptr<SoupPlayer> flat_soup_player(Classifier& classifier, std::int64_t most_turns) {
  return std::make_unique<FlatSoupPlayer>(classifier, most_turns);
}

}  // namespace vida
