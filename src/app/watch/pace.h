// When turns are played, and how many at a time.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>

namespace vida {

using WatchClock = std::chrono::steady_clock;

/// A power of two, so that a frame's turns are one too at the high speeds.
constexpr std::uint64_t kFramesPerSecond = 32;
constexpr std::chrono::microseconds kFrameInterval{1'000'000 / kFramesPerSecond};

/// In turns a second.
constexpr std::array<std::uint64_t, 10> kSpeeds{1, 2, 5, 10, 20, 30, 60, 120, 300, 1000};
/// As fast as the machine can.
constexpr std::uint64_t kFullSpeed = 0;
/// In a frame. A board that has settled would otherwise leap to the last turn at once.
constexpr std::uint64_t kMostTurnsAtFullSpeed = 1 << 16;
constexpr int kOpeningSpeedLevel = 3;
constexpr int kStorySpeedLevel = 1;

/// Past the list comes full speed. Without edges a turn may cost next to nothing, so the speed goes on doubling
/// instead.
constexpr int top_speed_level(bool edges) { return edges ? int{kSpeeds.size()} : 61; }
constexpr std::uint64_t speed_at(int level, bool edges) {
  if (level < int{kSpeeds.size()}) return kSpeeds[static_cast<std::size_t>(level)];
  return edges ? kFullSpeed : std::uint64_t{2} << level;
}

/// Keeps to a speed, and measures the one that is reached.
class Pacer {
 public:
  Pacer() = default;
  /// The first turn is due at once.
  Pacer(std::uint64_t speed, WatchClock::time_point now)
      : speed_(speed), next_turn_(now), next_frame_(now), since_(now) {}

  WatchClock::time_point next_due() const { return std::max(next_turn_, next_frame_); }

  /// The turns for this frame. Those that a slow machine has fallen behind by are forgiven, not owed.
  std::uint64_t take_turns(WatchClock::time_point now) {
    if (speed_ == kFullSpeed) return kMostTurnsAtFullSpeed;
    next_frame_ = now + kFrameInterval;
    if (speed_ > kSpeeds.back()) return speed_ / kFramesPerSecond;
    const WatchClock::duration period = WatchClock::duration(std::chrono::seconds(1)) / static_cast<int>(speed_);
    next_turn_ = std::max(next_turn_, now - 4 * kFrameInterval);
    const WatchClock::rep turns = (now - next_turn_) / period + 1;
    next_turn_ += turns * period;
    return static_cast<std::uint64_t>(turns);
  }

  void count(std::uint64_t turns, WatchClock::time_point now) {
    counted_ += turns;
    const std::chrono::duration<double> span = now - since_;
    if (span < std::chrono::seconds(1)) return;
    rate_ = static_cast<double>(counted_) / span.count();
    counted_ = 0;
    since_ = now;
  }
  /// Turns a second; 0 until it is known.
  double rate() const { return rate_; }

 private:
  std::uint64_t speed_ = kFullSpeed;
  WatchClock::time_point next_turn_;
  WatchClock::time_point next_frame_;
  WatchClock::time_point since_;
  std::uint64_t counted_ = 0;
  double rate_ = 0;
};

}  // namespace vida
