#include <algorithm>
#include <filesystem>
#include <utility>

#include "formats/io/source.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/sweep.h"

namespace vida {
namespace {

constexpr std::uint64_t kMostPipedSweepBytes = 1 << 28;

void check_varied_keys(const std::vector<Variation>& variations) {
  for (auto variation = variations.begin(); variation != variations.end(); ++variation) {
    const std::string_view key = setting_key(variation->key);
    if (key == "seed") throw InputError(tr("the seed cannot be varied: give the first seed and the number of seeds"));
    const auto same = [&](const Variation& other) { return setting_key(other.key) == key; };
    const bool adds_up = variation->key == "place" || key == "sites" || key == "set";
    if (!adds_up && std::any_of(variations.begin(), variation, same)) {
      throw InputError(tr("{} is varied twice", excerpt(variation->key)));
    }
  }
}

/// Each combination reads the file again, which a pipe does not allow.
void keep_piped_content(SetupRequest& request) {
  std::error_code ignored;
  if (request.content || (request.file != "-" && !std::filesystem::is_other(request.file, ignored))) return;
  const Source source = Source::open(request.file);
  if (source.size() > kMostPipedSweepBytes) {
    throw InputError(tr("{} is too large for a sweep to keep: save it as a file", source.name()));
  }
  std::string bytes(static_cast<std::size_t>(source.size()), '\0');
  source.read_at(0, bytes);
  request.content = std::move(bytes);
  request.file = source.name();
}

}  // namespace

Sweep make_sweep(SetupRequest request, std::vector<Variation> variations, const SweepOptions& options) {
  check_varied_keys(variations);
  keep_piped_content(request);
  request.draw_seed = [seed = request.draw_seed ? request.draw_seed() : random_seed()] { return seed; };
  std::vector<std::string> keys;
  keys.reserve(variations.size());
  for (const Variation& variation : variations) keys.push_back(variation.key);

  auto setup_of = [request = std::move(request), keys = std::move(keys)](const std::vector<std::string>& values) {
    SetupRequest varied = request;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (keys[i] == "preset") {
        varied.preset = values[i];
      } else {
        varied.settings.push_back({keys[i], values[i]});
      }
    }
    Setup setup = read_setup(varied);
    if (setup.saved) {
      throw InputError(tr("{} is a saved game: add {} to sweep new games from its board", printable(request.file),
                          request.wording ? request.wording("fork", "") : "fork"));
    }
    return setup;
  };
  return {std::move(variations), std::move(setup_of), options};
}

}  // namespace vida
