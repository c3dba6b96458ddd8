#include "app/picture_flags.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "render/reading.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

/// The place of the value among the choices.
std::size_t chosen_word(std::string_view flag, std::string_view value, const std::vector<std::string_view>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), ascii_lower(trim_blanks(value)));
  if (found == choices.end())
    throw InputError(tr("{} cannot be \"{}\"; {}", flag, excerpt(value), suggestion(value, choices)));
  return found - choices.begin();
}

/// A row, a column or a plane as people count them, from 0.
std::optional<std::int64_t> to_place(std::string_view text) {
  const std::optional<std::int64_t> number = to_integer(text);
  return number && *number > 1 - kFarthest && *number <= kFarthest ? std::optional(*number - 1) : std::nullopt;
}

void set_picture_view(PictureOptions& options, std::string_view value) {
  const std::vector<std::string_view> parts = split_at(value, "=");
  if (ascii_lower(trim_blanks(parts[0])) != "plane") {
    options.view =
        static_cast<View>(chosen_word("--view", value, {"auto", "planes", "plane=K", "cube", "both", "sections"}));
    return;
  }
  const std::optional<std::int64_t> plane = parts.size() == 2 ? to_place(parts[1]) : std::nullopt;
  if (!plane)
    throw InputError(tr("--view \"{}\" needs a plane's number, counted from 1, as in plane=3", excerpt(value)));
  options.view = View::plane;
  options.plane = *plane;
}

Box parse_region(std::string_view value) {
  const std::vector<std::string_view> ranges = split_at(value, ",");
  Box region;
  for (std::size_t i = 0; i < std::max<std::size_t>(ranges.size(), 2); ++i) {
    const std::string_view range = ranges.size() == 2 || ranges.size() == 3 ? ranges[i] : "";
    const std::size_t dots = range.find("..");
    const std::optional<std::int64_t> first = to_place(range.substr(0, dots));
    const std::optional<std::int64_t> last = dots == std::string_view::npos ? first : to_place(range.substr(dots + 2));
    if (!first || !last || *last < *first) {
      throw InputError(
          tr("--region cannot be \"{}\"; give the rows, the columns and perhaps the planes, each as first..last, such "
             "as 1..40,11..90",
             excerpt(value)));
    }
    region.corner.*kBoardAxes[i].place = *first;
    region.shape.*kBoardAxes[i].side = *last - *first + 1;
  }
  return region;
}

std::optional<double> to_degrees(std::string_view text, double most) {
  const std::optional<double> degrees = to_decimal(text);
  return degrees && std::abs(*degrees) <= most && text.find('%') == std::string_view::npos ? degrees : std::nullopt;
}

Camera parse_camera(std::string_view value) {
  const std::vector<std::string_view> parts = split_at(value, ",");
  const std::optional<double> azimuth = to_degrees(parts[0], 360);
  const std::optional<double> elevation = parts.size() == 1 ? Camera{}.elevation : to_degrees(parts[1], 90);
  if (!azimuth || !elevation || parts.size() > 2) {
    throw InputError(
        tr("--angle cannot be \"{}\"; give the degrees around the board (-360 to 360) and above it (-90 to 90), as in "
           "35,25",
           excerpt(value)));
  }
  return {*azimuth, *elevation};
}

double parse_spin(std::string_view value) {
  if (const std::optional<double> degrees = to_degrees(value, 180)) return *degrees;
  throw InputError(
      tr("--spin cannot be \"{}\"; give the degrees for each frame, from -180 to 180, such as 2", excerpt(value)));
}

std::string flag_of_picture_option(std::string key) {
  if (key == "plane") return "--view";
  std::replace(key.begin(), key.end(), '_', '-');
  return "--" + key;
}

}  // namespace

void set_picture_option(PictureOptions& options, std::string_view flag, std::string_view value) {
  if (flag == "--view") {
    set_picture_view(options, value);
  } else if (flag == "--scale") {
    options.scale = parse_integer(value, flag, 1, kMaxScale);
  } else if (flag == "--image-size") {
    options.image_size = parse_integer(value, flag, kMinImageSize, kMaxImageSize);
  } else if (flag == "--angle") {
    options.camera = parse_camera(value);
  } else if (flag == "--cut") {
    options.cut = static_cast<Cut>(chosen_word(flag, value, {"none", "corner", "wedge", "half"}));
  } else if (flag == "--theme") {
    options.theme = static_cast<Theme>(chosen_word(flag, value, {"dark", "light"}));
  } else if (flag == "--no-caption") {
    options.caption = false;
  } else if (flag == "--mark") {
    options.mark = static_cast<Mark>(chosen_word(flag, value, {"none", "changes"}));
  } else if (flag == "--region") {
    options.region = parse_region(value);
  } else if (flag == "--follow") {
    options.follow = true;
  } else if (flag == "--spin") {
    options.spin = parse_spin(value);
  } else if (flag == "--orbit") {
    options.orbit = parse_integer(value, flag, 1, kMaxOrbit);
  } else if (flag == "--from-turn") {
    options.from_turn = parse_amount(value, flag, 0, INT64_MAX);
  } else if (flag == "--fps") {
    options.frames_per_second = parse_integer(value, flag, 1, kMaxFramesPerSecond);
  } else {
    throw std::invalid_argument("not a flag of the pictures");
  }
}

void check_picture_flags(const Scenario& scenario, const PictureOptions& options) {
  try {
    check_picture(scenario, options);
  } catch (const SettingError& fault) {
    throw InputError(flag_of_picture_option(fault.key) + ": " + fault.problem);
  }
}

}  // namespace vida
