// A live cell may have any colour, so everything else is told apart by its shape as well.
#include "render/planes/cell_painter.h"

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
bool in_corner(float x, float y) { return x + y < -0.95F; }
bool in_corner_edge(float x, float y) { return x + y < -0.7F; }
bool in_trefoil(float x, float y) { return in_disc(x, y) && y * (y * y - 3 * x * x) > 0; }

/// In the order of kSiteKinds.
constexpr std::array<bool (*)(float, float), 5> kSiteSymbols{in_cross, in_triangle, in_plus, in_ring, in_trefoil};

void fill_outlined(Image& image, Rectangle area, Colour colour, Colour outline, int line) {
  image.fill(area, outline);
  image.fill(shrunk_by(area, line), colour);
}

// Sites stay behind the cells, so their colours are mostly the board's.
constexpr float kSiteTint = 0.1F;
constexpr float kSiteSymbolInk = 0.48F;
constexpr float kSiteFrameInk = 0.75F;
constexpr float kSitePatchTint = 0.2F;

}  // namespace

CellPainter::Stencil::Stencil(int pixels, bool (*inside)(float, float)) : side(std::max(pixels, 0)) {
  constexpr int kSamples = 2;  // Few shades leave a palette to the cells.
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
    : hatching(side, in_hatching),
      diamond(side, in_diamond),
      halo(side, in_disc),
      disc(side - 2 * line, in_disc),
      corner(side, in_corner),
      corner_edge(side, in_corner_edge) {}

CellPainter::CellPainter(int scale, const Palette& palette)
    : palette_(palette),
      scale_(scale),
      gap_(scale < kMarkedScale ? 0 : 1 + scale / 40),
      line_(1 + scale / 20),
      margin_(scale < 10 ? line_ : line_ + 1),
      whole_(scale - gap_, line_ + scale / 14),
      framed_(scale - gap_ - 2 * margin_, line_) {
  const int side = scale - gap_ - 2 * (scale < 10 ? line_ : scale / 6);
  for (std::size_t kind = 0; kind < symbols_.size(); ++kind) symbols_[kind] = Stencil(side, kSiteSymbols[kind]);
}

void CellPainter::paint_dead(Image& image, Rectangle area) const {
  image.fill(area, palette_.dead);
  if (gap_ == 0) return;
  for (int x = scale_ - gap_; x < area.width; x += scale_)
    image.fill({area.x + x, area.y, gap_, area.height}, palette_.page);
  for (int y = scale_ - gap_; y < area.height; y += scale_)
    image.fill({area.x, area.y + y, area.width, gap_}, palette_.page);
}

void CellPainter::paint(Image& image, int x, int y, const CellLook& look) const {
  const Rectangle area{x, y, scale_ - gap_, scale_ - gap_};
  if (scale_ < kMarkedScale) return paint_patch(image, area, look);
  const Colour site = palette_.site(look.site);
  if (look.site == Site::plain) {
    if (look.state != State::alive || look.copy) image.fill(area, palette_.dead);
    paint_state(image, area, look);
  } else if (look.state == State::dead) {
    image.fill(area, mix(palette_.dead, site, kSiteTint));
    symbols_[kind_index(look.site)].apply(image, area, mix(palette_.dead, site, kSiteSymbolInk));
  } else {
    fill_outlined(image, area, palette_.dead, mix(palette_.dead, site, kSiteFrameInk), line_);
    paint_state(image, shrunk_by(area, margin_), look);
  }
  if (!look.changed) return;
  if (look.state == State::alive) {
    whole_.corner_edge.apply(image, area, palette_.page);
    whole_.corner.apply(image, area, palette_.newborn);
  } else {
    const Rectangle ring = shrunk_by(area, look.site == Site::plain && look.state == State::dead ? scale_ / 6 : 0);
    for (const int beyond : {0, ring.width - line_}) {
      image.fill({ring.x + beyond, ring.y, line_, ring.height}, palette_.died);
      image.fill({ring.x, ring.y + beyond, ring.width, line_}, palette_.died);
    }
  }
}

void CellPainter::paint_patch(Image& image, Rectangle area, const CellLook& look) const {
  if (look.changed) {
    image.fill(area, look.state == State::alive ? palette_.newborn : mix(palette_.dead, palette_.died, 0.6F));
  } else if (look.state == State::dead) {
    image.fill(area, mix(palette_.dead, palette_.site(look.site), kSitePatchTint));
  } else if (look.state != State::alive || !palette_.hides(look.colour)) {
    image.fill(area, look.colour);
  } else if (scale_ >= 3) {
    fill_outlined(image, area, look.colour, palette_.outline, 1);
  } else {
    image.fill(area, visible_colour(palette_, look.colour));
  }
}

void CellPainter::paint_state(Image& image, Rectangle area, const CellLook& look) const {
  const Shapes& shapes = look.site == Site::plain ? whole_ : framed_;
  if (look.state == State::inert) {
    image.fill(area, palette_.inert);
    shapes.hatching.apply(image, area, mix(palette_.inert, palette_.page, 0.55F));
  } else if (look.state == State::fading) {
    shapes.diamond.apply(image, area, look.colour);
  } else if (look.state == State::alive && look.copy) {
    shapes.halo.apply(image, area, palette_.copy);
    shapes.disc.apply(image, area, look.colour);
    image.at(area.x + area.width / 2, area.y + area.height / 2) = look.colour;  // A tiny disc covers no whole pixel.
  } else if (look.state == State::alive && palette_.hides(look.colour)) {
    fill_outlined(image, area, look.colour, palette_.outline, 1 + scale_ / 24);
  } else if (look.state == State::alive) {
    image.fill(area, look.colour);
  }
}

}  // namespace vida
