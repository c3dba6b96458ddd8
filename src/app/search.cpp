// vida search: the census of many soups.
#include "vida/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "app/commands.h"
#include "app/console.h"
#include "app/objects/object_outputs.h"
#include "app/objects/object_table.h"
#include "app/objects/search_plan.h"
#include "app/progress.h"
#include "app/signals.h"
#include "formats/io/output_file.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "vida/census.h"

namespace vida {
namespace {

/// An oscillator of period 2 is rare if so many soups did not give it.
constexpr std::uint64_t kSoupsOfTheCommon = 1000;
constexpr std::size_t kMostUnsettledShown = 10;

std::string replay_command(const Soups& soups, std::uint64_t sample, std::uint64_t turns) {
  const Scenario soup = soup_scenario(soups, sample);
  const std::string cells = soup.start.pattern ? soup.start.pattern_name
                                               : fmt::format("--size {} --density {} --seed {}", shape_text(soups.size),
                                                             soups.density, sample);
  return fmt::format("vida run {} --rule {} --edges none --turns {}", cells, to_string(soups.rule, soups.size), turns);
}

std::string search_headline(const SearchRecord& search) {
  const Soups& soups = search.soups;
  const std::uint64_t count = search.result.soups;
  std::string text =
      tr_n("Rule {}: {} soup of {}, with density {}", "Rule {}: {} soups of {}, with density {}", count,
           to_string(soups.rule, soups.size), grouped(count), shape_text(soups.size), decimal(soups.density, 2));
  return soups.symmetry == Soups{}.symmetry ? text : tr("{} and symmetry {}", text, soups.symmetry);
}

std::string search_as_text(const SearchRecord& search) {
  const SearchResult& result = search.result;
  std::uint64_t objects = 0;
  for (const ObjectCount& object : result.objects) objects += object.count;
  std::string text = search_headline(search) + ".\n";
  text += tr("Objects: {}. Different ones: {}.", grouped(objects), grouped(result.objects.size())) + '\n';
  if (const std::optional<Lifespan>& longest = result.longest_lived) {
    text += tr("The longest-lived soup is {}, which settles at turn {}:", longest->sample, grouped(longest->turns));
    text += "\n  " + replay_command(search.soups, longest->sample, longest->turns) + '\n';
  }
  if (result.unsettled_count > 0) {
    std::vector<std::uint64_t> shown = result.unsettled;
    shown.resize(std::min(shown.size(), kMostUnsettledShown));
    const std::string list =
        fmt::format("{}{}", fmt::join(shown, " "), shown.size() < result.unsettled_count ? " ..." : "");
    text += tr_n("{} soup grew or did not settle, and is not counted: {}",
                 "{} soups grew or did not settle, and are not counted: {}", result.unsettled_count,
                 grouped(result.unsettled_count), list);
    if (!shown.empty()) text += "\n  " + replay_command(search.soups, shown[0], 1000);
    text += '\n';
  }
  return result.objects.empty() ? text : text + '\n' + objects_as_text(result.objects);
}

/// Tells of each spaceship and rare oscillator once.
class Announcer {
 public:
  explicit Announcer(const SearchRecord& search) : soups_(search.soups) {
    for (const ObjectCount& object : search.result.objects) known_.insert(object.code);
  }

  void announce(const SearchResult& result, ProgressBar& bar) {
    std::vector<const ObjectCount*> finds;
    for (const ObjectCount& object : result.objects) {
      if (is_notable(object) && known_.insert(object.code).second) finds.push_back(&object);
    }
    std::stable_sort(finds.begin(), finds.end(), [](auto* a, auto* b) { return a->samples[0] < b->samples[0]; });
    for (const ObjectCount* find : finds) {
      const std::uint64_t sample = find->samples[0];
      const std::uint64_t turns = census(Game(soup_scenario(soups_, sample), {1})).turn;
      const std::string name = find->name.empty() ? find->code : fmt::format("{}, {}", find->name, find->code);
      bar.erase();
      print_to_error(tr("Found {} ({}):", name, kind_in_words(*find)) + "\n  " + replay_command(soups_, sample, turns) +
                     '\n');
    }
  }

 private:
  bool is_notable(const ObjectCount& object) const {
    const std::uint64_t soup = object.samples[0] - (soups_.root ? 0 : soups_.seed);
    return object.kind == Kind::spaceship || object.period > 2 || (object.period == 2 && soup >= kSoupsOfTheCommon);
  }

  const Soups& soups_;
  std::set<std::string> known_;
};

/// Each rank plays an equal part of the soups, and gets the sum of all.
SearchResult play_on_ranks(const Team& team, std::uint64_t first, std::uint64_t end, const PlaySoups& play) {
  const auto start_of = [&](int rank) { return first + (end - first) * rank / team.size(); };
  std::string own;
  team.together([&] {
    const SearchResult part = play(start_of(team.rank()), start_of(team.rank() + 1));
    Json json = json_of(part);
    json["seconds"] = part.seconds;
    own = json.dump();
  });
  SearchResult all;
  for (int rank = 0; rank < team.size(); ++rank) all.add(search_result_from(Json::parse(team.share(own, rank))));
  return all;
}

SearchOptions search_options(const Options& options, const SearchRecord& record) {
  SearchOptions search{record.wanted, options.threads, record.result};
  if (options.team.size() == 1) return search;
  std::array<std::uint64_t, 1> threads{
      static_cast<std::uint64_t>(options.threads > 0 ? options.threads : usable_cores())};
  options.team.sum(threads);
  search.sharers = static_cast<int>(threads[0]);
  search.share = [&team = options.team](std::uint64_t first, std::uint64_t end, const PlaySoups& play) {
    return play_on_ranks(team, first, end, play);
  };
  return search;
}

}  // namespace

int search_command(const Options& options) {
  const Team& team = options.team;
  SearchRecord record = plan_search(options);
  Scenario kind_of_soup = soup_scenario(record.soups, record.soups.seed);
  kind_of_soup.seed = record.soups.seed;
  const ObjectOutputs outputs(options, kind_of_soup);
  bool output_taken = false;
  team.lead([&] {
    std::vector<PlannedOutput> checkpoint;
    if (!options.checkpoint.empty())
      checkpoint.push_back({"--checkpoint", OutputName(options.checkpoint, record.soups.seed)});
    output_taken = outputs.check(checkpoint);
  });

  const SignalGuard signals(SignalGuard::Repeat::ends_process);
  const bool talks = team.leads() && !options.quiet;
  if (talks && record.result.soups > 0) tell(tr("going on after {} soups", grouped(record.result.soups)));
  ProgressBar bar(talks, record.result.soups, std::max(record.wanted, record.result.soups), ProgressBar::Unit::soups);
  Attempts attempts(team, [&] { bar.erase(); });
  const auto save = [&](const SearchResult& result) {
    if (options.checkpoint.empty()) return;
    const auto write = [&] { write_file(options.checkpoint, checkpoint_text({record.soups, record.wanted, result})); };
    attempts.attempt(options.checkpoint, [&] { team.lead(write); });
  };
  Announcer announcer(record);
  Stopwatch since_saved;
  SearchOptions plan = search_options(options, record);
  plan.stop = [&](const SearchResult& so_far) {
    team.lead([&] {
      if (talks) announcer.announce(so_far, bar);
      bar.update(so_far.soups);
    });
    if (team.any(since_saved.seconds() >= options.checkpoint_seconds)) {
      save(so_far);
      since_saved = {};
    }
    return team.any(pending_signal() != 0);
  };
  record.result = search(record.soups, plan);
  bar.erase();

  save(record.result);
  outputs.write(record.result.objects, true, search_headline(record), attempts);
  const auto report = [&] {
    if (record.result.explodes()) {
      warn(tr("the rule explodes: none of its first {} soups settled, so the search went no further",
              grouped(record.result.soups)));
    }
    if (options.json) return print(json_line(json_of(record)));
    if (!options.quiet) (output_taken ? print_to_error : print)(search_as_text(record));
  };
  attempts.attempt("-", [&] { team.lead(report); });
  const int signal = static_cast<int>(~team.least(~static_cast<std::uint64_t>(pending_signal())));
  return signal != 0 && attempts.status() == 0 ? signal_status(signal) : attempts.status();
}

}  // namespace vida
