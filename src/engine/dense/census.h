// Questions that read the whole board. Each answer covers all processes.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/dense/engine.h"

namespace vida {

std::uint64_t count_alive(const Engine& engine);
std::optional<GeneFigures> measure_genes(const Engine& engine);
/// A sum with a term for each word and gene, so it does not depend on how the board is stored or shared out.
std::uint64_t hash_board(const Engine& engine, bool with_genes);

}  // namespace vida
