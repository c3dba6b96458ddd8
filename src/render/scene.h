// A part of a picture between its caption and its legend: the planes, the cube or the sections.
#pragma once

#include <cstdint>
#include <vector>

#include "render/caption.h"
#include "vida/picture.h"

namespace vida {

/// In pixels. Wide integers, as a size is worked out before it is refused.
struct Extent {
  std::int64_t width = 0;
  std::int64_t height = 0;

  friend bool operator==(const Extent&, const Extent&) = default;
};

/// What changes from one picture to the next.
struct Moment {
  const BoardView& board;
  const BoardView* before;  ///< Null unless changes are to be marked.
  std::uint64_t frame;
};

/// The areas of a backdrop that have been painted over.
class Painted {
 public:
  void add(Rectangle area) {
    if (areas_.size() < kMostAreas) areas_.push_back(area);
  }
  /// Makes the image the backdrop again.
  void wipe(Image& image, const Image& backdrop);

 private:
  static constexpr std::size_t kMostAreas = 20'000;  // From here on, copying everything is as quick.

  std::vector<Rectangle> areas_;
};

class Scene {
 public:
  virtual ~Scene() = default;

  virtual Extent extent() const = 0;
  /// Explains all that the scene can show in any turn.
  virtual void add_legend(Notes& legend) const = 0;
  /// What is the same in every turn, from (x, y) on. The scene must fit in the image.
  virtual void draw_backdrop(Image& /*image*/, int /*x*/, int /*y*/) const {}
  virtual void paint(Image& image, int x, int y, const Moment& moment, Painted& painted) = 0;
};

}  // namespace vida
