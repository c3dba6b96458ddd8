#include "app/play/manual_setup.h"

#include <algorithm>
#include <bit>
#include <map>

#include "app/picture_flags.h"
#include "app/play/answers.h"
#include "app/play/cell_entry.h"
#include "app/play/page.h"
#include "app/play/setup_questions.h"
#include "app/play/turn_limit.h"
#include "app/watch/watch.h"
#include "model/geometry.h"
#include "model/neighbourhood.h"
#include "model/sites.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr Shape kUsualManualShape{10, 10, 6};
constexpr Shape kUsualConwayShape{14, 36, 1};
constexpr std::size_t kLastSideStep = 2;
// On a 3D board these keep the colours varied.
constexpr double kUsualPortalChance = 0.01;
constexpr double kUsualRadioactiveChance = 0.04;

int lowest_count(Counts set) { return std::countr_zero(set); }
int highest_count(Counts set) { return 31 - std::countl_zero(set); }

/// Runs the questions in order. Going back restores the draft, and offers what was typed before as the default.
class Interview {
 public:
  Interview(Dialogue& dialogue, const Options& options, bool conway)
      : dialogue_(dialogue), options_(options), conway_(conway) {
    draft_.scenario.shape = conway ? kUsualConwayShape : kUsualManualShape;
    draft_.turn_limit = options.turns;
  }

  Match run() {
    if (given("size")) {
      draft_.scenario = read_setup(options_.setup).scenario;
      settle_shape(draft_.scenario.shape);
    }
    say_heading(conway_ ? tr("Classic Conway") : tr("Manual set-up"));
    say(tr("Enter takes the answer in brackets, ? explains and \"back\" goes back."));
    if (!given("size") && !given("edges")) say(tr("The edges wrap. For others, first type \"walls\" or \"no edges\"."));
    const std::vector<std::function<void()>> steps = all_steps();
    while (step_ < steps.size()) {
      const Draft before = draft_;
      asked_ = false;
      try {
        steps[step_]();
        if (asked_) answered_.emplace_back(step_, before);
        ++step_;
      } catch (const GoBack&) {
        if (answered_.empty()) throw;
        std::tie(step_, draft_) = answered_.back();
        answered_.pop_back();
      }
    }
    Match match{{}, draft_.turn_limit, true};
    match.setup.scenario = draft_.scenario;
    return match;
  }

 private:
  struct Draft {
    Scenario scenario;
    std::optional<std::uint64_t> turn_limit;
    std::optional<Edges> edges;
    bool shape_settled = false;
    bool rule_settled = false;
  };

  std::vector<std::function<void()>> all_steps() {
    std::vector<std::function<void()>> steps{[this] { ask_side(&Shape::rows); }, [this] { ask_side(&Shape::columns); }};
    const auto add = [&](void (Interview::*step)()) { steps.emplace_back([this, step] { (this->*step)(); }); };
    if (!conway_) {
      steps.emplace_back([this] { ask_side(&Shape::planes); });
      for (auto step : {&Interview::ask_birth, &Interview::ask_fewest, &Interview::ask_most}) add(step);
      for (auto step : {&Interview::ask_inheritance, &Interview::ask_selection}) add(step);
      for (const SiteKind& kind : kSiteKinds) steps.emplace_back([this, &kind] { ask_chance(kind); });
      for (auto step : {&Interview::ask_mutation, &Interview::ask_fertile_birth, &Interview::ask_seed}) add(step);
    }
    for (auto step : {&Interview::ask_turn_limit, &Interview::ask_cells}) add(step);
    return steps;
  }

  Scenario& scenario() { return draft_.scenario; }
  bool given(std::string_view key) const { return flags_give(options_.setup, key); }
  int neighbours() { return Offsets(scenario().rule.neighbourhood, scenario().shape.flat()).size(); }

  /// An answer that `take` refuses leaves the draft as it was.
  void ask(Question question, const std::function<void(std::string_view)>& take) {
    std::string& remembered = typed_[step_];
    if (!remembered.empty()) question.fallback = remembered;
    question.answers_at_stake = !answered_.empty();
    const Draft before = draft_;
    const std::string typed = dialogue_.ask(question, [&](std::string_view answer) {
      draft_ = before;
      take(answer);
    });
    if (!typed.empty()) remembered = typed;
    asked_ = true;
  }

  void check_size() {
    check_playable(scenario(), shown_game_options(options_));
    check_picture_flags(scenario(), options_.picture);
  }

  /// Starts the scenario from the flags and the defaults for that board.
  void settle_shape(Shape shape) {
    SetupRequest request = options_.setup;
    request.file.clear();
    request.preset.clear();
    request.settings.push_back({"size", shape_text(shape)});
    request.draw_seed = [this] { return drawn_seed_; };
    scenario() = read_setup(request).scenario;
    scenario().edges = draft_.edges.value_or(scenario().edges);
    validate(scenario());
    // What was typed for a 3D board is no good default for a flat one, nor the other way round.
    if (shape.flat() != typed_for_flat_) typed_.erase(typed_.upper_bound(kLastSideStep), typed_.end());
    typed_for_flat_ = shape.flat();
    draft_.shape_settled = true;
    draft_.rule_settled = given("rule");
    check_size();
    if (scenario().edges == Edges::wrap && (shape.rows == 2 || shape.columns == 2 || shape.planes == 2)) {
      say(tr("Along a side of 2, the cell on either hand is the same one, so it counts twice."));
    }
  }

  /// The edges have no question of their own, which would take the next answer of a script.
  void ask_side(std::int64_t Shape::*side) {
    if (draft_.shape_settled) return;
    bool named_edges = false;
    do {
      ask(side_question(side, scenario().shape.*side), [&](std::string_view answer) {
        const std::optional<Edges> edges = edges_answer(answer);
        if ((named_edges = edges.has_value())) {
          draft_.edges = edges;
          return say(edges_chosen(*edges));
        }
        take_side(side, answer);
      });
      if (named_edges) typed_.erase(step_);
    } while (named_edges);
  }

  void take_side(std::int64_t Shape::*side, std::string_view answer) {
    const bool names_sides = answer.find_first_of("xX") != std::string_view::npos;
    if (const auto shape = names_sides ? to_shape(answer) : std::nullopt) {
      if (conway_ && !shape->flat()) throw InputError(tr("Conway's board is flat: give only rows and columns"));
      return settle_shape(*shape);
    }
    scenario().shape.*side = whole_answer(answer, 1, kMaxSide);
    if (side == (conway_ ? &Shape::columns : &Shape::planes)) settle_shape(scenario().shape);
  }

  void ask_birth() {
    if (draft_.rule_settled) return;
    say_heading(scenario().shape.flat() ? tr("The rule. A cell has 8 neighbours. The defaults are Conway's rule.")
                                        : tr("The rule. A cell has 26 neighbours. The defaults make a lively game."));
    Rule& rule = scenario().rule;
    say(scenario().shape.flat() ? tr("For X1 you can also type a whole rule, such as B36/S23 or Seeds.")
                                : tr("For X1 you can also type a whole rule, such as B6/S5..8 or 4555."));
    ask({tr("X1, neighbours for a birth (0 to {})", neighbours()), std::to_string(lowest_count(rule.birth)),
         tr("A dead cell is born when exactly X1 of its neighbours are alive.")},
        [&](std::string_view answer) {
          if (const auto whole = whole_rule_answer(answer, scenario().shape)) {
            rule = *whole;
            draft_.rule_settled = true;
          } else {
            rule.birth = counts(static_cast<int>(whole_answer(answer, 0, neighbours())));
          }
          validate(scenario());
        });
  }

  void ask_fewest() {
    if (draft_.rule_settled) return;
    Counts& survival = scenario().rule.survival;
    ask({tr("X2, fewest neighbours to survive (0 to {})", neighbours()), std::to_string(lowest_count(survival)),
         tr("A live cell survives when from X2 to X3 of its neighbours are alive.")},
        [&](std::string_view answer) {
          const auto fewest = static_cast<int>(whole_answer(answer, 0, neighbours()));
          survival = counts(fewest, std::max(fewest, highest_count(survival)));
        });
  }

  void ask_most() {
    if (draft_.rule_settled) return;
    Counts& survival = scenario().rule.survival;
    const int fewest = lowest_count(survival);
    ask({tr("X3, most neighbours to survive ({} to {})", fewest, neighbours()), std::to_string(highest_count(survival)),
         tr("A live cell survives when from X2 to X3 of its neighbours are alive.")},
        [&](std::string_view answer) {
          if (const auto most = to_integer(answer); most && *most < fewest) {
            throw InputError(tr("X3 cannot be below X2, which is {}; to change X2, type \"back\"", fewest));
          }
          survival = counts(fewest, static_cast<int>(whole_answer(answer, fewest, neighbours())));
        });
  }

  void ask_inheritance() {
    if (given("genes.inheritance")) return;
    explain_inheritance();
    ask(inheritance_question(), [&](std::string_view answer) {
      scenario().inheritance = inheritance_answer(answer);
      validate(scenario());
      check_size();
    });
  }

  void ask_selection() {
    if (given("genes.selection") || scenario().inheritance != Inheritance::clone) return;
    ask(selection_question(scenario().selection),
        [&](std::string_view answer) { scenario().selection = static_cast<int>(whole_answer(answer, 0, 255)); });
  }

  bool asks_chance(const SiteKind& kind) {
    const bool acts_on_genes = kind.site == Site::poisoned || kind.site == Site::radioactive;
    return !given("sites." + std::string(kind.key)) && (scenario().has_genes() || !acts_on_genes);
  }

  void ask_chance(const SiteKind& kind) {
    if (!asks_chance(kind) || chance_left(scenario().sites) == 0) return;
    if (std::none_of(kSiteKinds.data(), &kind, [&](const SiteKind& earlier) { return asks_chance(earlier); })) {
      say_heading(tr("The sites. On each turn, any position may be one of these, by chance."));
    }
    double usual = 0;
    if (!scenario().shape.flat() && kind.site == Site::portal) usual = kUsualPortalChance;
    if (!scenario().shape.flat() && kind.site == Site::radioactive) usual = kUsualRadioactiveChance;
    const Sites before = scenario().sites;
    ask(chance_question(kind.site, before, usual), [&](std::string_view answer) {
      scenario().sites.*kind.chance = chance_answer(answer, before);
      if (is_bare_one(answer)) say(tr("1 means 100%. If you meant 1%, type \"back\" and then 1%."));
    });
  }

  void ask_mutation() {
    if (given("genes.mutation") || !scenario().has_genes() || !can_appear(scenario().sites, Site::radioactive)) return;
    ask({tr("Mutation strength (0 to 255)"), std::to_string(scenario().mutation),
         tr("The most that radiation moves a gene, up or down.")},
        [&](std::string_view answer) { scenario().mutation = static_cast<int>(whole_answer(answer, 0, 255)); });
  }

  void ask_fertile_birth() {
    if (given("sites.fertile_birth") || !can_appear(scenario().sites, Site::fertile)) return;
    const Counts usual = fertile_birth(scenario());
    ask(fertile_birth_question(usual, neighbours()), [&](std::string_view answer) {
      const Counts birth = counts_answer(answer, neighbours());
      if (birth != usual || scenario().rule.arrangements) scenario().sites.fertile_birth = birth;
      validate(scenario());
    });
  }

  void ask_seed() {
    if (given("seed")) return;
    say("");
    ask({tr("Seed (0 to 2^63 - 1)"), std::to_string(drawn_seed_),
         tr("The seed decides all that is left to chance: the same seed gives the same game.")},
        [&](std::string_view answer) {
          scenario().seed = static_cast<std::uint64_t>(whole_answer(answer, 0, kMaxSeed));
        });
  }

  void ask_turn_limit() {
    if (options_.turns) return;
    ask(turn_limit_question(0), [&](std::string_view answer) { draft_.turn_limit = turn_limit_answer(answer, 0); });
  }

  void ask_cells() {
    if (!flags_give_cells(options_.setup)) {
      scenario() = ask_starting_cells(dialogue_, scenario(), shown_game_options(options_), !answered_.empty());
    }
  }

  Dialogue& dialogue_;
  const Options& options_;
  bool conway_;
  std::uint64_t drawn_seed_ = random_seed();
  Draft draft_;
  std::size_t step_ = 0;
  std::vector<std::pair<std::size_t, Draft>> answered_;  // Each step that asked, with the draft before it.
  bool asked_ = false;
  std::map<std::size_t, std::string> typed_;  // By step.
  bool typed_for_flat_ = false;
};

}  // namespace

Match ask_manual_setup(Dialogue& dialogue, const Options& options) { return Interview(dialogue, options, false).run(); }

Match ask_conway_setup(Dialogue& dialogue, const Options& options) { return Interview(dialogue, options, true).run(); }

bool flags_give(const SetupRequest& request, std::string_view key) {
  return std::any_of(request.settings.begin(), request.settings.end(), [&](const Setting& setting) {
    const auto* text = std::get_if<std::string>(&setting.value);
    const bool by_name = setting.name == "set" && text != nullptr;
    const std::string_view name = by_name ? trim_blanks(split_at(*text, "=")[0]) : std::string_view(setting.name);
    // --sites answers every chance: those that it leaves out are 0.
    if (name == "sites") return key.starts_with("sites.") && key != "sites.fertile_birth";
    return setting_key(name) == key;
  });
}

bool flags_give_cells(const SetupRequest& request) {
  constexpr std::array kKeys{"start.density", "start.count", "start.pattern", "start.cells", "start.place"};
  return std::any_of(kKeys.begin(), kKeys.end(), [&](const char* key) { return flags_give(request, key); });
}

}  // namespace vida
