// The system's side of OutputFile: where the bytes go, and how a file takes its place.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vida {

/// Unbuffered. Every failure throws an Error that names the path.
class Destination {
 public:
  /// With `keep`, a regular file is cut to that size and grows in place; without, it is replaced by close().
  Destination(std::string path, std::optional<std::uint64_t> keep);
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;
  /// Discards a replacement that close() has not put in place.
  ~Destination();

  void write(std::string_view bytes);
  void sync();
  void close(bool synced);

  /// Throws an InputError if the file could not be replaced, or grown.
  static void check(const std::string& path, bool grows);

 private:
  int open(std::optional<std::uint64_t> keep);
  int open_replacement(const std::string& target);
  [[noreturn]] void keep_elsewhere(int error);
  void discard();
  void require(bool succeeded) const;

  std::string path_;
  std::string target_;     // The file to replace, past any links; empty if the bytes go straight to `path_`.
  std::string temporary_;  // The replacement's name, while it has one.
  int descriptor_ = -1;
  bool is_pipe_ = false;
};

}  // namespace vida
