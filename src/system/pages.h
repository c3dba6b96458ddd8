// Zeroed memory straight from the system. A page that is never written costs nothing, so an almost empty board is
// small.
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

/// `dense` asks for huge pages, which are faster when all of the memory will be used. Throws std::bad_alloc.
Mapping map_zeroed(std::size_t bytes, bool dense);

/// An array that starts on a cache line and may be overrun by `margin` elements at either end, as vectors do.
template <class T>
class Pages {
 public:
  Pages() = default;
  Pages(std::int64_t size, std::int64_t margin, bool dense = false) {
    const std::size_t lead = (static_cast<std::size_t>(margin) * sizeof(T) + 63) / 64 * 64;
    mapping_ = map_zeroed(static_cast<std::size_t>(size) * sizeof(T) + 2 * lead, dense);
    data_ = static_cast<T*>(mapping_.get()) + lead / sizeof(T);
  }

  explicit operator bool() const { return data_ != nullptr; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T& operator[](std::int64_t index) { return data_[index]; }
  const T& operator[](std::int64_t index) const { return data_[index]; }

 private:
  Mapping mapping_;
  T* data_ = nullptr;
};

}  // namespace vida
