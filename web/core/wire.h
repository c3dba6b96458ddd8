// The library's values as the page's JSON. web/src/protocol.ts has the shapes.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "vida/board.h"
#include "vida/image.h"

namespace vida {

inline void to_json(nlohmann::json& json, Position at) { json = {at.row, at.column, at.plane}; }
inline void to_json(nlohmann::json& json, Shape shape) { json = {shape.rows, shape.columns, shape.planes}; }
inline void to_json(nlohmann::json& json, const Box& box) { json = {{"corner", box.corner}, {"shape", box.shape}}; }
inline void to_json(nlohmann::json& json, Colour colour) {
  json = fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

inline void from_json(const nlohmann::json& json, Position& at) { at = {json.at(0), json.at(1), json.at(2)}; }
inline void from_json(const nlohmann::json& json, Box& box) {
  const Position sides = json.at("shape");
  box = {json.at("corner"), {sides.row, sides.column, sides.plane}};
}

namespace web {

using Json = nlohmann::json;
using Bytes = std::vector<std::uint8_t>;

/// A count that travels as text.
inline std::uint64_t count_in(const Json& json) { return std::stoull(json.get<std::string>()); }

}  // namespace web
}  // namespace vida
