// The module, its errors, and making and saving games.
#include "binding.h"
#include "vida/files.h"
#include "vida/identify.h"
#include "vida/language.h"
#include "vida/version.h"

namespace binding {

vida::SetupRequest request_of(const py::handle& request) {
  vida::SetupRequest made;
  made.file = request.attr("file").cast<std::string>();
  made.preset = request.attr("preset").cast<std::string>();
  made.fork = request.attr("fork").cast<bool>();
  for (const py::handle setting : request.attr("settings")) {
    auto [name, text] = setting.cast<std::pair<std::string, std::string>>();
    made.settings.push_back({std::move(name), std::move(text)});
  }
  return made;
}

vida::GameOptions options_of(const py::handle& request) {
  return {.threads = request.attr("threads").cast<int>(),
          .stepper = static_cast<vida::Stepping>(request.attr("stepper").cast<int>()),
          .memory = request.attr("memory").cast<std::uint64_t>()};
}

namespace {

py::tuple start(const py::object& given, bool to_identify) {
  const vida::SetupRequest request = request_of(given);
  const vida::GameOptions options = options_of(given);
  vida::Setup setup;
  std::optional<Held> held;
  without_gil([&](Interrupts&) {
    setup = vida::read_setup(request);
    if (to_identify) vida::open_unwanted_edges(setup);
    held = Held{vida::start_game(setup, options)};
  });
  return py::make_tuple(std::move(held), setup.warnings);
}

Held clone(Held& held) {
  const Use game(held, Use::reading);
  const py::gil_scoped_release released;
  return {game->clone()};
}

void reset(Held& held, std::uint64_t seed) {
  const Use game(held, Use::writing);
  const py::gil_scoped_release released;
  game->reset(seed);
}

py::tuple outline(Held& held) {
  const vida::Scenario& scenario = Use(held, Use::reading)->scenario();
  return py::make_tuple(triple_of(scenario.shape), to_string(scenario.rule, scenario.shape), scenario.seed,
                        static_cast<int>(scenario.edges), scenario.has_genes());
}

std::vector<std::string> save(Held& held, const std::string& path, bool scenario_alone) {
  const Use game(held, Use::reading);
  const py::gil_scoped_release released;
  if (!scenario_alone) return vida::save(held.game, path);
  vida::save(game->scenario(), path);
  return {};
}

void bind_errors(py::module_& module) {
  const py::handle error = py::register_exception<vida::Error>(module, "Error");
  const py::tuple bases = py::make_tuple(error, py::handle(PyExc_ValueError));
  const py::handle input_error = py::register_exception<vida::InputError>(module, "InputError", bases);
  error.attr("__doc__") = "Something failed although the input was right, such as a full disk.";
  input_error.attr("__doc__") = "A file, a setting or an argument is wrong, or asks for more than this machine has.";
  for (const py::handle type : {error, input_error}) type.attr("__module__") = "vida";
}

}  // namespace
}  // namespace binding

PYBIND11_MODULE(_vida, module) {
  using binding::Held;
  using binding::Use;
  binding::bind_errors(module);
  pybind11::class_<Held> game(module, "Game");
  game.def("clone", binding::clone).def("reset", binding::reset).def("outline", binding::outline);
  game.def("save", binding::save);
  game.def("scenario_text", [](Held& held) { return vida::scenario_text(Use(held, Use::reading)->scenario()); });
  game.def("hash", [](Held& held) { return Use(held, Use::reading)->hash(); });
  binding::bind_turns(game);
  binding::bind_arrays(game);
  binding::bind_pictures(game);
  binding::bind_studies(module);
  module.def("start", binding::start).def("patterns", vida::builtin_pattern_names);
  module.def("set_language", [](int language) { vida::set_language(static_cast<vida::Language>(language)); });
  module.attr("version") = vida::version();
}
