// Reads the values of the picture flags, and names them in the library's errors.
#pragma once

#include <string_view>

#include "vida/picture.h"

namespace vida {

/// Applies one flag, such as ("--view", "plane=3"). A switch ignores the value. Throws InputError for a wrong one.
void set_picture_option(PictureOptions& options, std::string_view flag, std::string_view value);

/// As check_picture, with the flag to change at the start of the message.
void check_picture_flags(const Scenario& scenario, const PictureOptions& options);

}  // namespace vida
