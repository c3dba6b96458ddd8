// The rows that an interrupted command left in its table.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace vida {

/// A missing file, a pipe and a device have none. A last line without its end was cut by a kill or a full disk.
class EarlierRows {
 public:
  explicit EarlierRows(const std::string& path) {
    std::error_code ignored;
    if (path != "-" && std::filesystem::is_regular_file(path, ignored)) file_.open(path, std::ios::binary);
  }

  /// Moves to the next whole line that is not blank. One that is too long for a table counts as whole.
  bool next() {
    do {
      start_ = end_;
      file_.getline(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
      end_ += static_cast<std::uint64_t>(file_.gcount());
      line_ = buffer_.c_str();
      if (number_++ == 0 && line_.starts_with("\xEF\xBB\xBF")) line_.remove_prefix(3);
      if (line_.ends_with('\r')) line_.remove_suffix(1);
    } while (file_.good() && line_.empty());
    return !file_.eof() && end_ > start_;
  }

  /// After next() has failed, what was cut.
  std::string_view line() const { return line_; }
  std::uint64_t line_number() const { return number_; }
  /// The bytes before this line, or before what was cut.
  std::uint64_t bytes_before() const { return start_; }

 private:
  std::ifstream file_;
  std::string buffer_ = std::string(1 << 20, '\0');
  std::string_view line_;
  std::uint64_t number_ = 0;
  std::uint64_t start_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace vida
