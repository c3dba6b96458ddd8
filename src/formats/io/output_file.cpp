#include "formats/io/output_file.h"

#include <zlib.h>

#include <array>
#include <exception>
#include <new>
#include <optional>

#include "formats/io/destination.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::size_t kOutputBufferBytes = std::size_t{1} << 16;

bool names_gzip(std::string_view path) { return ascii_lower(path).ends_with(".gz"); }

}  // namespace

class GzipEncoder {
 public:
  GzipEncoder() {
    constexpr int kWithGzipHeader = 16;
    if (deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + kWithGzipHeader, 8, Z_DEFAULT_STRATEGY) !=
        Z_OK) {
      throw std::bad_alloc();
    }
  }
  GzipEncoder(const GzipEncoder&) = delete;
  GzipEncoder& operator=(const GzipEncoder&) = delete;
  ~GzipEncoder() { deflateEnd(&stream_); }

  /// Takes at most a buffer's worth of bytes.
  void encode(std::string& bytes, int flush, Destination& destination) {
    std::array<char, 16384> packed{};
    stream_.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(packed.data());
      stream_.avail_out = static_cast<uInt>(packed.size());
      deflate(&stream_, flush);
      destination.write({packed.data(), packed.size() - stream_.avail_out});
    } while (stream_.avail_out == 0);
  }

 private:
  z_stream stream_{};
};

class OutputFile::Writer {
 public:
  Writer(const std::string& path, std::optional<std::uint64_t> keep)
      : destination_(path, keep), close_when_destroyed_(keep.has_value()) {
    if (names_gzip(path)) gzip_.emplace();
  }
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;

  ~Writer() {
    try {
      if (close_when_destroyed_) close(false);
    } catch (const std::exception&) {
      // Whoever needs to know calls commit().
    }
  }

  void write(std::string_view bytes) {
    while (buffer_.size() + bytes.size() >= kOutputBufferBytes) {
      const std::size_t room = kOutputBufferBytes - buffer_.size();
      buffer_ += bytes.substr(0, room);
      bytes.remove_prefix(room);
      drain(Z_NO_FLUSH);
    }
    buffer_ += bytes;
  }

  void drain(int gzip_flush) {
    // After a failure a part is missing, so the file must neither go on nor be put in place.
    if (failure_) std::rethrow_exception(failure_);
    try {
      if (gzip_) {
        gzip_->encode(buffer_, gzip_flush, destination_);
      } else {
        destination_.write(buffer_);
      }
    } catch (const Error&) {
      failure_ = std::current_exception();
      throw;
    }
    buffer_.clear();
  }

  void sync() { destination_.sync(); }

  void close(bool synced) {
    close_when_destroyed_ = false;
    drain(Z_FINISH);
    destination_.close(synced);
  }

 private:
  Destination destination_;
  bool close_when_destroyed_;
  std::optional<GzipEncoder> gzip_;
  std::exception_ptr failure_;
  std::string buffer_;
};

OutputFile::OutputFile(const std::string& path) : writer_(std::make_unique<Writer>(path, std::nullopt)) {}
OutputFile::OutputFile(std::unique_ptr<Writer> writer) : writer_(std::move(writer)) {}
OutputFile::OutputFile(OutputFile&& other) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&& other) noexcept = default;
OutputFile::~OutputFile() = default;

OutputFile OutputFile::growing(const std::string& path, std::uint64_t keep) {
  return OutputFile(std::make_unique<Writer>(path, keep));
}

void OutputFile::write(std::string_view bytes) { writer_->write(bytes); }

void OutputFile::flush() { writer_->drain(Z_SYNC_FLUSH); }

void OutputFile::sync() {
  flush();
  writer_->sync();
}

void OutputFile::commit() { writer_->close(true); }

void OutputFile::commit_without_sync() { writer_->close(false); }

void write_file(const std::string& path, std::string_view content) {
  OutputFile file(path);
  file.write(content);
  file.commit();
}

void check_writable(const std::string& path) { Destination::check(path, false); }

void check_growable(const std::string& path) { Destination::check(path, true); }

std::string format_extension(std::string_view path) {
  if (names_gzip(path)) path.remove_suffix(3);
  const std::size_t dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] == '/' ? "" : ascii_lower(path.substr(dot));
}

}  // namespace vida
