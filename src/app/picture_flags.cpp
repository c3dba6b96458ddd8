// Reads the values of kPictureFlags.
#include <algorithm>
#include <cmath>

#include "model/geometry.h"
#include "render/picture.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

/// The place of the value among the choices.
std::size_t chosen_word(std::string_view flag, std::string_view value, const std::vector<std::string_view>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), ascii_lower(trim_blanks(value)));
  if (found == choices.end())
    throw InputError(tr("{} cannot be \"{}\"; {}", flag, excerpt(value), suggestion(value, choices)));
  return found - choices.begin();
}

void set_picture_view(PictureOptions& options, std::string_view value) {
  const std::vector<std::string_view> parts = split_at(value, "=");
  if (ascii_lower(trim_blanks(parts[0])) != "plane") {
    options.view = static_cast<View>(chosen_word("--view", value, {"planes", "plane=K", "cube", "both"}));
    return;
  }
  const std::int64_t plane = parts.size() == 2 ? to_integer(parts[1]).value_or(0) : 0;
  if (plane < 1 || plane > kMaxSide) {
    throw InputError(tr("--view \"{}\" needs a plane's number, counted from 1, as in plane=3", excerpt(value)));
  }
  options.view = View::plane;
  options.plane = plane - 1;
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
  } else if (flag == "--spin") {
    options.spin = parse_spin(value);
  } else if (flag == "--fps") {
    options.frames_per_second = parse_integer(value, flag, 1, 50);
  } else {
    throw std::invalid_argument("not one of kPictureFlags");
  }
}

}  // namespace vida
