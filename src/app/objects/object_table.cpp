#include "app/objects/object_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr std::size_t kMostObjectsShown = 60;

std::string object_speed(const Object& object) {
  return object.kind == Kind::spaceship ? speed_text(object.displacement, object.period) : "";
}

}  // namespace

std::string kind_in_words(const Object& object) {
  if (object.kind == Kind::still) return tr("still life");
  if (object.kind == Kind::oscillator) return tr("oscillator, period {}", grouped(object.period));
  return tr("spaceship, {}, period {}", object_speed(object), grouped(object.period));
}

std::string objects_as_text(const std::vector<ObjectCount>& objects) {
  if (objects.empty()) return "";
  std::vector<std::array<std::string, 4>> rows{{tr("count"), tr("name"), tr("kind"), tr("code")}};
  for (const ObjectCount& object : objects) {
    if (rows.size() > kMostObjectsShown && object.kind != Kind::spaceship) continue;
    rows.push_back({grouped(object.count), object.name, kind_in_words(object), object.code});
  }
  std::array<std::size_t, 3> widths{};
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    const auto blanks = [&](std::size_t i) { return std::string(widths[i] - display_width(row[i]), ' '); };
    text += fmt::format("{}{}  {}{}  {}{}  {}\n", blanks(0), row[0], row[1], blanks(1), row[2], blanks(2), row[3]);
  }
  if (const std::size_t more = objects.size() + 1 - rows.size(); more > 0) {
    text += tr_n("{} rarer object is left out; --out FILE.csv lists all.",
                 "{} rarer objects are left out; --out FILE.csv lists all.", more, grouped(more));
    text += '\n';
  }
  return text;
}

Json objects_as_json(const std::vector<ObjectCount>& objects, bool with_samples) {
  Json list = Json::array();
  for (const ObjectCount& object : objects) {
    const Position move = object.displacement;
    Json entry{{"code", object.code},
               {"name", object.name.empty() ? Json() : Json(object.name)},
               {"kind", to_string(object.kind)},
               {"period", object.period},
               {"displacement", {move.row, move.column, move.plane}},
               {"speed", object.kind == Kind::spaceship ? Json(object_speed(object)) : Json()},
               {"cells", object.cells},
               {"count", object.count}};
    if (with_samples) entry["samples"] = object.samples;
    list.push_back(std::move(entry));
  }
  return list;
}

std::string objects_as_csv(const std::vector<ObjectCount>& objects, bool with_samples) {
  std::string text = fmt::format("code,name,kind,period,speed,cells,count{}\n", with_samples ? ",samples" : "");
  const auto field = [](const std::string& value) {
    return value.find(',') == std::string::npos ? value : fmt::format("\"{}\"", value);
  };
  for (const ObjectCount& object : objects) {
    text += fmt::format("{},{},{},{},{},{},{}", object.code, field(object.name), to_string(object.kind), object.period,
                        field(object_speed(object)), object.cells, object.count);
    text += with_samples ? fmt::format(",{}\n", fmt::join(object.samples, " ")) : "\n";
  }
  return text;
}

}  // namespace vida
