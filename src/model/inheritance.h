// The forms of inheritance by name. engine/dense/kernels holds their arithmetic.
#pragma once

#include <array>
#include <string_view>

#include "vida/scenario.h"

namespace vida {

struct InheritanceForm {
  Inheritance form;
  std::string_view key;  ///< Its name in scenarios and flags.
};

/// In the order of Inheritance.
constexpr std::array<InheritanceForm, 6> kInheritanceForms{{
    {Inheritance::none, "none"},
    {Inheritance::average, "average"},
    {Inheritance::ranked, "ranked"},
    {Inheritance::peak, "peak"},
    {Inheritance::crossover, "crossover"},
    {Inheritance::clone, "clone"},
}};

constexpr std::string_view key_of(Inheritance form) { return kInheritanceForms[static_cast<std::size_t>(form)].key; }

}  // namespace vida
