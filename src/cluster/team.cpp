#include "cluster/team.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <vector>

#include "engine/access.h"
#include "formats/io/output_pipes.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr int kTeamTag = 15;

// A failure travels as one of these letters and its message.
constexpr char kWrongInput = 'i';
constexpr char kClosedOutput = 'c';
constexpr char kOtherFailure = 'e';

/// Empty if the work succeeds.
std::string failure_of(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const InputError& error) {
    return kWrongInput + std::string(error.what());
  } catch (const OutputClosed& error) {
    return kClosedOutput + std::string(error.what());
  } catch (const std::bad_alloc&) {
    return kOtherFailure + out_of_memory_message();
  } catch (const std::exception& error) {
    return kOtherFailure + std::string(error.what());
  }
}

}  // namespace

int Team::size() const { return peers_ == nullptr ? 1 : peers_->size(); }

int Team::rank() const { return peers_ == nullptr ? 0 : peers_->rank(); }

void Team::send(int to, std::string_view bytes) const {
  const std::uint64_t length = bytes.size();
  peers_->begin_send(to, kTeamTag, std::as_bytes(std::span(&length, 1)));
  peers_->begin_send(to, kTeamTag, std::as_bytes(std::span(bytes)));
  peers_->wait();
}

std::string Team::receive(int from) const {
  std::uint64_t length = 0;
  peers_->begin_receive(from, kTeamTag, std::as_writable_bytes(std::span(&length, 1)));
  peers_->wait();
  std::string bytes(length, '\0');
  peers_->begin_receive(from, kTeamTag, std::as_writable_bytes(std::span(bytes)));
  peers_->wait();
  return bytes;
}

void Team::together(const std::function<void()>& work) const {
  if (size() == 1) return work();
  std::string failure = failure_of(work);
  if (!any(!failure.empty())) return;
  const auto first = static_cast<int>(least(failure.empty() ? size() : rank()));
  failure = share(failure, first);
  const std::string message = first == 0 ? failure.substr(1) : tr("rank {}: {}", first, failure.substr(1));
  if (failure[0] == kWrongInput) throw InputError(message);
  if (failure[0] == kClosedOutput) throw OutputClosed(message);
  throw Error(message);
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

bool Team::any(bool own) const {
  std::uint64_t votes = own ? 1 : 0;
  sum({&votes, 1});
  return votes != 0;
}

// A sum to which one process alone adds anything is a broadcast.
std::uint64_t Team::share(std::uint64_t value, int from) const {
  if (rank() != from) value = 0;
  sum({&value, 1});
  return value;
}

std::string Team::share(const std::string& bytes, int from) const {
  const std::size_t length = share(bytes.size(), from);
  std::vector<std::uint64_t> words(length / sizeof(std::uint64_t) + 1);
  if (rank() == from) std::memcpy(words.data(), bytes.data(), length);
  sum(words);
  return {reinterpret_cast<const char*>(words.data()), length};
}

std::string out_of_memory_message() { return tr("out of memory: try a smaller board or picture, or fewer --threads"); }

}  // namespace vida
