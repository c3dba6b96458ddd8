#include "render/charts/trace.h"

#include <cstddef>
#include <utility>

namespace vida {
namespace {

constexpr std::size_t kMaxTraceSpans = 512;  // Each about as wide as a line.

}  // namespace

void Trace::add(std::uint64_t turn, double value) {
  last_ = {turn, value};
  if (spans_.empty()) first_ = last_;
  while ((turn - first_.turn) >> span_bits_ >= kMaxTraceSpans) {
    ++span_bits_;
    for (const Extremes& span : std::exchange(spans_, {})) merge(span);
  }
  merge({last_, last_});
}

void Trace::merge(Extremes next) {
  const auto span_of = [&](Point point) { return (point.turn - first_.turn) >> span_bits_; };
  if (spans_.empty() || span_of(spans_.back().low) != span_of(next.low)) return spans_.push_back(next);
  if (next.low.value < spans_.back().low.value) spans_.back().low = next.low;
  if (next.high.value > spans_.back().high.value) spans_.back().high = next.high;
}

std::vector<Trace::Point> Trace::points() const {
  if (spans_.empty()) return {};
  std::vector<Point> points{first_};
  const auto append = [&](Point point) {
    if (point.turn > points.back().turn) points.push_back(point);
  };
  for (const Extremes& span : spans_) {
    const bool rising = span.low.turn < span.high.turn;
    append(rising ? span.low : span.high);
    append(rising ? span.high : span.low);
  }
  append(last_);
  return points;
}

}  // namespace vida
