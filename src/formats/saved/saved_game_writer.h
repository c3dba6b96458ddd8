// A saved game's file, for whoever has its board's chunks.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/io/output_file.h"
#include "formats/saved/saved_chunks.h"
#include "vida/game.h"

namespace vida {

/// How many chunks a thread holds at a time.
constexpr std::size_t kChunksPerThread = 2;

/// Of at most `threads`, or of the usable cores for 0, as many as are of any use.
int saving_threads(int threads);

/// Throws as OutputFile does.
class SavedGameWriter {
 public:
  /// Writes the head.
  SavedGameWriter(const std::string& path, const Game& game);

  /// Takes each of the board's chunks once, in any order. They are numbered from 0.
  void write(std::size_t chunk, std::string_view compressed) { chunks_.write(head_chunks_ + chunk, compressed); }
  void commit();

 private:
  OutputFile file_;
  ChunkWriter chunks_;
  std::size_t head_chunks_ = 0;
};

}  // namespace vida
