#include "render/charts/scale.h"

#include <algorithm>
#include <cstdint>

#include "render/charts/canvas.h"
#include "render/lettering/font.h"
#include "text/numbers.h"
#include "text/printable.h"

namespace vida {
namespace {

constexpr std::size_t kLongestAxisName = 28;

int exponent_of(double value) { return static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-9)); }

/// With the digits that ticks `step` apart need. Long round numbers get a power of ten, that of `largest`.
std::string tick_label(double value, double step, double largest) {
  if (value == 0) return "0";
  const std::string sign = value < 0 ? "−" : "";
  const int exponent = exponent_of(largest);
  if (exponent < 8 || exponent - exponent_of(step) > 3) {
    return sign + decimal(std::abs(value), std::max(0, -exponent_of(step)));
  }
  return sign + decimal(std::abs(value) / std::pow(10, exponent), std::max(0, exponent - exponent_of(step))) + "×" +
         power_of_ten(exponent);
}

}  // namespace

void ValueRange::add(double value) {
  if (!std::isfinite(value) || (positive_only && value <= 0)) return;
  low = std::min(low, value);
  high = std::max(high, value);
  whole = whole && value == std::floor(value);
}

AxisScale::AxisScale(const ChartAxis& axis, ValueRange values, double padding) : axis_(axis), whole_(values.whole) {
  if (!axis.names.empty()) {
    low_ = -0.5;
    high_ = static_cast<double>(axis.names.size()) - 0.5;
    whole_ = true;
    return;
  }
  if (values.low > values.high) values.low = values.high = axis.logarithmic ? 1 : 0;
  low_ = axis.low.value_or(values.low);
  high_ = axis.high.value_or(values.high);
  if (axis.logarithmic) {
    low_ = std::floor(std::log10(low_ > 0 ? low_ : values.low));
    high_ = std::log10(high_ > 0 ? high_ : values.high);
    whole_ = true;
  }
  if (!(high_ > low_)) high_ = low_ + std::max(1.0, std::abs(low_) * 1e-9);
  const double margin = (high_ - low_) * padding;
  if (low_ != 0 && !axis.low && !axis.logarithmic) low_ -= margin;
  high_ += margin;
}

float AxisScale::share(double value) const {
  if (axis_.logarithmic && axis_.names.empty()) value = value > 0 ? std::log10(value) : low_;
  return static_cast<float>(std::clamp((value - low_) / (high_ - low_), 0.0, 1.0));
}

std::vector<AxisTick> AxisScale::ticks_every(double step) const {
  std::vector<AxisTick> ticks;
  const double first = std::ceil(low_ / step - 1e-9);
  const auto count = static_cast<std::int64_t>(std::floor(high_ / step + 1e-9) - first) + 1;
  for (std::int64_t i = 0; i < count; ++i) {
    const double value = (first + static_cast<double>(i)) * step;
    if (!axis_.names.empty()) {
      ticks.push_back({value, excerpt(axis_.names[static_cast<std::size_t>(value)], kLongestAxisName)});
    } else if (axis_.logarithmic) {
      const double power = std::pow(10, value);
      ticks.push_back(
          {power, high_ > 5 && value > 1 ? power_of_ten(static_cast<int>(value)) : tick_label(power, power, 1)});
    } else {
      ticks.push_back({value, tick_label(value, step, std::max(std::abs(low_), std::abs(high_)))});
    }
  }
  return ticks;
}

std::vector<AxisTick> AxisScale::ticks(float length, bool across) const {
  const bool named = !axis_.names.empty();
  const double span = high_ - low_;
  if (!std::isfinite(span)) return {};
  const int finest = exponent_of(span / 100);
  for (int exponent = whole_ ? std::max(finest, 0) : finest;; ++exponent) {
    for (const int factor : {1, 2, 5}) {
      const double step = factor * std::pow(10, exponent);
      std::vector<AxisTick> ticks = ticks_every(step);
      float room = named ? 16 : std::clamp(length / 8, 24.0F, 48.0F);
      for (const AxisTick& tick : ticks) room = std::max(room, across ? room_for(tick.label) + (named ? 4 : 22) : 0);
      if (step / span * length >= room || ticks.size() < 2) return ticks;
    }
  }
}

}  // namespace vida
