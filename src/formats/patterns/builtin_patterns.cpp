#include "formats/patterns/builtin_patterns.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/patterns/pattern_text.h"
#include "text/accents.h"
#include "text/embedded.h"
#include "text/printable.h"
#include "text/words.h"
#include "vida/objects.h"

namespace vida {
namespace {

constexpr std::string_view kBuiltinFolder = "patterns/";

std::string_view builtin_name_of(const EmbeddedFile& file) {
  return file.path.substr(kBuiltinFolder.size(), file.path.rfind('.') - kBuiltinFolder.size());
}

/// Lower-case letters without accents, and digits. Other characters beyond ASCII stay, so that they match nothing.
std::string builtin_name_key(std::string_view name) {
  std::string key = unaccented_lower(name);
  std::erase_if(key, [](char letter) { return std::string_view(" \t-_'").find(letter) != std::string_view::npos; });
  return key;
}

/// The file's own name, and those between the commas of its #N line.
std::vector<std::string_view> builtin_names_of(const EmbeddedFile& file) {
  std::string_view line = file.content.substr(file.content.find("#N ") + 3);
  std::vector<std::string_view> names = split_at(line.substr(0, line.find('\n')), ",");
  names.push_back(builtin_name_of(file));
  return names;
}

/// A code's cells as RLE, so that it is read as any pattern is.
Source coded_source(const CodedPattern& coded, std::string_view code) {
  Box box;
  for (const Position cell : coded.cells) box = box.joined({cell, Shape{}});
  std::string text = fmt::format("x = {}, y = {}{}{}\n", box.shape.columns, box.shape.rows,
                                 coded.flat ? "" : fmt::format(", z = {}", box.shape.planes),
                                 coded.rule ? ", rule = " + to_string(*coded.rule, {1, 1, coded.flat ? 1 : 2}) : "");
  const TextSink append = [&text](std::string_view piece) { text += piece; };
  PatternText out(append);
  RleRunWriter runs(out, false);
  for (const Position cell : coded.cells) runs.put_run(cell - box.corner, 1, 0);
  runs.end();
  out.flush();
  return Source::from_bytes(std::move(text), excerpt(code));
}

}  // namespace

std::vector<std::string> builtin_pattern_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with(kBuiltinFolder)) names.emplace_back(builtin_name_of(file));
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::optional<Source> builtin_pattern(std::string_view name) {
  if (const std::optional<CodedPattern> coded = read_code(name)) return coded_source(*coded, name);
  const std::string key = builtin_name_key(name);
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with(kBuiltinFolder)) continue;
    for (const std::string_view known : builtin_names_of(file)) {
      if (builtin_name_key(known) == key) return Source::from_bytes(std::string(file.content), builtin_name_of(file));
    }
  }
  return std::nullopt;
}

}  // namespace vida
