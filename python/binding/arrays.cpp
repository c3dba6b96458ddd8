// Boxes of cells to and from arrays of bytes, by the buffer protocol, so that any version of NumPy will do.
#include <algorithm>
#include <bit>
#include <cstring>

#include "binding.h"

namespace binding {
namespace {

static_assert(std::endian::native == std::endian::little);

/// In the order of `vida._game.LAYERS`.
enum class Layer : std::uint8_t { alive, genes, ages, inert, sites };

constexpr std::uint64_t kLowBits = 0x0101010101010101;
// Keeps the memory for a part of a very long row small.
constexpr std::int64_t kLongestPart = 1 << 20;

/// A contiguous array of (planes, rows, columns, depth) bytes.
struct Bytes {
  Bytes(const py::buffer& array, bool writable, py::ssize_t depth) : info(array.request(writable)) {
    const bool fits = info.ndim == 4 && info.itemsize == 1 && info.shape[3] == depth;
    if (!fits || PyBuffer_IsContiguous(info.view(), 'C') == 0) throw py::type_error("not a contiguous array of bytes");
  }
  vida::Shape shape() const { return {info.shape[1], info.shape[2], info.shape[0]}; }
  std::uint8_t* at(std::size_t cell) const {
    return static_cast<std::uint8_t*>(info.ptr) + cell * static_cast<std::size_t>(info.shape[3]);
  }

  py::buffer_info info;
};

/// Calls `visit(first position, columns, cells before it in the array)`.
template <class Visit>
void for_each_part(vida::Box box, Visit visit) {
  std::size_t before = 0;
  for (std::int64_t plane = 0; plane < box.shape.planes; ++plane) {
    for (std::int64_t row = 0; row < box.shape.rows; ++row) {
      for (std::int64_t column = 0; column < box.shape.columns; column += kLongestPart) {
        const auto columns = static_cast<std::size_t>(std::min(kLongestPart, box.shape.columns - column));
        visit(box.corner + vida::Position{row, column, plane}, columns, before);
        before += columns;
      }
    }
  }
}

/// Leaves the bytes of empty words alone, so that the empty part of a large array takes no memory.
void unpack_bits(const std::vector<std::uint64_t>& bits, std::size_t count, std::uint8_t* out) {
  for (std::size_t word = 0; word < bits.size(); ++word) {
    if (bits[word] == 0) continue;
    std::array<std::uint64_t, 8> bytes{};
    for (std::size_t i = 0; i < 8; ++i) {
      // Byte k keeps bit k alone, and adding 127 carries it to the top.
      const std::uint64_t apart = (bits[word] >> 8 * i & 255) * kLowBits & 0x8040201008040201;
      bytes[i] = (apart + 127 * kLowBits) >> 7 & kLowBits;
    }
    const std::size_t left = count - word * 64;
    left >= 64 ? std::memcpy(out + word * 64, bytes.data(), 64) : std::memcpy(out + word * 64, bytes.data(), left);
  }
}

void pack_bits(const std::uint8_t* cells, std::size_t count, std::vector<std::uint64_t>& bits) {
  bits.resize((count + 63) / 64);
  for (std::size_t word = 0; word < bits.size(); ++word) {
    std::array<std::uint64_t, 8> bytes{};
    const std::size_t left = count - word * 64;
    left >= 64 ? std::memcpy(bytes.data(), cells + word * 64, 64) : std::memcpy(bytes.data(), cells + word * 64, left);
    std::uint64_t packed = 0;
    for (std::size_t i = 0; i < 8; ++i) {
      // The low bit of each byte that is not 0; the product gathers those in its top byte.
      const std::uint64_t set = (((bytes[i] & 127 * kLowBits) + 127 * kLowBits) | bytes[i]) >> 7 & kLowBits;
      packed |= (set * 0x0102040810204080) >> 56 << 8 * i;
    }
    bits[word] = packed;
  }
}

void interleave_genes(const vida::Row& row, std::uint8_t* out) {
  const std::uint8_t* first = row.genes[0].data();
  const std::uint8_t* second = row.genes[1].data();
  const std::uint8_t* third = row.genes[2].data();
  for (std::size_t word = 0; word < row.alive.size(); ++word) {
    for (std::uint64_t rest = row.alive[word]; rest != 0; rest &= rest - 1) {
      const std::size_t i = word * 64 + static_cast<std::size_t>(std::countr_zero(rest));
      const vida::Genes genes{first[i], second[i], third[i]};
      std::memcpy(out + 3 * i, genes.data(), 3);
    }
  }
}

void separate_genes(const std::uint8_t* genes, std::size_t count, vida::Row& row) {
  for (std::vector<std::uint8_t>& gene : row.genes) gene.assign(count, 0);
  std::uint8_t* first = row.genes[0].data();
  std::uint8_t* second = row.genes[1].data();
  std::uint8_t* third = row.genes[2].data();
  for (std::size_t word = 0; word < row.alive.size(); ++word) {
    for (std::uint64_t rest = row.alive[word]; rest != 0; rest &= rest - 1) {
      const std::size_t i = word * 64 + static_cast<std::size_t>(std::countr_zero(rest));
      first[i] = genes[3 * i];
      second[i] = genes[3 * i + 1];
      third[i] = genes[3 * i + 2];
    }
  }
}

/// The array holds zeros.
void read(Held& held, int which, Triple corner, const py::buffer& array) {
  const auto layer = static_cast<Layer>(which);
  const Bytes out(array, true, layer == Layer::genes ? 3 : 1);
  const Use game(held, Use::reading);
  const py::gil_scoped_release released;
  vida::Row row;
  for_each_part({position_of(corner), out.shape()}, [&](vida::Position first, std::size_t columns, std::size_t before) {
    std::uint8_t* bytes = out.at(before);
    if (layer == Layer::sites) return game->read_sites(first, {reinterpret_cast<vida::Site*>(bytes), columns});
    game->read_part(first, static_cast<std::int64_t>(columns), row);
    if (layer == Layer::alive) unpack_bits(row.alive, columns, bytes);
    if (layer == Layer::inert) unpack_bits(row.inert, columns, bytes);
    if (layer == Layer::ages && !row.ages.empty()) std::memcpy(bytes, row.ages.data(), columns);
    if (layer == Layer::genes && !row.genes[0].empty()) interleave_genes(row, bytes);
  });
}

void write(Held& held, Triple corner, const py::buffer& cells, const std::optional<py::buffer>& given_genes,
           const std::optional<py::buffer>& given_ages) {
  const Bytes alive(cells, false, 1);
  std::optional<Bytes> genes;
  std::optional<Bytes> ages;
  if (given_genes) genes.emplace(*given_genes, false, 3);
  if (given_ages) ages.emplace(*given_ages, false, 1);
  if ((genes && genes->shape() != alive.shape()) || (ages && ages->shape() != alive.shape())) {
    throw py::type_error("the arrays differ in shape");
  }
  const Use game(held, Use::writing);
  const py::gil_scoped_release released;
  vida::Row row;
  for_each_part({position_of(corner), alive.shape()},
                [&](vida::Position first, std::size_t columns, std::size_t before) {
                  pack_bits(alive.at(before), columns, row.alive);
                  if (genes) separate_genes(genes->at(before), columns, row);
                  if (ages) row.ages.assign(ages->at(before), ages->at(before + columns));
                  game->write_part(first, static_cast<std::int64_t>(columns), row);
                });
}

std::optional<std::array<Triple, 2>> bounds(Held& held) {
  const std::optional<vida::Box> box = Use(held, Use::reading)->bounds();
  if (!box) return {};
  return {{triple_of(box->corner), triple_of(box->last())}};
}

py::bytes positions(Held& held) {
  const Use game(held, Use::reading);
  std::vector<Triple> found;
  without_gil([&](Interrupts&) {
    found.reserve(std::min<std::uint64_t>(game->figures().alive, found.max_size()));
    game->for_each_run(game->scenario().space(), [&](const vida::Pattern::Run& run) {
      for (std::int64_t i = 0; run.age == 0 && i < run.length; ++i)
        found.push_back({run.at.row, run.at.column + i, run.at.plane});
    });
  });
  return bytes_of(found);
}

}  // namespace

void bind_arrays(py::class_<Held>& game) {
  game.def("read", read).def("write", write).def("bounds", bounds).def("positions", positions);
  game.def("clear", [](Held& held, Triple first, Triple last) {
    Use(held, Use::writing)->clear(vida::Box::between(position_of(first), position_of(last)));
  });
}

}  // namespace binding
