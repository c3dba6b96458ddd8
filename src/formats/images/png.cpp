#include <png.h>

#include <memory>

#include "text/translate.h"
#include "vida/picture_files.h"

namespace vida {

std::string to_png(const Image& image) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width();
  png.height = image.height();
  png.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  // Left unset, so that only the pages that the file needs are ever mapped.
  const std::unique_ptr<char[]> bytes(new char[size]);  // NOLINT(modernize-avoid-c-arrays)
  if (png_image_write_to_memory(&png, bytes.get(), &size, 0, image.pixels().data(), 0, nullptr) == 0) {
    throw Error(tr("the picture could not be encoded: {}", static_cast<const char*>(png.message)));
  }
  return {bytes.get(), size};
}

}  // namespace vida
