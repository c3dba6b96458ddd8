// Saving goes in rounds of a few chunks a thread, so that nothing like a second board is ever held. In a round each
// process encodes its rows of those chunks; a chunk that straddles slabs is put together by the owner of its first
// row, who compresses it; and the leader receives and writes them. All processes go through the chunks in the same
// order, so none of their messages can deadlock.
#include <optional>
#include <span>
#include <vector>

#include "cluster/shared_game.h"
#include "engine/access.h"
#include "formats/saved/saved_game.h"
#include "formats/saved/saved_game_writer.h"
#include "formats/saved/saved_rows.h"
#include "system/parallel.h"

namespace vida {
namespace {

class SharedSaver {
 public:
  SharedSaver(const Game& game, int threads, const Team& team)
      : game_(game), rows_(game.scenario()), threads_(saving_threads(threads)), team_(team) {}

  void save(const std::string& path) {
    team_.lead([&] { file_.emplace(path, game_); });
    std::uint64_t round_size = kChunksPerThread * static_cast<std::uint64_t>(threads_);
    team_.sum({&round_size, 1});
    const std::vector<std::size_t> order = rows_.writing_order();
    for (std::span<const std::size_t> rest = order; !rest.empty();) {
      const auto round = rest.first(std::min<std::size_t>(rest.size(), round_size));
      save_round(round);
      rest = rest.subspan(round.size());
    }
    team_.lead([&] { file_->commit(); });
  }

 private:
  void save_round(std::span<const std::size_t> chunks) {
    std::vector<std::string> bytes(chunks.size());
    const auto for_each_chunk = [&](const std::function<void(std::size_t)>& work) {
      team_.together([&] {
        parallel_for(std::ssize(chunks), threads_, [&](std::int64_t i, int) { work(static_cast<std::size_t>(i)); });
      });
    };
    for_each_chunk([&](std::size_t i) { bytes[i] = rows_.encode_own_rows(game_, chunks[i]); });
    for (std::size_t i = 0; i < chunks.size(); ++i) put_together(chunks[i], bytes[i]);
    for_each_chunk([&](std::size_t i) {
      if (first_owner(chunks[i]) == team_.rank()) bytes[i] = compress_chunk(bytes[i]);
    });
    for (std::size_t i = 0; i < chunks.size(); ++i) deliver(chunks[i], std::move(bytes[i]));
  }

  void put_together(std::size_t chunk, std::string& bytes) const {
    const int first = first_owner(chunk);
    const int last = owner_of_row(rows_.rows_of_chunk(chunk).end - 1);
    if (team_.rank() > first && team_.rank() <= last) team_.send(first, bytes);
    if (team_.rank() != first) return;
    for (int from = first + 1; from <= last; ++from) bytes += team_.receive(from);
  }

  void deliver(std::size_t chunk, std::string compressed) {
    const int owner = first_owner(chunk);
    if (owner != 0 && team_.rank() == owner) team_.send(0, compressed);
    if (owner != 0 && team_.leads()) compressed = team_.receive(owner);
    team_.lead([&] { file_->write(chunk, compressed); });
  }

  int owner_of_row(std::int64_t number) const {
    const Shape shape = game_.scenario().shape;
    return owner_of(shape, number / rows_per_layer(shape), team_.size());
  }
  int first_owner(std::size_t chunk) const { return owner_of_row(rows_.rows_of_chunk(chunk).first); }

  const Game& game_;
  SavedRows rows_;
  int threads_;
  const Team& team_;
  std::optional<SavedGameWriter> file_;  // The leader's.
};

}  // namespace

void save_game(const Game& game, const std::string& path, int threads, const Team& team) {
  if (team.size() == 1) return save_game(game, path, threads);
  SharedSaver(game, threads, team).save(path);
}

}  // namespace vida
