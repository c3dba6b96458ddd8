// Playing the smallest nodes, whose parts are leaves, in vectors.
#pragma once

#include <array>
#include <cstdint>

#include "circuits/circuit.h"
#include "engine/hashlife/leaf.h"
#include "vida/rule.h"

namespace vida::hashlife {

template <int kAxes>
struct LeafWork {
  const std::array<const Leaf<kAxes>*, kParts<kAxes>>* nodes;
  int count;
  int turns;              ///< From 1 to half the side of a leaf.
  Leaf<kAxes>* middles;   ///< Takes each node's middle after those turns,
  std::uint32_t* births;  ///< and the births in that middle.
};

template <int kAxes>
using LeafKernel = void (*)(const Circuit& circuit, const LeafWork<kAxes>& work);

LeafKernel<2> square_kernel(const Rule& rule, const Circuit& circuit);
LeafKernel<3> cube_kernel(const Rule& rule, const Circuit& circuit);

}  // namespace vida::hashlife
