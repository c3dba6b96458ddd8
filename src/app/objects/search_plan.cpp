#include "app/objects/search_plan.h"

#include <filesystem>
#include <system_error>

#include "app/console.h"
#include "formats/io/source.h"
#include "text/printable.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::size_t kLargestCheckpoint = std::size_t{1} << 30;

Soups with_search_flags(Soups soups, const Options& options) {
  if (!options.symmetry.empty()) soups.symmetry = options.symmetry;
  for (const std::string& name : symmetries(soups.size.flat())) {
    if (ascii_lower(name) == ascii_lower(soups.symmetry)) soups.symmetry = name;
  }
  if (options.soup_root) soups.root = options.soup_root;
  if (options.turns) soups.turns = *options.turns;
  return soups;
}

/// Empty if there is none yet.
std::string checkpoint_of_search(const Options& options) {
  std::string text;
  options.team.lead([&] {
    std::error_code reported_as_an_output;
    if (std::filesystem::is_regular_file(options.checkpoint, reported_as_an_output)) {
      text = read_text(Source::open(options.checkpoint), kLargestCheckpoint);
    }
  });
  return options.team.share(text);
}

}  // namespace

SearchRecord plan_search(const Options& options) {
  const std::string saved = checkpoint_of_search(options);
  SearchRecord record{{}, SearchOptions{}.soups, {}};
  bool seed_drawn = false;
  if (saved.empty()) {
    SetupRequest request = options.setup;
    request.draw_seed = [&] {
      seed_drawn = true;
      return options.soup_root ? 0 : options.team.share(random_seed());
    };
    record.soups = with_search_flags(soups_of(request), options);
    if (options.soup_root && !seed_drawn) throw InputError(tr("give --seed or --soup-root, not both"));
  } else {
    record = read_search_checkpoint(saved, options.checkpoint);
    if (with_search_flags(soups_of(options.setup, record.soups), options) != record.soups) {
      throw InputError(tr("the checkpoint {} is of other soups; to go on with it give only --soups, or name a new file",
                          printable(options.checkpoint)));
    }
  }
  record.wanted = options.soups.value_or(record.wanted);
  validate(record.soups);
  if (seed_drawn && !options.soup_root && options.team.leads()) tell(tr("the seed is {}", record.soups.seed));
  return record;
}

}  // namespace vida
