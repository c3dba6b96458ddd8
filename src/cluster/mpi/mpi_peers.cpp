#include "cluster/mpi/mpi_peers.h"

#include <sched.h>

#include <algorithm>

namespace vida {
namespace {

/// Calls `visit(data, count)` for each piece of at most `longest` values, and once for an empty span.
template <class Value, class Visit>
void for_each_piece(std::span<Value> values, std::size_t longest, const Visit& visit) {
  do {
    const std::size_t count = std::min(values.size(), longest);
    visit(values.data(), static_cast<int>(count));
    values = values.subspan(count);
  } while (!values.empty());
}

int count_core_sharers([[maybe_unused]] MPI_Comm machine, int on_machine) {
#ifdef __linux__
  cpu_set_t own;
  if (sched_getaffinity(0, sizeof own, &own) != 0) {
    for (int core = 0; core < CPU_SETSIZE; ++core) CPU_SET(core, &own);
  }
  std::vector<cpu_set_t> all(on_machine);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, machine);
  return static_cast<int>(std::count_if(all.begin(), all.end(), [&own](cpu_set_t other) {
    CPU_AND(&other, &other, &own);
    return CPU_COUNT(&other) > 0;
  }));
#else
  return on_machine;
#endif
}

}  // namespace

MpiPeers::MpiPeers(std::size_t longest_piece) : longest_piece_(longest_piece) {
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &on_this_machine_);
  on_these_cores_ = count_core_sharers(machine, on_this_machine_);
  MPI_Comm_free(&machine);
}

void MpiPeers::sum(std::span<std::uint64_t> values) {
  const std::size_t longest = std::max<std::size_t>(longest_piece_ / sizeof(std::uint64_t), 1);
  for_each_piece(values, longest, [](std::uint64_t* data, int count) {
    if (count > 0) MPI_Allreduce(MPI_IN_PLACE, data, count, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
  });
}

void MpiPeers::begin_send(int to, int tag, std::span<const std::byte> bytes) {
  for_each_piece(bytes, longest_piece_, [&](const std::byte* data, int count) {
    MPI_Isend(data, count, MPI_BYTE, to, tag, MPI_COMM_WORLD, &under_way_.emplace_back());
  });
}

void MpiPeers::begin_receive(int from, int tag, std::span<std::byte> bytes) {
  for_each_piece(bytes, longest_piece_, [&](std::byte* data, int count) {
    MPI_Irecv(data, count, MPI_BYTE, from, tag, MPI_COMM_WORLD, &under_way_.emplace_back());
  });
}

void MpiPeers::progress() {
  if (under_way_.empty()) return;
  int all_done = 0;
  MPI_Testall(static_cast<int>(under_way_.size()), under_way_.data(), &all_done, MPI_STATUSES_IGNORE);
  if (all_done != 0) under_way_.clear();
}

void MpiPeers::wait() {
  if (under_way_.empty()) return;
  MPI_Waitall(static_cast<int>(under_way_.size()), under_way_.data(), MPI_STATUSES_IGNORE);
  under_way_.clear();
}

}  // namespace vida
