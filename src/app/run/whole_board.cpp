// The leader asks a row's owner for it by its number, counted through the planes. The answer is a length and then a
// block: that row and those after it, each vector of a Row as its size and its elements.
#include "app/run/whole_board.h"

#include <cstring>
#include <exception>
#include <vector>

#include "app/signals.h"
#include "engine/access.h"

namespace vida {
namespace {

constexpr int kRowsTag = 15;
constexpr std::size_t kRowBlockBytes = std::size_t{1} << 20;
constexpr std::int64_t kNoMoreRows = -1;

struct ReadingInterrupted {};

template <class Value>
void send_and_wait(Peers& peers, int to, std::span<const Value> values) {
  peers.begin_send(to, kRowsTag, std::as_bytes(values));
  peers.wait();
}

template <class Value>
void receive_and_wait(Peers& peers, int from, std::span<Value> values) {
  peers.begin_receive(from, kRowsTag, std::as_writable_bytes(values));
  peers.wait();
}

void send_number(Peers& peers, int to, std::int64_t number) { send_and_wait<std::int64_t>(peers, to, {&number, 1}); }

std::int64_t receive_number(Peers& peers, int from) {
  std::int64_t number = 0;
  receive_and_wait<std::int64_t>(peers, from, {&number, 1});
  return number;
}

template <class Visit>
void for_each_row_vector(Row& row, const Visit& visit) {
  visit(row.alive);
  visit(row.inert);
  visit(row.copies);
  visit(row.ages);
  for (auto& gene : row.genes) visit(gene);
}

void pack_row(Row& row, std::vector<std::byte>& block) {
  const auto append = [&block](std::span<const std::byte> bytes) {
    block.insert(block.end(), bytes.begin(), bytes.end());
  };
  for_each_row_vector(row, [&](const auto& values) {
    const std::size_t size = values.size();
    append(std::as_bytes(std::span(&size, 1)));
    append(std::as_bytes(std::span(values)));
  });
}

/// Takes the row off the front of the block.
void unpack_row(std::span<const std::byte>& block, Row& row) {
  const auto take = [&block](std::span<std::byte> bytes) {
    if (!bytes.empty()) std::memcpy(bytes.data(), block.data(), bytes.size());
    block = block.subspan(bytes.size());
  };
  for_each_row_vector(row, [&](auto& values) {
    std::size_t size = 0;
    take(std::as_writable_bytes(std::span(&size, 1)));
    values.resize(size);
    take(std::as_writable_bytes(std::span(values)));
  });
}

void serve_rows(const Game& game, Peers& peers) {
  const Shape shape = game.scenario().shape;
  const std::int64_t end = own_slab(game).end * rows_per_layer(shape);
  std::vector<std::byte> block;
  Row row;
  for (std::int64_t number = 0; (number = receive_number(peers, 0)) != kNoMoreRows;) {
    for (block.clear(); number < end && block.size() < kRowBlockBytes; ++number) {
      game.read_row(number / shape.rows, number % shape.rows, row);
      pack_row(row, block);
    }
    send_number(peers, 0, static_cast<std::int64_t>(block.size()));
    send_and_wait<std::byte>(peers, 0, block);
  }
}

class LeaderView final : public BoardView {
 public:
  LeaderView(const Game& game, const Team& team) : game_(game), team_(team), slab_(own_slab(game)) {}

  const Scenario& scenario() const override { return game_.scenario(); }
  const Figures& figures() const override { return game_.figures(); }

  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override {
    if (pending_signal() != 0) throw ReadingInterrupted{};
    const Shape shape = scenario().shape;
    const std::int64_t layer = layer_of(shape, plane, row);
    if (slab_.contains(layer)) return game_.read_row(plane, row, out);

    const std::int64_t number = plane * shape.rows + row;
    for (; next_number_ < number && !unread_.empty(); ++next_number_) unpack_row(unread_, out);
    if (next_number_ != number || unread_.empty()) fetch(owner_of(shape, layer, team_.size()), number);
    unpack_row(unread_, out);
    ++next_number_;
  }

 private:
  void fetch(int owner, std::int64_t number) const {
    Peers& peers = *team_.peers();
    send_number(peers, owner, number);
    block_.resize(static_cast<std::size_t>(receive_number(peers, owner)));
    receive_and_wait<std::byte>(peers, owner, block_);
    unread_ = block_;
    next_number_ = number;
  }

  const Game& game_;
  const Team& team_;
  Slab slab_;
  mutable std::vector<std::byte> block_;
  mutable std::span<const std::byte> unread_;
  mutable std::int64_t next_number_ = 0;  // Of the first row in unread_.
};

}  // namespace

bool read_whole_board(const Game& game, const Team& team, const std::function<void(const BoardView&)>& read) {
  bool complete = true;
  std::exception_ptr error;
  if (team.leads()) {
    try {
      read(LeaderView(game, team));
    } catch (const ReadingInterrupted&) {
      complete = false;
    } catch (...) {
      error = std::current_exception();
    }
    for (int rank = 1; rank < team.size(); ++rank) send_number(*team.peers(), rank, kNoMoreRows);
  } else {
    serve_rows(game, *team.peers());
  }
  team.lead([&error] {
    if (error) std::rethrow_exception(error);
  });
  return team.share(complete ? 1 : 0) != 0;
}

}  // namespace vida
