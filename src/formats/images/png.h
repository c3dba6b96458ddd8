#pragma once

#include "formats/images/picture_file.h"

namespace vida {

inline void write_png(const Image& image, const std::string& path) { write_image(image, path, ".png"); }

}  // namespace vida
