// As vida/picture_files.h, with the format given apart from the name: an extension such as ".png".
#pragma once

#include <string>
#include <string_view>

#include "vida/picture_files.h"

namespace vida {

void write_image(const Image& image, const std::string& path, std::string_view extension);

/// `before` is as for draw_picture.
void write_picture(const BoardView& board, const std::string& path, std::string_view extension,
                   const PictureOptions& options, const BoardView* before = nullptr);

}  // namespace vida
