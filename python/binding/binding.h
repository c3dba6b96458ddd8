// What the parts of the module `vida._vida` share. It takes and gives plain values; python/vida checks and shapes them.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vida/game.h"
#include "vida/setup.h"

namespace binding {

namespace py = pybind11;

using Triple = std::array<std::int64_t, 3>;

inline vida::Position position_of(Triple at) { return {at[0], at[1], at[2]}; }
inline Triple triple_of(vida::Position at) { return {at.row, at.column, at.plane}; }
inline Triple triple_of(vida::Shape shape) { return {shape.rows, shape.columns, shape.planes}; }

/// From a `vida._settings.Request`.
vida::SetupRequest request_of(const py::handle& request);
vida::GameOptions options_of(const py::handle& request);

/// A game, and who is using it. The counts change only under the GIL.
struct Held {
  vida::Game game;
  int readers = 0;
  bool written = false;
};

/// The right to read or to change a game, also while the GIL is released. It refuses rather than waits, since a
/// signal's handler may ask for the game that its own thread is playing.
class Use {
 public:
  enum Way : bool { reading, writing };

  Use(Held& held, Way way) : held_(held) {
    if (held.written || (way == writing && held.readers > 0)) {
      throw vida::Error("the game is in use by another thread; give each thread its own clone()");
    }
    ++held.readers;
    held.written = way;
  }
  Use(const Use&) = delete;
  Use& operator=(const Use&) = delete;
  ~Use() {
    --held_.readers;
    held_.written = false;
  }

  vida::Game* operator->() const { return &held_.game; }

 private:
  Held& held_;
};

/// Runs Python's signal handlers now and then, for work that does not hold the GIL.
class Interrupts {
 public:
  /// Whether a handler has raised, as Ctrl-C's does.
  bool operator()() {
    const auto now = std::chrono::steady_clock::now();
    if (raised_ || now < next_) return raised_.has_value();
    next_ = now + kInterval;
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) raised_.emplace();
    return raised_.has_value();
  }

  void rethrow() const {
    if (raised_) throw py::error_already_set(*raised_);
  }

 private:
  // Taking the GIL from a busy thread costs 5 ms.
  static constexpr std::chrono::milliseconds kInterval{100};

  std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + kInterval;
  std::optional<py::error_already_set> raised_;
};

/// Calls `work(interrupts)` without the GIL, then raises what a handler raised.
template <class Work>
void without_gil(Work work) {
  Interrupts interrupts;
  {
    const py::gil_scoped_release released;
    work(interrupts);
  }
  interrupts.rethrow();
}

/// The columns of a run's figures, laid out as `vida._results.FIGURES`.
struct Record {
  Record(const vida::Figures& figures, const std::optional<vida::GeneFigures>& genes);

  std::array<std::uint64_t, 4> counts;
  std::array<double, 2> means;
  std::uint64_t frozen;
  vida::GeneFigures gene_figures;
};

template <class Plain>
py::bytes bytes_of(const std::vector<Plain>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Plain)};
}

void bind_turns(py::class_<Held>& game);
void bind_arrays(py::class_<Held>& game);
void bind_pictures(py::class_<Held>& game);
void bind_studies(py::module_& module);

}  // namespace binding
