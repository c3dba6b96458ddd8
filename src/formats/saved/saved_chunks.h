// The container of a saved game: numbered chunks, each compressed and checksummed alone, and their index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/io/source.h"

namespace vida {

/// The latest. A game is saved in the first that can hold it.
constexpr std::uint32_t kSavedGameVersion = 2;
/// What a chunk holds before compression, at most, unless one row of the board is longer.
constexpr std::size_t kChunkBytes = std::size_t{1} << 20;

std::string compress_chunk(std::string_view content);

/// Where a compressed chunk is in the file.
struct ChunkEntry {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

class ChunkWriter {
 public:
  ChunkWriter(std::function<void(std::string_view)> output, std::uint32_t version);

  /// Takes each chunk once, in any order.
  void write(std::size_t number, std::string_view compressed);
  void finish();

 private:
  std::function<void(std::string_view)> output_;
  std::vector<ChunkEntry> index_;
  std::uint64_t offset_ = 0;
};

/// Cuts a stream of bytes into chunks of kChunkBytes, and compresses them.
class ChunkCutter {
 public:
  using Taker = std::function<void(std::size_t chunk, std::string_view compressed)>;

  explicit ChunkCutter(Taker take) : take_(std::move(take)) {}

  void add_byte(std::uint8_t byte) {
    bytes_ += static_cast<char>(byte);
    if (bytes_.size() == kChunkBytes) cut();
  }
  void add(std::string_view bytes);
  /// Seven bits to a byte, lowest first, with the top bit set in all but the last.
  void add_varying(std::uint64_t number);
  /// Returns how many chunks there were.
  std::size_t finish();

 private:
  void cut();

  Taker take_;
  std::string bytes_;
  std::size_t chunks_ = 0;
};

/// Every member throws an InputError that names the file and says what happened to it.
class ChunkReader {
 public:
  /// Checks the version and the index.
  explicit ChunkReader(Source source);

  const std::string& name() const { return source_.name(); }
  std::uint32_t version() const { return version_; }
  std::size_t chunks() const { return index_.size(); }
  /// The chunk's content, which is damaged if it is longer than `limit`.
  std::string read(std::size_t number, std::size_t limit) const;

  [[noreturn]] void refuse_damaged(std::string_view sign) const;

 private:
  void read_start();
  void read_index();

  Source source_;
  std::uint32_t version_ = 0;
  std::vector<ChunkEntry> index_;
};

/// Reads back what a ChunkCutter cut, from that chunk on. It throws as ChunkReader does.
class ChunkStream {
 public:
  ChunkStream(const ChunkReader& file, std::size_t first_chunk) : file_(file), next_chunk_(first_chunk) {}

  const ChunkReader& file() const { return file_; }
  std::uint8_t byte() {
    if (next_ == chunk_.size()) read_chunk();
    return static_cast<std::uint8_t>(chunk_[next_++]);
  }
  /// Little-endian, in that many bytes.
  std::uint64_t number(std::size_t size);
  std::uint64_t varying();
  /// A list's length, which is refused if the file or the memory cannot hold that many entries: a list compresses so
  /// well that a small file can claim, and even hold, one that no memory would.
  std::size_t length(std::size_t memory_per_entry);

  bool ends_a_chunk() const { return next_ == chunk_.size(); }
  std::size_t next_chunk() const { return next_chunk_; }

 private:
  void read_chunk();

  const ChunkReader& file_;
  std::size_t next_chunk_;
  std::string chunk_;
  std::size_t next_ = 0;
};

}  // namespace vida
