#include "formats/saved/saved_game_writer.h"

#include <algorithm>
#include <vector>

#include "formats/saved/saved_game.h"
#include "formats/saved/saved_head.h"
#include "formats/saved/saved_rows.h"
#include "formats/saved/saved_runs.h"
#include "formats/saved/saved_tree.h"
#include "system/machine.h"
#include "system/parallel.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

/// More would only wait for the disk.
constexpr int kMostSavingThreads = 8;

/// In rounds of a few chunks a thread, so that nothing like a second board is ever held.
void save_rows(const Game& game, SavedGameWriter& file, int threads) {
  const SavedRows rows(game.scenario());
  const std::vector<std::size_t> order = rows.writing_order();
  const std::size_t round_size = kChunksPerThread * static_cast<std::size_t>(threads);
  for (std::size_t first = 0; first < order.size(); first += round_size) {
    std::vector<std::string> bytes(std::min(round_size, order.size() - first));
    parallel_for(std::ssize(bytes), threads,
                 [&](std::int64_t i, int) { bytes[i] = compress_chunk(rows.encode_own_rows(game, order[first + i])); });
    for (std::size_t i = 0; i < bytes.size(); ++i) file.write(order[first + i], bytes[i]);
  }
}

}  // namespace

int saving_threads(int threads) { return std::min(threads > 0 ? threads : usable_cores(), kMostSavingThreads); }

SavedGameWriter::SavedGameWriter(const std::string& path, const Game& game)
    : file_(path), chunks_([this](std::string_view bytes) { file_.write(bytes); }, version_for(game.scenario())) {
  ChunkCutter head([this](std::size_t chunk, std::string_view compressed) { chunks_.write(chunk, compressed); });
  head.add(encode_saved_head(game.scenario(), game.figures()));
  head_chunks_ = head.finish();
}

void SavedGameWriter::commit() {
  chunks_.finish();
  file_.commit();
}

void check_saved_game_name(const std::string& path) {
  if (ascii_lower(path).ends_with(".gz")) {
    throw InputError(tr("{}: a saved game is compressed already; leave out .gz", printable(path)));
  }
}

void save_game(const Game& game, const std::string& path, int threads) {
  check_saved_game_name(path);
  SavedGameWriter file(path, game);
  ChunkCutter cells([&file](std::size_t chunk, std::string_view compressed) { file.write(chunk, compressed); });
  switch (board_form(game.scenario())) {
    case BoardForm::rows: save_rows(game, file, saving_threads(threads)); break;
    case BoardForm::runs: encode_runs(game, cells); break;
    case BoardForm::tree: encode_tree(game, cells); break;
  }
  cells.finish();
  file.commit();
}

}  // namespace vida
