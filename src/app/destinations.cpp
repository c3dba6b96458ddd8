#include "app/destinations.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "app/console.h"
#include "formats/io/output_file.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

std::filesystem::path resolved_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path resolved =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? std::filesystem::path(path) : resolved;
}

/// A device, such as /dev/null, can take any number of outputs.
bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  if (a == "-" || b == "-" || std::filesystem::is_character_file(a, ignored)) return false;
  return resolved_path(a) == resolved_path(b) || std::filesystem::equivalent(a, b, ignored);
}

/// Whether the output is written at that path. A series can only do so at a turn whose digits are in the path.
bool writes_to(const PlannedOutput& output, const std::string& path) {
  const OutputName& name = output.name;
  if (!name.is_series()) return is_same_file(name.shown(), path);
  const std::string file = resolved_path(path).filename().string();
  for (std::size_t first = 0; first < file.size(); ++first) {
    const std::size_t end = std::min(file.find_first_not_of("0123456789", first), file.size());
    for (std::size_t length = 1; first + length <= end; ++length) {
      const auto turn = static_cast<std::uint64_t>(to_integer(file.substr(first, length)).value_or(-1));
      if (output.turns.has(turn) && is_same_file(name.at(turn), path)) return true;
    }
  }
  return false;
}

bool ends_meet(const PlannedOutput& a, const PlannedOutput& b) {
  return writes_to(a, b.name.at(b.turns.first)) || writes_to(a, b.name.at(b.turns.last));
}

void check_distinct(const PlannedOutput& a, const PlannedOutput& b) {
  if (!ends_meet(a, b) && !ends_meet(b, a)) return;
  throw InputError(tr("{} {} and {} {} would write the same file: give each a name of its own", a.flag, a.name.shown(),
                      b.flag, b.name.shown()));
}

void check_spares_inputs(const PlannedOutput& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code ignored;
    if (input == output.may_replace || !std::filesystem::is_regular_file(input, ignored)) continue;
    if (writes_to(output, input)) {
      throw InputError(tr("{} {} would replace {}, which this game starts from: give it another name", output.flag,
                          output.name.shown(), input));
    }
  }
}

}  // namespace

bool is_standard_output(const std::string& path) {
  if (path == "-") return true;
  struct stat named {};
  struct stat out {};
  if (::stat(path.c_str(), &named) != 0 || ::fstat(STDOUT_FILENO, &out) != 0) return false;
  if (S_ISCHR(out.st_mode) && ::isatty(STDOUT_FILENO) == 0) return false;  // Nothing gets mixed up in /dev/null.
  return named.st_dev == out.st_dev && named.st_ino == out.st_ino;
}

bool check_destinations(const std::vector<PlannedOutput>& outputs, const std::vector<std::string>& inputs,
                        bool prints_json) {
  std::string on_standard_output = prints_json ? "--json" : "";
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    const std::string path = output->name.at(output->turns.first);
    (output->grows ? check_growable : check_writable)(path);
    check_spares_inputs(*output, inputs);
    for (auto earlier = outputs.begin(); earlier != output; ++earlier) check_distinct(*earlier, *output);
    if (!is_standard_output(path)) continue;
    const std::string flag = fmt::format("{} {}", output->flag, path);
    if (!on_standard_output.empty()) {
      throw InputError(
          tr("{} and {} would both write to standard output: send one to a file", on_standard_output, flag));
    }
    on_standard_output = flag;
  }
  for (const PlannedOutput& output : outputs) {
    if (output.name.warning()) warn(*output.name.warning());
  }
  return !prints_json && !on_standard_output.empty();
}

}  // namespace vida
