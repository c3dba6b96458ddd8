#include "render/palette.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "text/translate.h"

namespace vida {
namespace {

constexpr int kLeastContrast = 44;

/// A strong hue stands out even at the board's brightness.
int contrast_between(Colour a, Colour b) {
  const int widest = std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
  return std::max(std::abs(luminance(a) - luminance(b)), widest / 3);
}

}  // namespace

const Palette& palette_of(Theme theme) { return theme == Theme::light ? kLightPalette : kDarkPalette; }

Colour Palette::fading(int age, int states) const {
  return along_gradient(embers, static_cast<float>(age - 1) / static_cast<float>(std::max(states - 3, 1)));
}

Colour Palette::cell(const Scenario& scenario, Cell cell) const {
  switch (cell.state) {
    case State::alive: return scenario.has_genes() ? gene_colour(cell.genes) : live;
    case State::inert: return inert;
    case State::fading: return fading(cell.age, scenario.rule.states);
    case State::dead: break;
  }
  return dead;
}

bool Palette::hides(Colour colour) const { return contrast_between(colour, dead) < kLeastContrast; }

Colour visible_colour(const Palette& palette, Colour colour) {
  while (palette.hides(colour)) colour = mix(colour, palette.live, 0.08F);
  return colour;
}

std::string site_label(Site site) {
  // In the order of Site.
  constexpr std::array kLabels{translatable("plain"),   translatable("contaminated"), translatable("poisoned"),
                               translatable("fertile"), translatable("portal"),       translatable("radioactive")};
  return tr(kLabels[static_cast<std::size_t>(site)]);
}

Colour position_colour(Position at, Shape shape) {
  // Cool colours, so that none is taken for a fading cell's.
  constexpr std::array<Colour, 5> kAurora{
      {{190, 255, 150}, {70, 240, 190}, {60, 180, 255}, {130, 120, 255}, {225, 110, 250}}};
  const auto share = [](std::int64_t index, std::int64_t side) {
    return (static_cast<float>(index) + 0.5F) / static_cast<float>(side) - 0.5F;
  };
  return along_gradient(kAurora, 0.5F + 0.8F * share(at.row, shape.rows) + 0.35F * share(at.column, shape.columns) +
                                     0.2F * share(at.plane, shape.planes));
}

}  // namespace vida
