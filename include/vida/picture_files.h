// Pictures, charts and meshes as files. A file is replaced whole or not at all. Each function throws InputError for a
// wrong name or option, and Error if the system fails.
#pragma once

#include <memory>
#include <string>

#include "vida/chart.h"
#include "vida/game.h"
#include "vida/image.h"
#include "vida/picture.h"

#pragma GCC visibility push(default)
namespace vida {

/// The bytes of a PNG file.
std::string to_png(const Image& image);

/// As .png, .bmp or .gif, by the extension.
void save(const Image& image, const std::string& path);

/// As .svg or .png.
void save(const Chart& chart, const std::string& path);

/// The board's picture as .png, .bmp or .gif, or its live cells as a mesh, in .stl or .glb. Only a GIF can orbit. Of
/// the options a mesh uses the region alone.
void save_picture(const BoardView& board, const std::string& path, const PictureOptions& options = {});

/// A looping GIF, written as it is played, in memory that does not grow with its length. Without finish(), nothing is
/// replaced.
class GifWriter {
 public:
  /// `frames_per_second` is 1 to kMaxFramesPerSecond.
  GifWriter(const std::string& path, int frames_per_second);
  ~GifWriter();

  /// Every frame has the size of the first, as those of a Film do.
  void add(const Image& frame);
  /// Call it once, after at least one frame.
  void finish();

 private:
  class Encoder;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace vida
#pragma GCC visibility pop
