#include "app/objects/search_record.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "app/objects/object_table.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/version.h"

namespace vida {
namespace {

constexpr std::string_view kCheckpointKey = "vida_search";
constexpr int kCheckpointVersion = 1;

ObjectCount object_from(const Json& json) {
  ObjectCount object;
  object.code = json.at("code").get<std::string>();
  if (!json.at("name").is_null()) object.name = json.at("name").get<std::string>();
  object.period = json.at("period").get<std::uint64_t>();
  const auto move = json.at("displacement").get<std::array<std::int32_t, 3>>();
  object.displacement = {move[0], move[1], move[2]};
  object.kind = object.displacement != Position{} ? Kind::spaceship
                : object.period > 1               ? Kind::oscillator
                                                  : Kind::still;
  object.cells = json.at("cells").get<std::uint64_t>();
  object.count = json.at("count").get<std::uint64_t>();
  object.samples = json.at("samples").get<std::vector<std::uint64_t>>();
  return object;
}

SearchRecord search_record_from(const Json& json) {
  SearchRecord record{{}, json.at("wanted").get<std::uint64_t>(), search_result_from(json)};
  Soups& soups = record.soups;
  const auto size = json.at("size").get<std::array<std::int64_t, 3>>();
  soups.size = {size[0], size[1], size[2]};
  soups.rule = parse_rule(json.at("rule").get<std::string>(), soups.size);
  soups.density = json.at("density").get<double>();
  soups.symmetry = json.at("symmetry").get<std::string>();
  soups.turns = json.at("turns").get<std::uint64_t>();
  if (json.at("root").is_null()) {
    soups.seed = json.at("seed").get<std::uint64_t>();
  } else {
    soups.root = json.at("root").get<std::string>();
  }
  return record;
}

bool is_sound(const ObjectCount& object) {
  return read_code(object.code) && object.name == printable(object.name) && object.period > 0 &&
         !object.samples.empty();
}

}  // namespace

Json json_of(const SearchResult& result) {
  const std::optional<Lifespan>& longest = result.longest_lived;
  return {{"soups", result.soups},
          {"objects", objects_as_json(result.objects, true)},
          {"unsettled", result.unsettled},
          {"unsettled_count", result.unsettled_count},
          {"longest_lived", longest ? Json{{"sample", longest->sample}, {"turns", longest->turns}} : Json()},
          {"explodes", result.explodes()}};
}

SearchResult search_result_from(const Json& json) {
  SearchResult result;
  result.soups = json.at("soups").get<std::uint64_t>();
  for (const Json& object : json.at("objects")) result.objects.push_back(object_from(object));
  result.unsettled = json.at("unsettled").get<std::vector<std::uint64_t>>();
  result.unsettled_count = json.at("unsettled_count").get<std::uint64_t>();
  if (const Json& longest = json.at("longest_lived"); !longest.is_null()) {
    result.longest_lived = {longest.at("sample").get<std::uint64_t>(), longest.at("turns").get<std::uint64_t>()};
  }
  result.seconds = json.value("seconds", 0.0);
  return result;
}

Json json_of(const SearchRecord& record) {
  const Soups& soups = record.soups;
  Json json = json_of(record.result);
  json.update({{"rule", to_string(soups.rule, soups.size)},
               {"size", json_of(soups.size)},
               {"density", soups.density},
               {"symmetry", soups.symmetry},
               {"seed", soups.root ? Json() : Json(soups.seed)},
               {"root", soups.root ? Json(*soups.root) : Json()},
               {"turns", soups.turns},
               {"version", version()}});
  return json;
}

std::string checkpoint_text(const SearchRecord& record) {
  Json json{{kCheckpointKey, kCheckpointVersion}, {"wanted", record.wanted}};
  json.update(json_of(record));
  return json_line(json);
}

SearchRecord read_search_checkpoint(const std::string& text, const std::string& path) {
  if (text.substr(0, 200).find(kCheckpointKey) == std::string::npos) {
    throw InputError(tr("{} is not the checkpoint of a search, and was left as it is", printable(path)));
  }
  try {
    const Json json = Json::parse(text);
    if (json.at(std::string(kCheckpointKey)) != kCheckpointVersion) {
      throw InputError(tr("{} is the checkpoint of a later version of vida", printable(path)));
    }
    SearchRecord record = search_record_from(json);
    if (std::all_of(record.result.objects.begin(), record.result.objects.end(), is_sound)) return record;
  } catch (const Json::exception&) {  // Their words are about JSON, which the user never wrote.
  }
  throw InputError(tr("the checkpoint {} is damaged or cut short, and was left as it is", printable(path)));
}

}  // namespace vida
