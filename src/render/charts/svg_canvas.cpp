#include <fmt/format.h>

#include <array>

#include "render/charts/canvas.h"
#include "text/printable.h"

namespace vida {
namespace {

std::string svg_escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    const bool markup = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    escaped += markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

std::string svg_colour(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

/// Nothing for an empty value.
std::string svg_attribute(std::string_view name, std::string_view value) {
  return value.empty() ? "" : fmt::format(R"( {}="{}")", name, svg_escaped(value));
}

std::string svg_stroke(Pen pen) {
  std::string attributes = fmt::format(R"( stroke="{}" stroke-width="{}")", svg_colour(pen.colour), pen.width);
  if (pen.opacity < 1) attributes += fmt::format(R"( stroke-opacity="{}")", pen.opacity);
  if (pen.gap > 0) attributes += fmt::format(R"( stroke-dasharray="{} {}")", pen.dash, pen.gap);
  return attributes;
}

std::string svg_points(std::span<const ScreenPoint> points) {
  const int places = points.size() > 400 ? 1 : 2;  // Long lines make up most of a file.
  std::string list;
  for (const ScreenPoint point : points) list += fmt::format("{0:.{2}f},{1:.{2}f} ", point.x, point.y, places);
  return list;
}

}  // namespace

SvgCanvas::SvgCanvas(float width, float height, Colour page, std::string_view title)
    : svg_(fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}"
 font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round" stroke-linecap="round">
<title>{2}</title>
<rect width="{0}" height="{1}" fill="{3}"/>
)",
                       width, height, svg_escaped(title), svg_colour(page))) {}

void SvgCanvas::rule(ScreenPoint from, ScreenPoint to, Pen pen) {
  svg_ += fmt::format("<line x1=\"{:.2f}\" y1=\"{:.2f}\" x2=\"{:.2f}\" y2=\"{:.2f}\"{}/>\n", from.x, from.y, to.x, to.y,
                      svg_stroke(pen));
}

void SvgCanvas::polyline(std::span<const ScreenPoint> points, Pen pen, std::string_view id) {
  const std::string list = svg_points(points);
  svg_ += fmt::format("<polyline{} fill=\"none\"{} points=\"{}{}\"/>\n", svg_attribute("id", id), svg_stroke(pen), list,
                      points.size() == 1 ? list : "");
}

void SvgCanvas::polygon(std::span<const ScreenPoint> corners, Colour colour, std::string_view id) {
  svg_ += fmt::format("<polygon{} fill=\"{}\" points=\"{}\"/>\n", svg_attribute("id", id), svg_colour(colour),
                      svg_points(corners));
}

void SvgCanvas::tile(ScreenPoint low, ScreenPoint high, Colour colour) {
  svg_ += fmt::format(
      "<rect x=\"{:.2f}\" y=\"{:.2f}\" width=\"{:.2f}\" height=\"{:.2f}\" fill=\"{}\" "
      "shape-rendering=\"crispEdges\"/>\n",
      low.x, low.y, high.x - low.x, high.y - low.y, svg_colour(colour));
}

void SvgCanvas::text(ScreenPoint at, std::string_view text, TextStyle style) {
  if (text.empty()) return;
  // In the order of Anchor.
  constexpr std::array<std::string_view, 3> kAnchors{"", "middle", "end"};
  svg_ +=
      fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{}\" fill=\"{}\"{}{}{}>{}</text>\n", at.x, at.y,
                  style.size, svg_colour(style.colour), svg_attribute("class", style.role),
                  svg_attribute("text-anchor", kAnchors[static_cast<std::size_t>(style.anchor)]),
                  svg_attribute("transform", style.upwards ? fmt::format("rotate(-90 {:.1f} {:.1f})", at.x, at.y) : ""),
                  svg_escaped(text));
}

}  // namespace vida
