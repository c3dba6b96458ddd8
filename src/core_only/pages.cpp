// Without virtual memory, all of it comes from the heap.
#include "system/pages.h"

#include <cstdlib>
#include <new>

namespace vida {

void Unmap::operator()(void* start) const { std::free(start); }

Mapping map_zeroed(std::size_t bytes) {
  void* start = std::calloc(bytes, 1);
  if (start == nullptr) throw std::bad_alloc();
  return Mapping(start, Unmap{bytes});
}

void advise_huge_pages(const Mapping& /*mapping*/, bool /*wanted*/) {}

}  // namespace vida
