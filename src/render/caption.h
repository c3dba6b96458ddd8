// The words around a picture. Their height never depends on the turn, so that the frames of an animation match.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "vida/game.h"
#include "vida/image.h"

namespace vida {

/// In the user's language. Files and flags know a form by its key alone.
std::string inheritance_name(Inheritance form);

/// The rule, the size and the edges, the inheritance, and the seed if it matters.
std::vector<std::string> game_facts(const Scenario& scenario);

/// The turn and the number of live cells, at the top of the area and smaller than `size` if they would not fit.
void draw_headline(Image& image, Rectangle area, const BoardView& board, float size, Colour colour);

/// Short texts, each after its swatch if it has one, that run on into as many lines as they need.
class Notes {
 public:
  using Swatch = std::function<void(Image&, Rectangle square)>;

  Notes() = default;
  Notes(float text_size, Colour colour) : text_size_(text_size), colour_(colour) {}

  void add(std::string text, Swatch swatch = {});
  int swatch_side() const { return scaled(17); }
  int height(int width) const;
  /// Leaves out a swatch that would fall off the image.
  void draw(Image& image, int x, int y, int width) const;

 private:
  struct Note {
    std::string text;
    Swatch swatch;
  };

  int scaled(int pixels) const { return static_cast<int>(static_cast<float>(pixels) * text_size_); }
  std::vector<Rectangle> places(int width) const;

  float text_size_ = 1;
  Colour colour_;
  std::vector<Note> notes_;
};

}  // namespace vida
