#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "analysis/explain/explain_parts.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/explain.h"

namespace vida {
namespace {

/// More positions than this are no help to a reader.
constexpr std::size_t kMostListedNeighbours = 8;

/// The same thing said of the last turn and of the next.
struct Tensed {
  std::string_view past;
  std::string_view future;
};

/// In the order of Outcome.
constexpr std::array<Tensed, 10> kHeadlines{{
    {translatable("No birth in this turn"), translatable("Next turn it stays dead")},
    {translatable("Born in this turn"), translatable("Next turn it is born")},
    {translatable("Born in this turn"), translatable("Next turn it is born")},
    {translatable("No birth in this turn"), translatable("Next turn it stays dead")},
    {translatable("Survived this turn"), translatable("Next turn it survives")},
    {translatable("Died of loneliness in this turn"), translatable("Next turn it dies of loneliness")},
    {translatable("Died of overcrowding in this turn"), translatable("Next turn it dies of overcrowding")},
    {translatable("Died in this turn"), translatable("Next turn it dies")},
    {translatable("It was fading in this turn"), translatable("Next turn it fades further")},
    {"", translatable("It is inert")},
}};

constexpr std::array kGeneColours{translatable("red"), translatable("green"), translatable("blue")};

class CellSentences {
 public:
  CellSentences(const CellTurn& turn, const Scenario& scenario, bool past, bool with_places)
      : turn_(turn), scenario_(scenario), past_(past), with_places_(with_places) {}

  std::string paragraph() const {
    const std::string headline = tensed(kHeadlines[static_cast<std::size_t>(turn_.outcome)]);
    if (headline.empty()) return {};
    return paragraph_of({headline + ": " + reason() + '.', short_axis(), fertility(), genes(), radiation(), poison(),
                         portal(), fading()});
  }

 private:
  template <class... Args>
  std::string tensed(Tensed forms, const Args&... args) const {
    const std::string_view form = past_ ? forms.past : forms.future;
    return form.empty() ? std::string() : tr(form, args...);
  }

  std::string place(Position at) const { return position_text(at, scenario_.shape); }
  bool born() const { return turn_.outcome == Outcome::born; }
  bool goes_by_neighbours() const {
    return !turn_.origin && turn_.outcome != Outcome::fades && turn_.outcome != Outcome::stays_inert;
  }

  std::size_t times_counted(Position at) const {
    return static_cast<std::size_t>(std::count_if(turn_.neighbours.begin(), turn_.neighbours.end(),
                                                  [at](const LiveNeighbour& each) { return each.at == at; }));
  }

  std::vector<Position> distinct_neighbours() const {
    std::vector<Position> distinct;
    for (const LiveNeighbour& neighbour : turn_.neighbours) {
      if (std::find(distinct.begin(), distinct.end(), neighbour.at) == distinct.end()) distinct.push_back(neighbour.at);
    }
    return distinct;
  }

  std::string neighbours() const {
    const std::size_t count = turn_.neighbours.size();
    if (count == 0)
      return tensed({translatable("it had no live neighbours"), translatable("it has no live neighbours")});
    std::string number = tensed({translatable("it had {}"), translatable("it has {}")},
                                tr_n("{} live neighbour", "{} live neighbours", count, count));
    const std::vector<Position> distinct = distinct_neighbours();
    if (!with_places_ || distinct.size() > kMostListedNeighbours) return number;
    std::vector<std::string> places;
    places.reserve(distinct.size());
    for (const Position at : distinct) places.push_back(place(at));
    return tr("{}, at {}", number, all_in_words(places));
  }

  std::string reason() const {
    const bool alive = turn_.before.state == State::alive;
    if (turn_.outcome == Outcome::stays_inert) return tr("it never changes, and never counts as a neighbour");
    if (turn_.outcome == Outcome::fades) return tr("a fading cell does not count, and nothing is born on it");
    if (turn_.outcome == Outcome::copied) {
      return tr("it is an exact copy of the newborn on the portal at {}", place(*turn_.origin));
    }
    if (turn_.origin) {
      return tensed({translatable("the portal at {} sent a copy here, but the site was contaminated"),
                     translatable("the portal at {} sends a copy here, but the site will be contaminated")},
                    place(*turn_.origin));
    }
    if (turn_.outcome == Outcome::blocked) {
      return tensed({translatable("{}, enough for a birth, but the site was contaminated"),
                     translatable("{}, enough for a birth, but the site will be contaminated")},
                    neighbours());
    }
    if (turn_.by_arrangement) {
      return turn_.after.state == State::alive ? tr("{}, in an arrangement that the rule allows", neighbours())
                                               : tr("{}, in an arrangement that the rule does not allow", neighbours());
    }
    if (born()) return neighbours();
    if (turn_.needed == 0) return alive ? tr("nothing survives under this rule") : tr("no count gives a birth here");
    return alive ? tr("{}, and it needs {}", neighbours(), counts_in_words(turn_.needed))
                 : tr("{}, and a birth needs {}", neighbours(), counts_in_words(turn_.needed));
  }

  std::string short_axis() const {
    if (!goes_by_neighbours()) return {};
    std::vector<std::string> repeated;
    for (const Position at : distinct_neighbours()) {
      const std::size_t times = times_counted(at);
      const std::string who = at == turn_.at ? tr("the cell itself") : place(at);
      if (times == 1 && at == turn_.at) repeated.push_back(tr("{} counts once", who));
      if (times > 1) repeated.push_back(times == 2 ? tr("{} counts twice", who) : tr("{} counts {} times", who, times));
    }
    if (repeated.empty()) return {};
    return tr("A side this short wraps onto the same cells, so {}.", all_in_words(repeated));
  }

  std::string fertility() const {
    if (turn_.site != Site::fertile || turn_.before.state != State::dead || !goes_by_neighbours()) return {};
    if (turn_.helped) {
      return tensed({translatable("That was enough only because the site was fertile."),
                     translatable("That is enough only because the site will be fertile.")});
    }
    return tensed({translatable("The site was fertile, so it had its own count for a birth."),
                   translatable("The site will be fertile, so it has its own count for a birth.")});
  }

  std::string genes() const {
    if (!born() || !scenario_.has_genes()) return {};
    if (turn_.neighbours.empty()) return tr("With no parents, it inherits 0, 0, 0.");
    const auto giver = [&](std::size_t gene) { return place(turn_.gene_parents[gene].value_or(Position{})); };
    const Genes& own = turn_.inherited;
    switch (scenario_.inheritance) {
      case Inheritance::none: break;
      case Inheritance::average:
        return tr("It inherits its parents' mean: {}, {}, {}.", int{own[0]}, int{own[1]}, int{own[2]});
      case Inheritance::ranked:
        return tr("It inherits the highest red, {} from {}; the mean green, {}; and the lowest blue, {} from {}.",
                  int{own[0]}, giver(0), int{own[1]}, int{own[2]}, giver(2));
      case Inheritance::peak: return peak_genes();
      case Inheritance::crossover:
        return tr("Its red comes from {}, its green from {} and its blue from {}, each by lot.", giver(0), giver(1),
                  giver(2));
      case Inheritance::clone:
        return tr("All its genes come from {}, which had a chance of {}% to be its parent.", giver(0), clone_chance());
    }
    return {};
  }

  std::string peak_genes() const {
    std::vector<std::string> passed;
    for (std::size_t gene = 0; gene < 3; ++gene) {
      if (const std::optional<Position>& parent = turn_.gene_parents[gene]) {
        passed.push_back(tr("{} from {}", tr(kGeneColours[gene]), place(*parent)));
      }
    }
    if (passed.empty()) return tr("Only a gene of 255 passes, and no parent has one: it inherits 0, 0, 0.");
    return tr("Only a gene of 255 passes: it inherits {}.", all_in_words(passed));
  }

  std::string clone_chance() const {
    std::uint64_t weight = 0;
    for (const LiveNeighbour& parent : turn_.neighbours) {
      if (parent.at == turn_.gene_parents[0]) weight += parent_weight(parent, scenario_.selection);
    }
    const double percent =
        100 * static_cast<double>(weight) / static_cast<double>(total_weight(turn_.neighbours, scenario_.selection));
    return decimal(percent, percent < 1 || (percent > 99 && percent < 100) ? 2 : 0);
  }

  int gain(std::size_t gene) const { return turn_.after.genes[gene] - turn_.inherited[gene]; }

  std::string radiation() const {
    if (turn_.site != Site::radioactive || turn_.after.state != State::alive || !scenario_.has_genes()) return {};
    if (!born()) return tr("Radiation does nothing to it: only a cell born of its own neighbours mutates.");
    std::vector<std::string> changes;
    for (std::size_t gene = 0; gene < 3; ++gene) {
      if (gain(gene) == 0) continue;
      const Tensed change = gain(gene) > 0
                                ? Tensed{translatable("added {} to its {}"), translatable("adds {} to its {}")}
                                : Tensed{translatable("took {} from its {}"), translatable("takes {} from its {}")};
      changes.push_back(tensed(change, std::abs(gain(gene)), tr(kGeneColours[gene])));
    }
    if (!changes.empty()) return tr("Radiation {}.", all_in_words(changes));
    return tensed({translatable("Radiation struck it, but moved no gene."),
                   translatable("Radiation strikes it, but moves no gene.")});
  }

  std::string poison() const {
    if (turn_.site != Site::poisoned || turn_.after.state != State::alive || !scenario_.has_genes()) return {};
    if (turn_.outcome == Outcome::copied) return tr("Poison does nothing to a copy as it arrives.");
    for (std::size_t gene = 0; gene < 3; ++gene) {
      if (gain(gene) == 0) continue;
      return tensed(
          {translatable("Poison took its {} from {} to 0."), translatable("Poison takes its {} from {} to 0.")},
          tr(kGeneColours[gene]), int{turn_.inherited[gene]});
    }
    return tensed({translatable("Poison struck a gene that was 0 already."),
                   translatable("Poison strikes a gene that is 0 already.")});
  }

  std::string portal() const {
    if (turn_.site == Site::contaminated && turn_.outcome == Outcome::survives) {
      return tr("Contamination does not harm a live cell.");
    }
    if (turn_.site == Site::portal && turn_.outcome == Outcome::survives) return tr("A portal copies only newborns.");
    if (!turn_.exit) return {};
    return tensed(turn_.reaches_exit
                      ? Tensed{translatable("Its portal copied it to {}."), translatable("Its portal copies it to {}.")}
                      : Tensed{translatable("Its portal led to {}, which was taken or contaminated."),
                               translatable("Its portal leads to {}, which is taken or contaminated.")},
                  place(*turn_.exit));
  }

  std::string fading() const {
    const int last_age = scenario_.rule.states - 2;
    if (turn_.before.state == State::fading && turn_.after.state == State::dead) return tr("That ends its fading.");
    if (turn_.before.state != State::alive || turn_.after.state != State::fading) return {};
    return tr_n("It fades for {} turn.", "It fades for {} turns.", last_age, last_age);
  }

  const CellTurn& turn_;
  const Scenario& scenario_;
  bool past_;
  bool with_places_;
};

}  // namespace

std::vector<std::string> in_words(const Explanation& explanation, const Scenario& scenario) {
  std::vector<std::string> paragraphs;
  if (explanation.drawn) paragraphs.push_back(tr("It was drawn or erased by hand in this turn."));
  if (explanation.last) {
    std::string past = CellSentences(*explanation.last, scenario, true, true).paragraph();
    if (!past.empty()) paragraphs.push_back(std::move(past));
  }
  // Two lists of positions would crowd out the rest.
  paragraphs.push_back(CellSentences(explanation.next, scenario, false, !explanation.last).paragraph());
  return paragraphs;
}

}  // namespace vida
