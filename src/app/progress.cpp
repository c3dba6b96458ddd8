#include "app/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/console.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr double kBarDelaySeconds = 0.5;
constexpr double kBarRedrawSeconds = 0.1;
constexpr double kRateMemorySeconds = 10;
constexpr double kStandstillSeconds = 2;
constexpr double kLongestForecastSeconds = 1000 * 86400;
constexpr std::size_t kWidestBar = 20;

std::string bar_text(double share, std::size_t width) {
  const auto filled = static_cast<std::size_t>(share * static_cast<double>(width));
  if (!locale_is_utf8()) return std::string(filled, '#') + std::string(width - filled, '-');
  std::string bar;
  for (std::size_t i = 0; i < width; ++i) bar += i < filled ? "█" : "░";
  return bar;
}

}  // namespace

std::string duration_text(double seconds) {
  if (seconds < 59.5) return decimal(seconds, seconds < 0.1 ? 3 : seconds < 1 ? 2 : seconds < 10 ? 1 : 0) + " s";
  const auto whole = static_cast<std::uint64_t>(std::round(std::min(seconds, 1e18)));
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  if (whole < 86400) return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
  return fmt::format("{} d {} h", grouped(whole / 86400), whole / 3600 % 24);
}

std::string rate_text(double per_second) {
  constexpr std::array<const char*, 9> kPrefixes{"", " k", " M", " G", " T", " P", " E", " Z", " Y"};
  std::size_t prefix = 0;
  for (; per_second >= 999.5 && prefix + 1 < kPrefixes.size(); ++prefix) per_second /= 1000;
  return decimal(per_second, per_second < 9.995 ? 2 : per_second < 99.95 ? 1 : 0) + kPrefixes[prefix];
}

ProgressBar::ProgressBar(bool wanted, std::uint64_t first, std::uint64_t last, Unit unit)
    : shown_(wanted && last > first && can_redraw(Channel::error)),
      unit_(unit),
      first_(first),
      last_(last),
      reached_(first) {}

void ProgressBar::update(std::uint64_t reached) {
  if (!shown_) return;
  const double seconds = clock_.seconds();
  if (seconds < kBarDelaySeconds || seconds - drawn_seconds_ < kBarRedrawSeconds) return;
  drawn_seconds_ = seconds;
  reached = std::clamp(reached, reached_, last_);
  if (reached != reached_) {
    const double kept = std::exp((moved_seconds_ - seconds) / kRateMemorySeconds);
    recent_count_ = recent_count_ * kept + static_cast<double>(reached - reached_);
    recent_seconds_ = recent_seconds_ * kept + seconds - moved_seconds_;
    reached_ = reached;
    moved_seconds_ = seconds;
  }

  // The last columns stay free: a line that wraps, also by the echo of Ctrl-C, cannot be written over.
  const auto width = static_cast<std::size_t>(std::max(terminal_size(Channel::error).columns - 3, 1));
  const double share = static_cast<double>(reached_ - first_) / static_cast<double>(last_ - first_);
  std::string text = figures(share, seconds);
  const std::size_t bar_width = std::min(kWidestBar, width / 4);
  text = bar_width + 1 + display_width(text) > width ? std::string(fit_width(text, width))
                                                     : bar_text(share, bar_width) + ' ' + text;
  drawn_width_ = std::min(width, std::max(drawn_width_, display_width(text)));
  print_to_error('\r' + text + std::string(drawn_width_ - display_width(text), ' '));
}

void ProgressBar::erase() {
  if (drawn_width_ != 0) print_to_error('\r' + std::string(drawn_width_ + 2, ' ') + '\r');
  drawn_width_ = 0;
}

// Where a forecast would mean nothing, the time so far stands in its place and shows that the work goes on.
std::string ProgressBar::figures(double share, double seconds) const {
  constexpr std::array<std::array<std::string_view, 2>, 3> kWords{
      {{translatable("turn {}"), translatable("{} turns/s")},
       {translatable("soup {}"), translatable("{} soups/s")},
       {translatable("game {}"), translatable("{} games/s")}}};
  const auto [place, speed] = kWords[static_cast<std::size_t>(unit_)];
  const auto time_text = [](double time) { return time < 10 ? decimal(time, 0) + " s" : duration_text(time); };
  std::string text = fmt::format("{:3}%  {}  ", static_cast<int>(share * 100), tr(place, grouped(reached_)));
  if (reached_ == first_) return text + tr("{} so far", time_text(seconds));
  const double rate = recent_count_ / recent_seconds_;
  const double left = std::ceil(static_cast<double>(last_ - reached_) / rate);
  text += tr(speed, rate_text(rate)) + "  ";
  const bool stands_still = seconds - moved_seconds_ > std::max(kStandstillSeconds, 2 / rate);
  return text + (stands_still || left > kLongestForecastSeconds ? tr("{} so far", time_text(seconds))
                                                                : tr("{} left", time_text(left)));
}

}  // namespace vida
