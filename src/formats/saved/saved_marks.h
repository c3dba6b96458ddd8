// How a saved game begins and ends. Telling one from other files needs no compression library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/io/source.h"

namespace vida {

constexpr std::string_view kSavedGameEnd =
    "\x89"
    "ENDVIDA";

/// Fewer at the end of the source.
inline std::string source_bytes(const Source& source, std::uint64_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  bytes.resize(source.read_at(offset, bytes));
  return bytes;
}

inline bool has_saved_game_end(const Source& source) {
  return source.size() >= kSavedGameEnd.size() &&
         source_bytes(source, source.size() - kSavedGameEnd.size(), kSavedGameEnd.size()) == kSavedGameEnd;
}

/// Whether it is, or is what is left of, a saved game.
inline bool is_saved_game(const Source& source) {
  // The magic's last bytes are there to be spoilt by a transfer in text mode, so they do not count here.
  const std::string start = source_bytes(source, 0, 5);
  return (!start.empty() && kSavedGameMagic.starts_with(start)) || has_saved_game_end(source);
}

}  // namespace vida
