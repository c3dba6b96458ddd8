// The leader asks a row's owner for it by its number, counted through the planes. The answer is a block: that row and
// those after it, each vector of a Row as its size and its elements.
#include <cstring>
#include <exception>
#include <optional>
#include <span>

#include "cluster/shared_game.h"
#include "engine/access.h"

namespace vida {
namespace {

constexpr std::size_t kRowBlockBytes = std::size_t{1} << 20;

/// An empty message in its place means that the leader has finished.
struct RowRequest {
  std::int64_t number = 0;
  std::int64_t of_earlier_board = 0;
};

template <class Value>
void pack_values(std::span<const Value> values, std::string& block) {
  block.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

/// Takes them off the front of the block.
template <class Value>
void unpack_values(std::string_view& block, std::span<Value> values) {
  if (!values.empty()) std::memcpy(values.data(), block.data(), values.size_bytes());
  block.remove_prefix(values.size_bytes());
}

template <class Visit>
void for_each_row_vector(Row& row, const Visit& visit) {
  visit(row.alive);
  visit(row.inert);
  visit(row.copies);
  visit(row.ages);
  for (auto& gene : row.genes) visit(gene);
}

void pack_row(Row& row, std::string& block) {
  for_each_row_vector(row, [&](const auto& values) {
    const std::size_t size = values.size();
    pack_values(std::span(&size, 1), block);
    pack_values(std::span(values), block);
  });
}

void unpack_row(std::string_view& block, Row& row) {
  for_each_row_vector(row, [&](auto& values) {
    std::size_t size = 0;
    unpack_values(block, std::span(&size, 1));
    values.resize(size);
    unpack_values(block, std::span(values));
  });
}

void serve_rows(const Game& game, const Game* before, const Team& team) {
  const Shape shape = game.scenario().shape;
  const std::int64_t end = own_slab(game).end * rows_per_layer(shape);
  std::string block;
  Row row;
  for (std::string message; !(message = team.receive(0)).empty();) {
    RowRequest request;
    std::string_view unread = message;
    unpack_values(unread, std::span(&request, 1));
    const Game& asked = request.of_earlier_board != 0 && before != nullptr ? *before : game;
    block.clear();
    for (std::int64_t number = request.number; number < end && block.size() < kRowBlockBytes; ++number) {
      asked.read_row(number / shape.rows, number % shape.rows, row);
      pack_row(row, block);
    }
    team.send(0, block);
  }
}

class LeaderView final : public BoardView {
 public:
  LeaderView(const Game& game, bool is_earlier, const Team& team)
      : game_(game), is_earlier_(is_earlier), team_(team), slab_(own_slab(game)) {}

  const Scenario& scenario() const override { return game_.scenario(); }
  const Figures& figures() const override { return game_.figures(); }

  void read_row(std::int64_t plane, std::int64_t row, Row& out) const override {
    const Shape shape = scenario().shape;
    const std::int64_t layer = layer_of(shape, plane, row);
    if (slab_.contains(layer)) return game_.read_row(plane, row, out);

    const std::int64_t number = plane * shape.rows + row;
    if (number >= first_number_ && number < next_number_) rewind();
    for (; next_number_ < number && !unread_.empty(); ++next_number_) unpack_row(unread_, out);
    if (next_number_ != number || unread_.empty()) fetch(owner_of(shape, layer, team_.size()), number);
    unpack_row(unread_, out);
    ++next_number_;
  }

 private:
  void fetch(int owner, std::int64_t number) const {
    const RowRequest request{number, is_earlier_ ? 1 : 0};
    std::string message;
    pack_values(std::span(&request, 1), message);
    team_.send(owner, message);
    block_ = team_.receive(owner);
    first_number_ = number;
    rewind();
  }

  void rewind() const {
    unread_ = block_;
    next_number_ = first_number_;
  }

  const Game& game_;
  bool is_earlier_;
  const Team& team_;
  Slab slab_;
  mutable std::string block_;
  mutable std::string_view unread_;
  mutable std::int64_t first_number_ = 0;  // Of the first row in block_,
  mutable std::int64_t next_number_ = 0;   // and in unread_.
};

}  // namespace

void read_whole_board(const Game& game, const Game* before, const Team& team,
                      const std::function<void(const BoardView&, const BoardView*)>& read) {
  if (team.size() == 1) return read(game, before);
  std::exception_ptr error;
  if (team.leads()) {
    try {
      std::optional<LeaderView> earlier;
      if (before != nullptr) earlier.emplace(*before, true, team);
      read(LeaderView(game, false, team), earlier ? &*earlier : nullptr);
    } catch (...) {
      error = std::current_exception();
    }
    for (int rank = 1; rank < team.size(); ++rank) team.send(rank, {});
  } else {
    serve_rows(game, before, team);
  }
  team.lead([&error] {
    if (error) std::rethrow_exception(error);
  });
}

}  // namespace vida
