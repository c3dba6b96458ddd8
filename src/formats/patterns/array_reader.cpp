// NumPy's .npy: a mark, a version, a header that is a Python dictionary, and the values.
#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "formats/io/unzipped_bytes.h"
#include "formats/patterns/pattern_readers.h"
#include "model/geometry.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::string_view kArrayMark = "\x93NUMPY";
constexpr std::size_t kLongestArrayHeader = 1 << 16;
constexpr std::size_t kArrayCellsAtOnce = 1 << 16;

/// What follows a key in the header, from `open` up to `close`.
std::string_view array_header_value(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t start = header.find(open, header.find(':', header.find(key)));
  if (start == std::string_view::npos) return {};
  return trim_blanks(header.substr(start + 1, header.find(close, start + 1) - start - 1));
}

class ArrayReader {
 public:
  ArrayReader(const Source& source, const RunVisitor& visit) : name_(source.name()), bytes_(source), visit_(visit) {}

  Shape read() {
    read_header();
    if (fortran_order_) {
      read_by_columns();
    } else {
      read_by_rows();
    }
    return board_;
  }

 private:
  [[noreturn]] void fail(std::string_view problem) const { throw InputError(fmt::format("{}: {}", name_, problem)); }

  const std::string& take(std::size_t count) {
    taken_.resize(count);
    if (bytes_.read(taken_) != count) fail(tr("the array is cut short"));
    return taken_;
  }

  static std::uint64_t whole_number(std::string_view bytes, bool big_endian) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      number = number << 8 | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
    }
    return number;
  }

  void read_header() {
    const bool first_version = take(kArrayMark.size() + 2)[kArrayMark.size()] == 1;
    const std::uint64_t length = whole_number(take(first_version ? 2 : 4), false);
    const std::string header = take(static_cast<std::size_t>(std::min<std::uint64_t>(length, kLongestArrayHeader)));
    const std::string_view type = array_header_value(header, "descr", '\'', '\'');
    if (length > kLongestArrayHeader || type.empty() ||
        !is_word_among(type.substr(1), "b1 u1 u2 u4 u8 i1 i2 i4 i8 f4 f8")) {
      fail(tr("the array's type \"{}\" is not supported; save it as bool or uint8", excerpt(type)));
    }
    big_endian_ = type[0] == '>';
    kind_ = type[1];
    width_ = static_cast<std::size_t>(type[2] - '0');
    fortran_order_ = array_header_value(header, "fortran_order", ':', ',') == "True";
    read_shape(array_header_value(header, "shape", '(', ')'));
  }

  void read_shape(std::string_view shape) {
    std::vector<std::int64_t> sides = to_integers(shape).value_or(std::vector<std::int64_t>());
    if (sides.size() == 2) sides.insert(sides.begin(), 1);
    parts_ = sides.size() == 4 && sides[3] == 4 ? 4 : 1;
    const auto is_side = [](std::int64_t side) { return side >= 1 && side <= kMaxSide; };
    if (sides.size() != (parts_ == 4 ? 4 : 3) || !std::all_of(sides.begin(), sides.end(), is_side)) {
      fail(
          tr("the array's shape is ({}); it must be (rows, columns), (planes, rows, columns), or with genes "
             "(planes, rows, columns, 4)",
             excerpt(shape)));
    }
    board_ = {sides[1], sides[2], sides[0]};
  }

  double number_in(std::string_view bytes) const {
    const std::uint64_t bits = whole_number(bytes, big_endian_);
    const std::size_t unused = 64 - 8 * width_;
    if (kind_ == 'i') return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
    if (kind_ != 'f') return static_cast<double>(bits);
    const auto half = static_cast<std::uint32_t>(bits);
    float narrow = 0;
    double wide = 0;
    std::memcpy(&narrow, &half, sizeof narrow);
    std::memcpy(&wide, &bits, sizeof wide);
    return width_ == 4 ? narrow : wide;
  }

  /// Appends the next values, each of which must be a byte.
  void take_values(std::size_t count, std::vector<std::uint8_t>& values) {
    const std::string_view bytes = take(count * width_);
    if (width_ == 1 && kind_ != 'i') {
      values.insert(values.end(), bytes.begin(), bytes.end());
      return;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const double value = number_in(bytes.substr(i * width_, width_));
      if (!(value >= 0 && value <= 255) || value != static_cast<int>(value)) refuse_value(value);
      values.push_back(static_cast<std::uint8_t>(value));
    }
  }

  [[noreturn]] void refuse_value(double value) const {
    fail(tr("the array holds {}, but a cell is 0 or 1, and a gene 0 to 255", value));
  }

  /// `steps` say how far apart a row's cells are, and a cell's parts.
  void visit_cells(Position first, std::size_t count, const std::uint8_t* cell,
                   std::array<std::size_t, 2> steps) const {
    Pattern::Run run{first, 0, 0, std::nullopt};
    for (std::size_t i = 0; i <= count; ++i) {
      const std::uint8_t* const parts = cell + (i < count ? i * steps[0] : 0);
      const bool alive = i < count && parts[0] != 0;
      if (alive && parts[0] > 1) refuse_value(parts[0]);
      if (run.length > 0 && (!alive || parts_ == 4)) {
        visit_(run);
        run.length = 0;
      }
      if (!alive || run.length++ > 0) continue;
      run.at.column = first.column + static_cast<std::int64_t>(i);
      if (parts_ == 4) run.genes = Genes{parts[steps[1]], parts[2 * steps[1]], parts[3 * steps[1]]};
    }
  }

  void read_by_rows() {
    std::vector<std::uint8_t> values;
    for (Position at; at.plane < board_.planes; ++at.plane) {
      for (at.row = 0; at.row < board_.rows; ++at.row) {
        for (at.column = 0; at.column < board_.columns; at.column += kArrayCellsAtOnce) {
          const std::size_t count = std::min(kArrayCellsAtOnce, static_cast<std::size_t>(board_.columns - at.column));
          values.clear();
          take_values(count * parts_, values);
          visit_cells(at, count, values.data(), {parts_, 1});
        }
      }
    }
  }

  /// A transposed array has its first axis fastest, so it is held whole. It grows only as values arrive.
  void read_by_columns() {
    std::vector<std::uint8_t> values;
    for (std::size_t part = 0; part < parts_; ++part) {
      for (std::uint64_t left = board_.cells(); left > 0; left -= std::min<std::uint64_t>(left, kArrayCellsAtOnce)) {
        take_values(static_cast<std::size_t>(std::min<std::uint64_t>(left, kArrayCellsAtOnce)), values);
      }
    }
    const auto lines = static_cast<std::size_t>(board_.planes * board_.rows);
    for (Position at; at.plane < board_.planes; ++at.plane) {
      for (at.row = 0; at.row < board_.rows; ++at.row) {
        visit_cells(at, static_cast<std::size_t>(board_.columns), values.data() + at.row * board_.planes + at.plane,
                    {lines, values.size() / parts_});
      }
    }
  }

  std::string name_;
  UnzippedBytes bytes_;
  const RunVisitor& visit_;
  std::string taken_;
  char kind_ = 'u';        // NumPy's letter for the type.
  std::size_t width_ = 1;  // A value's bytes.
  bool big_endian_ = false;
  bool fortran_order_ = false;
  std::size_t parts_ = 1;  // A cell's values: whether it is alive, then its genes.
  Shape board_;
};

}  // namespace

bool is_array(const Source& source) {
  std::string start(kArrayMark.size(), '\0');
  UnzippedBytes(source).read(start);
  return start == kArrayMark;
}

Shape read_array(const Source& source, PatternFile& file, const RunVisitor& visit) {
  file.board = ArrayReader(source, visit).read();
  file.flat = file.board->flat();
  return *file.board;
}

}  // namespace vida
