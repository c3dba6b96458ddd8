// The one way in which vida writes a file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace vida {

/// A file that is replaced whole by commit(), or not at all. A symbolic link is followed and the old file's
/// permissions are kept. `-` is standard output; it, pipes and devices are written to as the bytes come, never
/// replaced. A name that ends in `.gz` is compressed. Writes are buffered, so small ones are cheap.
/// Every failure, a full disk or a closed pipe included, throws an Error that names the file and the cause. A
/// whole file that cannot take the old one's place is kept under another name, which the Error gives.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  /// A file that grows in place after its first `keep` bytes, and keeps what was written even without commit().
  /// Throws an InputError if another process is growing it.
  static OutputFile growing(const std::string& path, std::uint64_t keep = 0);
  OutputFile(OutputFile&& other) noexcept;
  OutputFile& operator=(OutputFile&& other) noexcept;
  ~OutputFile();

  void write(std::string_view bytes);
  void write(const void* bytes, std::size_t size) { write({static_cast<const char*>(bytes), size}); }
  /// Hands what was written to the system, so that a reader of a pipe or of a growing file sees it.
  void flush();
  /// As flush, and waits until it is on the disk.
  void sync();
  /// Ends the file, waits until it is on the disk and puts it in place. Nothing may be written afterwards.
  void commit();
  /// As commit, without waiting for the disk: for one of many files that can be made again, such as a turn's picture.
  void commit_without_sync();

 private:
  class Writer;
  explicit OutputFile(std::unique_ptr<Writer> writer);
  std::unique_ptr<Writer> writer_;
};

/// Writes a whole file through OutputFile.
void write_file(const std::string& path, std::string_view content);

/// Throws an InputError if OutputFile could not write there: no such folder, no permission, a folder of that name.
/// It changes nothing, and neither opens nor waits for a pipe.
void check_writable(const std::string& path);
/// The same for OutputFile::growing.
void check_growable(const std::string& path);

/// The extension that picks a format, in lower case, with its dot and without `.gz`: ".rle" for "a.RLE.gz".
std::string format_extension(std::string_view path);

}  // namespace vida
