#include "formats/saved/saved_chunks.h"

#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <new>
#include <utility>

#include "formats/io/little_endian.h"
#include "formats/saved/saved_marks.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::size_t kSavedStartBytes = kSavedGameMagic.size() + 4;
constexpr std::size_t kIndexEntryBytes = 3 * 8;
/// The number of chunks, the index's checksum and the end mark.
constexpr std::size_t kSavedFooterBytes = 3 * 8;
/// Boards are either mostly empty or close to noise, so higher levels cost time and gain little.
constexpr int kChunkCompressionLevel = 1;

std::uint64_t chunk_checksum(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

}  // namespace

std::string compress_chunk(std::string_view content) {
  std::string compressed(ZSTD_compressBound(content.size()), '\0');
  const std::size_t size =
      ZSTD_compress(compressed.data(), compressed.size(), content.data(), content.size(), kChunkCompressionLevel);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  compressed.resize(size);
  return compressed;
}

ChunkWriter::ChunkWriter(std::function<void(std::string_view)> output, std::uint32_t version)
    : output_(std::move(output)) {
  std::string start(kSavedGameMagic);
  start += little_endian(version, 4);
  output_(start);
  offset_ = start.size();
}

void ChunkWriter::write(std::size_t number, std::string_view compressed) {
  index_.resize(std::max(index_.size(), number + 1));
  index_[number] = {offset_, compressed.size(), chunk_checksum(compressed)};
  output_(compressed);
  offset_ += compressed.size();
}

void ChunkWriter::finish() {
  std::string end;
  for (const ChunkEntry& entry : index_) {
    for (const std::uint64_t field : {entry.offset, entry.size, entry.checksum}) end += little_endian(field, 8);
  }
  end += little_endian(index_.size(), 8);
  end += little_endian(chunk_checksum(end), 8);
  output_(end.append(kSavedGameEnd));
}

void ChunkCutter::add(std::string_view bytes) {
  for (const char byte : bytes) add_byte(static_cast<std::uint8_t>(byte));
}

void ChunkCutter::add_varying(std::uint64_t number) {
  for (; number >= 128; number >>= 7) add_byte(static_cast<std::uint8_t>(number | 128));
  add_byte(static_cast<std::uint8_t>(number));
}

std::size_t ChunkCutter::finish() {
  if (!bytes_.empty()) cut();
  return chunks_;
}

void ChunkCutter::cut() {
  take_(chunks_++, compress_chunk(bytes_));
  bytes_.clear();
}

ChunkReader::ChunkReader(Source source) : source_(std::move(source)) {
  read_start();
  read_index();
}

void ChunkReader::read_start() {
  const std::string start = source_bytes(source_, 0, kSavedStartBytes);
  if (!kSavedGameMagic.starts_with(start.substr(0, kSavedGameMagic.size())))
    refuse_damaged(tr("its first bytes are wrong"));
  if (start.size() == kSavedStartBytes) {
    const std::uint64_t version = from_little_endian(start.substr(kSavedGameMagic.size()));
    if (version == 0) refuse_damaged(tr("its first bytes are wrong"));
    if (version > kSavedGameVersion) {
      throw InputError(
          tr("{}: the saved game is from a newer version of vida (format {}, and this one reads up to {}); "
             "update vida to open it",
             name(), version, kSavedGameVersion));
    }
    version_ = static_cast<std::uint32_t>(version);
  }
  if (source_.size() < kSavedStartBytes + kSavedFooterBytes || !has_saved_game_end(source_)) {
    throw InputError(
        tr("{}: the saved game is cut short, or damaged at its end; copy it again or use an earlier save", name()));
  }
}

void ChunkReader::read_index() {
  const std::uint64_t footer = source_.size() - kSavedFooterBytes;
  const std::uint64_t count = from_little_endian(source_bytes(source_, footer, 8));
  if (count > (footer - kSavedStartBytes) / kIndexEntryBytes) refuse_damaged(tr("its index is wrong"));
  const std::uint64_t first = footer - count * kIndexEntryBytes;
  const std::string index = source_bytes(source_, first, footer + 8 - first);
  if (chunk_checksum(index) != from_little_endian(source_bytes(source_, footer + 8, 8))) {
    refuse_damaged(tr("its index is wrong"));
  }
  std::uint64_t total = kSavedStartBytes;
  for (std::string_view rest = index; rest.size() >= kIndexEntryBytes; rest.remove_prefix(kIndexEntryBytes)) {
    const ChunkEntry entry{from_little_endian(rest.substr(0, 8)), from_little_endian(rest.substr(8, 8)),
                           from_little_endian(rest.substr(16, 8))};
    if (entry.offset > first || entry.size > first - entry.offset) refuse_damaged(tr("its index is wrong"));
    total += entry.size;
    index_.push_back(entry);
  }
  if (total != first) refuse_damaged(tr("its index is wrong"));
}

std::string ChunkReader::read(std::size_t number, std::size_t limit) const {
  if (number >= index_.size()) refuse_damaged(tr("a part is missing"));
  const ChunkEntry& entry = index_[number];
  const auto refuse_chunk = [&] { refuse_damaged(tr("the chunk at byte {} fails its check", entry.offset)); };
  if (entry.size > ZSTD_compressBound(limit)) refuse_chunk();
  const std::string compressed = source_bytes(source_, entry.offset, entry.size);
  if (chunk_checksum(compressed) != entry.checksum) refuse_chunk();
  const std::uint64_t size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  if (size == 0 || size > limit) refuse_chunk();
  std::string content(size, '\0');
  if (ZSTD_decompress(content.data(), content.size(), compressed.data(), compressed.size()) != size) refuse_chunk();
  return content;
}

void ChunkReader::refuse_damaged(std::string_view sign) const {
  throw InputError(tr("{}: the saved game is damaged ({}); copy it again or use an earlier save", name(), sign));
}

std::uint64_t ChunkStream::number(std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < size; ++i) value |= std::uint64_t{byte()} << 8 * i;
  return value;
}

std::uint64_t ChunkStream::varying() {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const std::uint64_t part = byte();
    value |= (part & 127) << shift;
    if (part < 128) return value;
  }
  file_.refuse_damaged(tr("its board is wrong"));
}

std::size_t ChunkStream::length(std::size_t memory_per_entry) {
  const std::uint64_t entries = number(8);
  if (entries / kChunkBytes > file_.chunks() - next_chunk_) file_.refuse_damaged(tr("a part is missing"));
  const double needed = static_cast<double>(entries) * static_cast<double>(memory_per_entry);
  if (needed > kChunkBytes && needed > static_cast<double>(usable_memory())) {
    throw InputError(
        tr("{}: the saved game needs {} of memory, which is more than there is", file_.name(), byte_size(needed)));
  }
  return entries;
}

void ChunkStream::read_chunk() {
  chunk_ = file_.read(next_chunk_++, kChunkBytes);
  next_ = 0;
}

}  // namespace vida
