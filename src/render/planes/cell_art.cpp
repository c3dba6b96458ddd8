// A live cell may have any colour, so everything else is told apart by its shape as well.
#include "render/planes/cell_art.h"

#include <algorithm>
#include <cmath>

#include "model/sites.h"
#include "render/palette.h"

namespace vida {
namespace {

// Shapes, in a square from -1 to 1 with y down.
bool in_disc(float x, float y) { return x * x + y * y <= 1; }
bool in_diamond(float x, float y) { return std::abs(x) + std::abs(y) <= 1; }
bool in_hatching(float x, float y) { return std::fmod(x + y + 2.2F, 1.0F) < 0.4F; }
bool in_cross(float x, float y) { return std::abs(std::abs(x) - std::abs(y)) < 0.3F && in_diamond(x / 1.8F, y / 1.8F); }
bool in_triangle(float x, float y) { return y > -0.75F && std::abs(x) < (0.95F - y) * 0.56F; }
bool in_plus(float x, float y) { return std::min(std::abs(x), std::abs(y)) < 0.25F; }
bool in_ring(float x, float y) { return in_disc(x, y) && !in_disc(x / 0.58F, y / 0.58F); }
bool in_trefoil(float x, float y) { return in_disc(x, y) && y * (y * y - 3 * x * x) > 0; }

/// In the order of kSiteKinds.
constexpr std::array<bool (*)(float, float), 5> kSiteSymbols{in_cross, in_triangle, in_plus, in_ring, in_trefoil};

Rectangle shrunk_by(Rectangle area, int pixels) {
  return {area.x + pixels, area.y + pixels, area.width - 2 * pixels, area.height - 2 * pixels};
}

bool hard_to_tell(Colour a, Colour b) {
  return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)}) < 56;
}

void fill_outlined(Image& image, Rectangle area, Colour colour, Colour outline, int line) {
  image.fill(area, outline);
  image.fill(shrunk_by(area, line), colour);
}

constexpr Colour kDarkCellOutline{150, 160, 178};

}  // namespace

CellPainter::Stencil::Stencil(int pixels, bool (*inside)(float, float)) : side(std::max(pixels, 0)) {
  constexpr int kSamples = 3;
  const auto place = [&](int pixel, int sample) { return (pixel + (sample + 0.5F) / kSamples) * 2 / side - 1; };
  for (int pixel = 0; pixel < side * side; ++pixel) {
    int hits = 0;
    for (int sample = 0; sample < kSamples * kSamples; ++sample) {
      hits += inside(place(pixel % side, sample % kSamples), place(pixel / side, sample / kSamples)) ? 1 : 0;
    }
    cover.push_back(static_cast<float>(hits) / (kSamples * kSamples));
  }
}

void CellPainter::Stencil::apply(Image& image, Rectangle area, Colour colour) const {
  const Rectangle square = shrunk_by(area, (area.width - side) / 2);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      Colour& pixel = image.at(square.x + x, square.y + y);
      pixel = mix(pixel, colour, cover[y * side + x]);
    }
  }
}

CellPainter::Shapes::Shapes(int side, int line)
    : hatching(side, in_hatching), diamond(side, in_diamond), halo(side, in_disc), disc(side - 2 * line, in_disc) {}

CellPainter::CellPainter(int scale)
    : scale_(scale),
      gap_(1 + scale / 24),
      line_(1 + scale / 20),
      margin_(scale < 10 ? line_ : line_ + gap_),
      whole_(scale - gap_, line_ + scale / 14),
      framed_(scale - gap_ - 2 * margin_, line_) {
  const int side = scale - gap_ - 2 * (margin_ + scale / 14);
  for (std::size_t kind = 0; kind < symbols_.size(); ++kind) symbols_[kind] = Stencil(side, kSiteSymbols[kind]);
}

void CellPainter::paint(Image& image, int x, int y, const CellLook& look) const {
  if (scale_ < kMarkedScale) return paint_patch(image, {x, y, scale_, scale_}, look);
  const Rectangle area{x, y, scale_ - gap_, scale_ - gap_};
  if (look.site == Site::plain) {
    image.fill(area, kDeadColour);
    return paint_state(image, area, look);
  }
  fill_outlined(image, area, kDeadColour, site_colour(look.site), line_);
  if (look.state == State::dead) return symbols_[kind_index(look.site)].apply(image, area, site_colour(look.site));
  paint_state(image, shrunk_by(area, margin_), look);
}

void CellPainter::paint_patch(Image& image, Rectangle area, const CellLook& look) const {
  if (look.state == State::dead) {
    image.fill(area, mix(kDeadColour, site_colour(look.site), 0.35F));
  } else if (look.state == State::alive && scale_ >= 3 && hard_to_tell(look.colour, kDeadColour)) {
    fill_outlined(image, area, look.colour, kDarkCellOutline, 1);
  } else {
    image.fill(area, look.state == State::inert ? kInertColour : look.colour);
  }
}

void CellPainter::paint_state(Image& image, Rectangle area, const CellLook& look) const {
  const Shapes& shapes = look.site == Site::plain ? whole_ : framed_;
  if (look.state == State::inert) {
    image.fill(area, kInertColour);
    shapes.hatching.apply(image, area, kLineColour);
  } else if (look.state == State::fading) {
    shapes.diamond.apply(image, area, look.colour);
  } else if (look.state == State::alive && look.copy) {
    shapes.halo.apply(image, area, kCopyColour);
    shapes.disc.apply(image, area, look.colour);
    image.at(area.x + area.width / 2, area.y + area.height / 2) = look.colour;  // A tiny disc covers no whole pixel.
  } else if (look.state == State::alive) {
    const bool touches_frame = look.site != Site::plain && margin_ == line_;
    Colour outline = hard_to_tell(look.colour, kDeadColour) ? kDarkCellOutline : look.colour;
    if (touches_frame && hard_to_tell(look.colour, site_colour(look.site))) outline = kPageColour;
    fill_outlined(image, area, look.colour, outline, 1 + scale_ / 40);
  }
}

}  // namespace vida
