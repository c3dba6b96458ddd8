// Zeroed memory. A large array comes straight from the system, where a page that is never written costs nothing, so an
// almost empty board is small. A small one comes from the heap, which is far quicker to ask.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace vida {

struct Unmap {
  std::size_t bytes = 0;
  void operator()(void* start) const;
};
using Mapping = std::unique_ptr<void, Unmap>;

/// Throws std::bad_alloc.
Mapping map_zeroed(std::size_t bytes);
/// Huge pages are faster when all of the memory will be used. Only those not written yet may be affected.
void advise_huge_pages(const Mapping& mapping, bool wanted);

/// An array that starts on a cache line and may be overrun by `margin` elements at either end, as vectors do.
template <class T>
class Pages {
 public:
  Pages() = default;
  /// `full` asks for huge pages.
  Pages(std::int64_t size, std::int64_t margin, bool full = false) {
    const std::size_t lead = (static_cast<std::size_t>(margin) * sizeof(T) + 63) / 64 * 64;
    mapping_ = map_zeroed(static_cast<std::size_t>(size) * sizeof(T) + 2 * lead + 2 * kCacheLine);
    expect_full(full);
    auto* start = static_cast<std::byte*>(mapping_.get());
    data_ = reinterpret_cast<T*>(start + lead + -reinterpret_cast<std::uintptr_t>(start) % kCacheLine);
  }

  void expect_full(bool full) const { advise_huge_pages(mapping_, full); }

  explicit operator bool() const { return data_ != nullptr; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T& operator[](std::int64_t index) { return data_[index]; }
  const T& operator[](std::int64_t index) const { return data_[index]; }

 private:
  static constexpr std::size_t kCacheLine = 64;

  Mapping mapping_;
  T* data_ = nullptr;
};

}  // namespace vida
