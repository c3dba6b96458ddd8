// identify, census, search and sweep. A dictionary has the keys of the command's JSON.
#include "binding.h"
#include "vida/census.h"
#include "vida/identify.h"
#include "vida/picture_files.h"
#include "vida/search.h"
#include "vida/sweep.h"

namespace binding {
namespace {

template <class Value>
py::object value_if(bool given, const Value& value) {
  return given ? py::cast(value) : py::none();
}

py::object move_if(bool given, vida::Position by) { return value_if(given, std::tuple(by.row, by.column, by.plane)); }

py::list objects_of(const std::vector<vida::ObjectCount>& objects) {
  py::list list;
  for (const vida::ObjectCount& object : objects) {
    const bool travels = object.kind == vida::Kind::spaceship;
    py::dict entry;
    entry["code"] = object.code;
    entry["name"] = value_if(!object.name.empty(), object.name);
    entry["kind"] = to_string(object.kind);
    entry["period"] = object.period;
    entry["displacement"] = move_if(true, object.displacement);
    entry["speed"] = value_if(travels, travels ? speed_text(object.displacement, object.period) : "");
    entry["cells"] = object.cells;
    entry["count"] = object.count;
    entry["samples"] = object.samples;
    list.append(entry);
  }
  return list;
}

py::dict fate_of(const vida::Fate& fate, std::uint64_t first_turn) {
  const bool settles = fate.kind == vida::Fate::Kind::settles;
  py::dict entry;
  entry["kind"] = to_string(fate.kind);
  entry["turn"] = value_if(settles, first_turn + fate.turn);
  entry["alive"] = value_if(settles, fate.alive);
  entry["period"] = value_if(!settles, fate.period);
  entry["displacement"] = move_if(!settles, fate.displacement);
  entry["name"] = value_if(!fate.name.empty(), fate.name);
  return entry;
}

py::dict identify(Held& held, std::optional<std::uint64_t> turns) {
  const Use game(held, Use::reading);
  vida::Identity found;
  without_gil([&](Interrupts& interrupts) {
    found = vida::identify(
        held.game, {turns.value_or(vida::IdentifyOptions{}.turns), [&](std::uint64_t) { return interrupts(); }});
  });
  const vida::Scenario& scenario = game->scenario();
  const bool travels = found.kind == vida::Kind::spaceship;
  const bool wraps = scenario.edges == vida::Edges::wrap;
  py::dict entry;
  entry["kind"] = to_string(found.kind);
  entry["period"] = value_if(found.period > 0, found.period);
  entry["displacement"] = move_if(found.period > 0, found.displacement);
  entry["speed"] = value_if(travels, travels ? speed_text(found.displacement, found.period) : "");
  entry["lap"] = travels && wraps ? turns_for_a_lap(found, scenario.shape) : std::nullopt;
  entry["turn"] = game->figures().turn + found.turn;
  entry["alive"] = found.alive;
  entry["fate"] = found.fate ? py::object(fate_of(*found.fate, game->figures().turn)) : py::none();
  entry["wraps"] = wraps;
  return entry;
}

py::dict census(Held& held, std::optional<std::uint64_t> turns) {
  const Use game(held, Use::reading);
  vida::Census found;
  without_gil([&](Interrupts& interrupts) {
    found = vida::census(held.game,
                         {turns.value_or(vida::CensusOptions{}.turns), [&](std::uint64_t) { return interrupts(); }});
  });
  py::dict entry;
  entry["settled_at"] = value_if(found.settled_at.has_value(), game->figures().turn + found.settled_at.value_or(0));
  entry["turn"] = game->figures().turn + found.turn;
  entry["alive"] = found.alive;
  entry["objects"] = objects_of(found.objects);
  entry["other_cells"] = found.other_cells;
  return entry;
}

py::dict search(const py::object& request, std::uint64_t count, const std::string& symmetry,
                const std::optional<std::string>& root, std::optional<std::uint64_t> turns) {
  vida::Soups soups = soups_of(request_of(request));
  soups.symmetry = symmetry;
  soups.root = root;
  soups.turns = turns.value_or(soups.turns);
  vida::SearchOptions options{.soups = count, .threads = options_of(request).threads};
  vida::SearchResult found;
  without_gil([&](Interrupts& interrupts) {
    options.stop = [&](const vida::SearchResult&) { return interrupts(); };
    found = vida::search(soups, options);
  });
  const vida::Lifespan longest = found.longest_lived.value_or(vida::Lifespan{});
  py::dict entry;
  entry["rule"] = to_string(soups.rule, soups.size);
  entry["size"] = std::tuple(soups.size.rows, soups.size.columns, soups.size.planes);
  entry["density"] = soups.density;
  entry["seed"] = value_if(!root, soups.seed);
  entry["symmetry"] = soups.symmetry;
  entry["root"] = root;
  entry["turns"] = soups.turns;
  entry["soups"] = found.soups;
  entry["objects"] = objects_of(found.objects);
  entry["unsettled"] = found.unsettled;
  entry["unsettled_count"] = found.unsettled_count;
  entry["longest_lived"] = value_if(found.longest_lived.has_value(), std::tuple(longest.sample, longest.turns));
  entry["explodes"] = found.explodes();
  return entry;
}

/// The rows and the plot of a sweep, which is played only after its warnings have been given.
class Study {
 public:
  Study(const py::object& request, const std::vector<std::pair<std::string, std::vector<std::string>>>& vary,
        std::uint64_t seeds, std::uint64_t turns, int until)
      : sweep_(make_sweep(request_of(request), variations_of(vary),
                          {seeds, turns, static_cast<vida::SweepEnd>(until), options_of(request)})) {}

  std::vector<std::string> warnings() const { return sweep_.warnings(); }
  void plot(const std::string& figure) { plot_.emplace(sweep_, figure); }

  /// The figures, and for each game its seed, why it stopped, its fate and each variation's choice.
  py::tuple play() {
    std::vector<Record> records;
    std::vector<std::uint64_t> labels;
    const auto take = [&](const vida::SweepRow& row) {
      records.emplace_back(row.figures, row.genes);
      labels.insert(labels.end(), {row.seed, static_cast<unsigned>(row.stopped), static_cast<unsigned>(row.fate)});
      for (const std::size_t choice : sweep_.choices(row.game)) labels.push_back(choice);
      if (plot_) plot_->add(row);
    };
    without_gil([&](Interrupts& interrupts) { sweep_.play(0, sweep_.games(), take, [&] { return interrupts(); }); });
    return py::make_tuple(bytes_of(records), bytes_of(labels));
  }

  void save_plot(const std::string& path, int theme, bool caption) const {
    if (!plot_) return;
    vida::Chart chart = plot_->chart(static_cast<vida::Theme>(theme));
    if (!caption) chart.title.clear();
    vida::save(chart, path);
  }

 private:
  static std::vector<vida::Variation> variations_of(
      const std::vector<std::pair<std::string, std::vector<std::string>>>& vary) {
    std::vector<vida::Variation> variations;
    variations.reserve(vary.size());
    for (const auto& [key, values] : vary) variations.push_back({key, values});
    return variations;
  }

  vida::Sweep sweep_;
  std::optional<vida::SweepPlot> plot_;
};

}  // namespace

void bind_studies(py::module_& module) {
  module.def("identify", identify).def("census", census).def("search", search);
  module.def("values_in", [](const std::string& text) { return vida::parse_variation(text).values; });
  using Vary = std::vector<std::pair<std::string, std::vector<std::string>>>;
  py::class_<Study>(module, "Sweep")
      .def(py::init<const py::object&, const Vary&, std::uint64_t, std::uint64_t, int>())
      .def("warnings", &Study::warnings)
      .def("plot", &Study::plot)
      .def("play", &Study::play)
      .def("save_plot", &Study::save_plot);
}

}  // namespace binding
