// The two palettes, and the dark one's colours by name for the terminal.
#pragma once

#include "render/image.h"
#include "vida/palette.h"

namespace vida {

inline constexpr Palette kDarkPalette{
    .page{13, 17, 23},
    .dead{26, 32, 44},
    .live{236, 242, 250},
    .inert{122, 130, 144},
    .outline{168, 178, 196},
    .copy{255, 255, 255},
    .newborn{96, 230, 140},
    .died{240, 96, 96},
    .line{72, 84, 104},
    .text{230, 237, 243},
    .faint_text{145, 156, 172},
    .sites{{{26, 32, 44}, {255, 112, 67}, {214, 102, 255}, {74, 222, 128}, {56, 200, 255}, {255, 221, 51}}},
    .embers{{{255, 190, 64}, {250, 112, 56}, {206, 52, 84}, {122, 36, 96}}}};

inline constexpr Palette kLightPalette{
    .page{255, 255, 255},
    .dead{238, 240, 244},
    .live{24, 28, 36},
    .inert{150, 156, 168},
    .outline{96, 104, 120},
    .copy{0, 0, 0},
    .newborn{0, 150, 80},
    .died{214, 48, 48},
    .line{168, 175, 188},
    .text{16, 18, 24},
    .faint_text{72, 78, 90},
    .sites{{{238, 240, 244}, {214, 72, 24}, {150, 48, 200}, {16, 140, 72}, {0, 120, 200}, {184, 136, 0}}},
    .embers{{{190, 40, 70}, {236, 100, 50}, {246, 160, 60}, {250, 208, 130}}}};

constexpr Colour kPageColour = kDarkPalette.page;
constexpr Colour kDeadColour = kDarkPalette.dead;
constexpr Colour kInertColour = kDarkPalette.inert;
constexpr Colour kLiveColour = kDarkPalette.live;
constexpr Colour kCopyColour = kDarkPalette.copy;
constexpr Colour kLineColour = kDarkPalette.line;
constexpr Colour kTextColour = kDarkPalette.text;
constexpr Colour kFaintTextColour = kDarkPalette.faint_text;

constexpr Colour site_colour(Site site) { return kDarkPalette.site(site); }
inline Colour fading_colour(int age, int states) { return kDarkPalette.fading(age, states); }
inline Colour cell_colour(const Scenario& scenario, Cell cell) { return kDarkPalette.cell(scenario, cell); }

/// For a cell too small to have an outline: its colour, moved just far enough from the board's to be seen.
Colour visible_colour(const Palette& palette, Colour colour);

}  // namespace vida
