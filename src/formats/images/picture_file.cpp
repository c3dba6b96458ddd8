#include "formats/images/picture_file.h"

#include <algorithm>
#include <vector>

#include "formats/images/bmp.h"
#include "formats/io/output_file.h"
#include "formats/meshes/meshes.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"

namespace vida {
namespace {

std::string extension_among(const std::string& path, const std::vector<std::string_view>& extensions) {
  std::string extension = format_extension(path);
  if (std::find(extensions.begin(), extensions.end(), extension) != extensions.end()) return extension;
  throw InputError(tr("{}: the extension picks the format, and must be {}", printable(path), one_of(extensions)));
}

}  // namespace

void write_image(const Image& image, const std::string& path, std::string_view extension) {
  if (extension == ".bmp") return write_bmp(image, path);
  if (extension == ".gif") {
    GifWriter gif(path, PictureOptions{}.frames_per_second);
    gif.add(image);
    return gif.finish();
  }
  OutputFile file(path);
  file.write(to_png(image));
  file.commit_without_sync();
}

void write_picture(const BoardView& board, const std::string& path, std::string_view extension,
                   const PictureOptions& options, const BoardView* before) {
  if (extension == ".stl") return write_stl(board, path, options.region);
  if (extension == ".glb") return write_glb(board, path, options.region);
  if (extension != ".gif") return write_image(draw_picture(board, options, 0, before), path, extension);
  Film film(options);
  GifWriter gif(path, options.frames_per_second);
  for (int frame = 0; frame < std::max(options.orbit, 1); ++frame) gif.add(film.draw(board, before));
  gif.finish();
}

void save(const Image& image, const std::string& path) {
  write_image(image, path, extension_among(path, {".png", ".bmp", ".gif"}));
}

void save(const Chart& chart, const std::string& path) {
  write_file(path, extension_among(path, {".svg", ".png"}) == ".png" ? to_png(draw_chart(chart)) : to_svg(chart));
}

void save_picture(const BoardView& board, const std::string& path, const PictureOptions& options) {
  write_picture(board, path, extension_among(path, {".png", ".bmp", ".gif", ".stl", ".glb"}), options);
}

}  // namespace vida
