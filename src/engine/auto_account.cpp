#include "engine/auto_account.h"

#include <algorithm>
#include <utility>

namespace vida {
namespace {

/// What dense turns earn, as a share of their time: more while most of the game is still to come.
constexpr double kEarlyShare = 0.35;
constexpr double kLateShare = 0.1;
/// The first try may borrow from the turns to come, though those may get cheaper. It gets more only if changing
/// stepper takes more.
constexpr double kLargestLoan = 0.05;
/// No dense turn is faster than this for each birth or death. Erring low costs only a measurement.
constexpr double kLeastTimeOfChange = 3e-10;
/// A board whose turn takes longer plays many at once much faster than one by one.
constexpr double kLargeBoardsTurn = 2e-5;
/// With less time than this to come, a try would cost more than it could gain.
constexpr double kShortestRest = 0.01;
/// The first dense turns also lay out the board. Judged by those, HashLife would keep a game at which it is slower.
constexpr int kFewestMeasurements = 3;

}  // namespace

std::uint64_t HashLifeAccount::dense_turns() const {
  const double doubled = 2 * static_cast<double>(measured_turns_);
  return static_cast<std::uint64_t>(std::clamp(dense_time() / (measured_turn_ + 1e-9), 2.0, std::max(doubled, 16.0)));
}

double HashLifeAccount::dense_time() const {
  return measured_turn_ > kLargeBoardsTurn ? std::max(0.05, spent_ / 8) : std::max(2e-4, spent_ / 32);
}

void HashLifeAccount::note_dense(std::uint64_t turns, double time, std::uint64_t changes, std::uint64_t left) {
  spent_ += time;
  measured_turns_ = std::max<std::uint64_t>(turns, 1);
  const double before = std::exchange(measured_turn_, time / static_cast<double>(measured_turns_));
  dense_turn_ = least_turn_ = ++measurements_ == 1 ? measured_turn_ : std::min(before, measured_turn_);
  measured_changes_ = static_cast<double>(changes);
  credit_ += time * (static_cast<double>(left) * dense_turn_ > 16 * spent_ ? kEarlyShare : kLateShare);
}

bool HashLifeAccount::try_hashlife(std::uint64_t left, double time_to_change) {
  if (measurements_ < kFewestMeasurements) return false;
  const double to_come = static_cast<double>(left) * dense_turn_;
  // A caller that asks for a few turns at a time may go on for as long again.
  if (std::max(to_come, spent_ / 4) < std::max(4 * time_to_change, kShortestRest)) return false;
  const double for_change = std::min(to_come / 8, 4 * time_to_change);
  const double loan = has_borrowed_ ? 0 : std::max(std::min(to_come / 4, kLargestLoan), for_change);
  const bool was_faster = hashlife_time_ < 0.8 * dense_turn_ * hashlife_turns_;
  if (!was_faster && credit_ + loan < std::max(least_try_, 4 * time_to_change)) return false;
  has_borrowed_ = true;
  granted_ = credit_ = std::max({credit_ + loan, 2 * time_to_change, least_try_ / 4});
  least_try_ = std::max(least_try_, 2 * granted_);
  hashlife_turns_ = hashlife_time_ = 0;
  return true;
}

void HashLifeAccount::start_with_hashlife() {
  has_borrowed_ = true;
  granted_ = credit_ = kLargestLoan;
}

void HashLifeAccount::note_hashlife(std::uint64_t turns, double time) {
  spent_ += time;
  const double fading = granted_ / (granted_ + time);
  hashlife_turns_ = hashlife_turns_ * fading + static_cast<double>(turns);
  hashlife_time_ = hashlife_time_ * fading + time;
  // Old gains must not pay for a board that has turned chaotic.
  credit_ = std::min(credit_ + static_cast<double>(turns) * dense_turn_ - time, std::max(granted_, spent_ / 4));
}

void HashLifeAccount::note_changes(std::uint64_t changes) {
  const auto now = static_cast<double>(changes);
  dense_turn_ = now < measured_changes_ ? least_turn_ * (now + 1) / (measured_changes_ + 1)
                                        : least_turn_ + (now - measured_changes_) * kLeastTimeOfChange;
}

bool HashLifeAccount::give_up_hashlife(std::uint64_t left, double time_to_change) {
  const double loss_in_turn = hashlife_time_ / std::max(hashlife_turns_, 1e-3) - dense_turn_;
  const double at_stake = std::max(static_cast<double>(left) * loss_in_turn, loss_in_turn > 0 ? spent_ / 4 : 0);
  if (time_to_change < spent_ / 2 && at_stake > 4 * time_to_change) {
    credit_ = 0;
    measured_turns_ = 1;
    measurements_ = 0;
    return true;
  }
  granted_ = credit_ = std::max(granted_, spent_ / 4);
  return false;
}

}  // namespace vida
