#include "formats/named_source.h"

#include <filesystem>

#include "formats/patterns/builtin_patterns.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {

NamedSource open_named_source(const std::string& name, const std::string& folder) {
  if (name.find('\0') != std::string::npos) throw InputError(tr("\"{}\" is not a file's name", excerpt(name)));
  const std::string path = std::filesystem::path(folder) / name;
  if (path == "-") return {Source::open(path), ""};
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  if (name.find('/') == std::string::npos && (!exists(status) || is_directory(status))) {
    // A name with an extension is a file's, even if it starts as a code does.
    std::optional<Source> builtin = name.find('.') == std::string::npos ? builtin_pattern(name) : std::nullopt;
    if (builtin) return {std::move(*builtin), name, true};
    if (status.type() == std::filesystem::file_type::not_found && name.find('.') == std::string::npos) {
      const std::vector<std::string> names = builtin_pattern_names();
      throw InputError(tr("{} is neither a file nor a built-in pattern; {}", printable(path),
                          suggestion(name, {names.begin(), names.end()})));
    }
  }
  const bool lasting = is_regular_file(status) && !path.starts_with("/dev/fd/") && path != "/dev/stdin";
  return {Source::open(path), lasting ? path : ""};
}

}  // namespace vida
