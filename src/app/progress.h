// The progress bar of a long run, on standard error.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

namespace vida {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// "0.42 s", "12 s", "3 min 05 s", "2 h 10 min" or "4 d 3 h".
std::string duration_text(double seconds);
/// "950", "1.25 k", "38.0 M" or "12.5 G".
std::string rate_text(double per_second);

/// It appears after half a second, is drawn at most ten times a second, and uses no escape codes.
class ProgressBar {
 public:
  enum class Unit : std::uint8_t { turns, soups, games };

  /// It goes from `first` to `last`. One that is not `wanted`, or is not on a terminal, draws nothing.
  ProgressBar(bool wanted, std::uint64_t first, std::uint64_t last, Unit unit = Unit::turns);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  /// Call it also while `reached` stands still, as in the middle of a huge step.
  void update(std::uint64_t reached);
  /// Frees the line for a message, until the next update.
  void erase();

 private:
  std::string figures(double share, double seconds) const;

  bool shown_;
  Unit unit_;
  std::uint64_t first_;
  std::uint64_t last_;
  std::uint64_t reached_;
  Stopwatch clock_;
  double drawn_seconds_ = 0;
  double moved_seconds_ = 0;  // When `reached_` last changed.
  double recent_count_ = 0;   // These two forget the past gradually, and give the rate.
  double recent_seconds_ = 0;
  std::size_t drawn_width_ = 0;
};

}  // namespace vida
