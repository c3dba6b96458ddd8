// Where the parts of a picture go: the caption, the scenes side by side, and the legend.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "render/scene.h"

namespace vida {

/// Never `automatic`, and never a view that needs more planes than the board has.
View chosen_view(const Scenario& scenario, const PictureOptions& options, const Box& shown);

class Composition {
 public:
  /// As large as suits the box, or else fitted to the canvas. It keeps a reference to the scenario and the options.
  Composition(const Scenario& scenario, const PictureOptions& options, View view, const Box& shown,
              std::optional<Extent> canvas = std::nullopt);

  Extent extent() const { return extent_; }
  bool too_large() const;

  /// What is the same in every turn.
  Image backdrop() const;
  void paint(Image& image, const Moment& moment, Painted& painted);

 private:
  void add_scenes(View view, const Box& shown, std::optional<Extent> room);
  void add_notes(View view, const Box& shown, std::int64_t width);
  Extent scenes_extent() const;
  int text_room() const;
  int above() const;
  int below() const;
  template <class Visit>
  void for_each_scene(Visit visit) const;

  const Scenario& scenario_;
  const PictureOptions& options_;
  std::vector<std::unique_ptr<Scene>> scenes_;
  Extent extent_;
  int margin_ = 0;
  float headline_size_ = 1;
  Notes facts_;
  Notes legend_;
};

}  // namespace vida
