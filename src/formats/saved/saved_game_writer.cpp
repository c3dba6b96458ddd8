// Saving goes in rounds of a few chunks a thread, so that nothing like a second board is ever held. In a round each
// process encodes its rows of those chunks; a chunk that straddles slabs is put together by the owner of its first
// row, who compresses it; and rank 0 receives and writes them one at a time. All processes go through the chunks in
// the same order, so none of their messages can deadlock.

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "engine/access.h"
#include "formats/io/output_file.h"
#include "formats/saved/saved_chunks.h"
#include "formats/saved/saved_game.h"
#include "formats/saved/saved_head.h"
#include "formats/saved/saved_rows.h"
#include "formats/shared_failure.h"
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
constexpr std::uint64_t kChunksPerThread = 2;
constexpr int kSavingTag = 15;

/// 0, 4, 2, 6, 1, 5, 3, 7: with their bits reversed, any few chunks in a row come from all over the board. So every
/// process has work in every round, although the order does not depend on how many there are.
std::vector<std::size_t> spread_order(std::size_t chunks) {
  const int bits = static_cast<int>(std::bit_width(chunks - 1));
  std::vector<std::size_t> order;
  for (std::size_t i = 0; order.size() < chunks; ++i) {
    std::size_t reversed = 0;
    for (int bit = 0; bit < bits; ++bit) reversed = reversed << 1 | (i >> bit & 1);
    if (reversed < chunks) order.push_back(reversed);
  }
  return order;
}

class GameSaver {
 public:
  GameSaver(const Game& game, int threads)
      : game_(game),
        shape_(game.scenario().shape),
        rows_(game.scenario()),
        peers_(peers_of(game)),
        rank_(peers_ != nullptr ? peers_->rank() : 0),
        threads_(std::min(threads > 0 ? threads : usable_cores(), kMostSavingThreads)),
        failure_(peers_) {}

  void save(const std::string& path) {
    if (rank_ == 0) failure_.attempt([&] { begin_file(path); });
    failure_.settle();
    std::array<std::uint64_t, 1> round_size{kChunksPerThread * static_cast<std::uint64_t>(threads_)};
    if (peers_ != nullptr) peers_->sum(round_size);
    const std::vector<std::size_t> order = spread_order(rows_.chunks());
    for (std::span<const std::size_t> rest = order; !rest.empty();) {
      const auto round = rest.first(std::min<std::size_t>(rest.size(), round_size[0]));
      save_round(round);
      failure_.settle();
      rest = rest.subspan(round.size());
    }
    if (rank_ == 0) failure_.attempt([&] { end_file(); });
    failure_.settle();
  }

 private:
  void begin_file(const std::string& path) {
    const std::string head = encode_saved_head(game_.scenario(), game_.figures());
    head_chunks_ = (head.size() + kChunkBytes - 1) / kChunkBytes;
    file_.emplace(path);
    chunks_.emplace([this](std::string_view bytes) { file_->write(bytes); }, head_chunks_ + rows_.chunks());
    for (std::size_t i = 0; i < head_chunks_; ++i) {
      chunks_->write(i, compress_chunk(std::string_view(head).substr(i * kChunkBytes, kChunkBytes)));
    }
  }

  void end_file() {
    chunks_->finish();
    file_->commit();
  }

  void save_round(std::span<const std::size_t> chunks) {
    std::vector<std::string> bytes(chunks.size());
    const auto for_each_chunk = [&](const std::function<void(std::size_t)>& work) {
      parallel_for(std::ssize(chunks), threads_, [&](std::int64_t i, int) { work(static_cast<std::size_t>(i)); });
    };
    for_each_chunk([&](std::size_t i) { bytes[i] = encode_own_rows(chunks[i]); });
    for (std::size_t i = 0; i < chunks.size(); ++i) put_together(chunks[i], bytes[i]);
    for_each_chunk([&](std::size_t i) {
      if (first_owner(chunks[i]) == rank_) bytes[i] = compress_chunk(bytes[i]);
    });
    for (std::size_t i = 0; i < chunks.size(); ++i) deliver(chunks[i], std::move(bytes[i]));
  }

  std::string encode_own_rows(std::size_t chunk) const {
    const RowSpan own = rows_.rows_of_chunk(chunk).overlap(rows_.rows_of_slab(own_slab(game_)));
    std::string bytes;
    Row row;
    for (std::int64_t number = own.first; number < own.end; ++number) {
      game_.read_row(number / shape_.rows, number % shape_.rows, row);
      rows_.encode(row, bytes);
    }
    return bytes;
  }

  void put_together(std::size_t chunk, std::string& bytes) {
    const int first = first_owner(chunk);
    const int last = owner_of_row(rows_.rows_of_chunk(chunk).end - 1);
    if (rank_ > first && rank_ <= last) send(first, bytes);
    if (rank_ != first) return;
    for (int from = first + 1; from <= last; ++from) bytes += receive(from);
  }

  void deliver(std::size_t chunk, std::string compressed) {
    const int owner = first_owner(chunk);
    if (rank_ == 0) {
      if (owner != 0) compressed = receive(owner);
      failure_.attempt([&] { chunks_->write(head_chunks_ + chunk, compressed); });
    } else if (rank_ == owner) {
      send(0, compressed);
    }
  }

  int owner_of_row(std::int64_t number) const {
    return peers_ == nullptr ? 0 : owner_of(shape_, number / rows_per_layer(shape_), peers_->size());
  }
  int first_owner(std::size_t chunk) const { return owner_of_row(rows_.rows_of_chunk(chunk).first); }

  void send(int to, std::string_view bytes) {
    const std::array<std::uint64_t, 1> size{bytes.size()};
    peers_->begin_send(to, kSavingTag, std::as_bytes(std::span(size)));
    peers_->begin_send(to, kSavingTag, std::as_bytes(std::span(bytes)));
    peers_->wait();
  }

  std::string receive(int from) {
    std::array<std::uint64_t, 1> size{};
    peers_->begin_receive(from, kSavingTag, std::as_writable_bytes(std::span(size)));
    peers_->wait();
    std::string bytes(size[0], '\0');
    peers_->begin_receive(from, kSavingTag, std::as_writable_bytes(std::span(bytes)));
    peers_->wait();
    return bytes;
  }

  const Game& game_;
  Shape shape_;
  SavedRows rows_;
  Peers* peers_;
  int rank_;
  int threads_;
  SharedFailure failure_;
  // In rank 0 alone.
  std::optional<OutputFile> file_;
  std::optional<ChunkWriter> chunks_;
  std::size_t head_chunks_ = 0;
};

}  // namespace

void check_saved_game_name(const std::string& path) {
  if (ascii_lower(path).ends_with(".gz")) {
    throw InputError(tr("{}: a saved game is compressed already; leave out .gz", printable(path)));
  }
}

void save_game(const Game& game, const std::string& path, int threads) {
  check_saved_game_name(path);
  GameSaver(game, threads).save(path);
}

}  // namespace vida
