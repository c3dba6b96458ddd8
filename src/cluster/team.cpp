#include "cluster/team.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "app/failure.h"
#include "formats/shared_failure.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {

void Team::together(const std::function<void()>& work) const {
  if (size() == 1) return work();
  SharedFailure shared(peers_);
  shared.attempt([&] {
    try {
      work();
    } catch (...) {
      const Failure own = current_failure();
      const std::string message = leads() ? own.message : tr("rank {}: {}", rank(), own.message);
      if (own.status == kWrongInputStatus) throw InputError(message);
      throw Error(message);
    }
  });
  shared.settle();
}

void Team::lead(const std::function<void()>& work) const {
  together([&] {
    if (leads()) work();
  });
}

void Team::sum(std::span<std::uint64_t> values) const {
  if (size() > 1) peers_->sum(values);
}

std::uint64_t Team::least(std::uint64_t value) const {
  std::vector<std::uint64_t> values(size());
  values[rank()] = value;
  sum(values);
  return *std::min_element(values.begin(), values.end());
}

std::uint64_t Team::share(std::uint64_t value) const {
  if (!leads()) value = 0;
  sum({&value, 1});
  return value;
}

std::string Team::share(const std::string& bytes) const {
  const std::size_t length = share(bytes.size());
  std::vector<std::uint64_t> words(length / sizeof(std::uint64_t) + 1);
  if (leads()) std::memcpy(words.data(), bytes.data(), length);
  sum(words);
  return {reinterpret_cast<const char*>(words.data()), length};
}

}  // namespace vida
