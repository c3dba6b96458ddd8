#include "render/caption.h"

#include <algorithm>
#include <array>

#include "model/seed.h"
#include "render/lettering/font.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"

namespace vida {

std::string inheritance_name(Inheritance form) {
  // In the order of Inheritance.
  constexpr std::array kNames{translatable("none"), translatable("average"),   translatable("ranked"),
                              translatable("peak"), translatable("crossover"), translatable("clone")};
  return tr(kNames[static_cast<std::size_t>(form)]);
}

std::vector<std::string> game_facts(const Scenario& scenario) {
  constexpr std::size_t kLongestRule = 56;
  const std::string size = shape_text(scenario.shape);
  std::vector<std::string> facts{excerpt(to_string(scenario.rule, scenario.shape), kLongestRule),
                                 scenario.edges == Edges::none    ? tr("no edges")
                                 : scenario.edges == Edges::walls ? tr("{} with walls", size)
                                                                  : size};
  if (scenario.has_genes()) facts.push_back(tr("{} inheritance", inheritance_name(scenario.inheritance)));
  if (scenario.selection > 0) facts.push_back(tr("selection {}", scenario.selection));
  if (depends_on_seed(scenario)) facts.push_back(tr("seed {}", scenario.seed));
  return facts;
}

void draw_headline(Image& image, Rectangle area, const BoardView& board, float size, Colour colour) {
  const Figures& figures = board.figures();
  std::string count = grouped(figures.alive);
  if (figures.alive == UINT64_MAX) {
    const std::string digits = board.exact_alive();
    count = decimal(std::stod(digits.substr(0, 6)) / 1e5, 3) + "×" + power_of_ten(static_cast<int>(digits.size()) - 1);
  }
  const std::string turn = tr("Turn {}", grouped(figures.turn));
  const std::string alive = tr_n("{} live cell", "{} live cells", figures.alive, count);
  const auto fits = [&] { return text_width(turn + "  " + alive, size) <= area.width; };
  while (size > 1 && !fits()) size = std::max(size - 0.5F, 1.0F);
  draw_text(image, area.x, area.y, turn, size, colour);
  if (fits()) draw_text(image, area.x + area.width - text_width(alive, size), area.y, alive, size, colour);
}

void Notes::add(std::string text, Swatch swatch) { notes_.push_back({std::move(text), std::move(swatch)}); }

std::vector<Rectangle> Notes::places(int width) const {
  const bool swatches =
      std::any_of(notes_.begin(), notes_.end(), [](const Note& note) { return note.swatch != nullptr; });
  const int line = swatches ? swatch_side() + scaled(6) : line_height(text_size_);
  std::vector<Rectangle> places;
  Rectangle next{0, 0, 0, line};
  for (const Note& note : notes_) {
    next.width = text_width(note.text, text_size_) + (note.swatch ? line : 0);
    if (next.x > 0 && next.x + next.width > width) next = {0, next.y + line, next.width, line};
    places.push_back(next);
    next.x += next.width + scaled(16);
  }
  return places;
}

int Notes::height(int width) const {
  const std::vector<Rectangle> all = places(width);
  return all.empty() ? 0 : all.back().y + all.back().height;
}

void Notes::draw(Image& image, int x, int y, int width) const {
  const std::vector<Rectangle> all = places(width);
  for (std::size_t i = 0; i < notes_.size(); ++i) {
    const Note& note = notes_[i];
    const Rectangle place{x + all[i].x, y + all[i].y, all[i].width, all[i].height};
    const Rectangle square{place.x, place.y + (place.height - swatch_side()) / 2, swatch_side(), swatch_side()};
    if (note.swatch && square.y >= 0 && square.x + square.width <= image.width() &&
        square.y + square.height <= image.height()) {
      note.swatch(image, square);
    }
    draw_text(image, place.x + (note.swatch ? place.height : 0), place.y + (place.height - line_height(text_size_)) / 2,
              note.text, text_size_, colour_);
  }
}

}  // namespace vida
