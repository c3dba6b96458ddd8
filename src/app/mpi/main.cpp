// vida-mpi: the commands that can share a board or many games among the ranks of an MPI job.
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <vector>

#include "app/command_line.h"
#include "app/console.h"
#include "app/failure.h"
#include "app/signals.h"
#include "cluster/mpi/mpi_peers.h"
#include "cluster/mpi/shared_input.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

/// The variable lets tests split messages without needing gigabytes.
std::size_t longest_message_piece() {
  constexpr const char* kVariable = "VIDA_MPI_PIECE_BYTES";
  const char* bytes = std::getenv(kVariable);
  return bytes == nullptr ? MpiPeers::kLongestPiece : parse_integer(bytes, kVariable, 1, MpiPeers::kLongestPiece);
}

/// By default the ranks that may run on the same cores divide them.
int threads_of_rank(int asked, int thread_level, const MpiPeers& peers) {
  if (thread_level < MPI_THREAD_FUNNELED) {
    if (asked != 1 && peers.rank() == 0) warn(tr("this MPI allows no threads, so each rank uses one core"));
    return 1;
  }
  if (asked == 0) return std::max(usable_cores() / peers.on_these_cores(), 1);
  if (asked > usable_cores() && peers.rank() == 0) {
    warn(tr("--threads is {}, but a rank's cores are limited to {}: give mpirun --bind-to none, or --map-by slot:PE={}",
            asked, usable_cores(), asked));
  }
  return asked;
}

void require_command_of_ranks(Command command) {
  if (!entry_of(command).on_ranks.empty()) return;
  std::vector<std::string_view> names;
  for (const CommandEntry& entry : command_table()) {
    if (!entry.on_ranks.empty()) names.push_back(entry.name);
  }
  throw InputError(tr("vida-mpi takes only {}, as in \"mpirun -n 8 vida-mpi run game.toml\"", one_of(names)));
}

int run_on_ranks(int argc, char** argv, int thread_level) {
  MpiPeers peers(longest_message_piece());
  const Team team(&peers);
  Invocation invocation;
  team.together([&] { invocation = read_command_line(argc, argv, Program::vida_mpi); });
  if (!invocation.answer.empty()) {
    team.lead([&] { print(invocation.answer); });
    return 0;
  }
  require_command_of_ranks(invocation.command);
  Options& options = invocation.options;
  options.team = team;
  options.threads_alone = thread_level < MPI_THREAD_FUNNELED ? 1 : options.threads;
  options.threads = options.picture.threads = threads_of_rank(options.threads, thread_level, peers);
  share_input(options.setup.file, team);
  return entry_of(invocation.command).carry_out(options);
}

/// Whether every rank gets here in time. The others may instead be waiting for a message from this one.
bool all_ranks_arrive(MPI_Comm meeting, std::chrono::milliseconds patience) {
  MPI_Request arrivals = MPI_REQUEST_NULL;
  MPI_Ibarrier(meeting, &arrivals);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  int all_here = 0;
  while (MPI_Test(&arrivals, &all_here, MPI_STATUS_IGNORE) == MPI_SUCCESS && all_here == 0) {
    if (std::chrono::steady_clock::now() > deadline) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return all_here != 0;
}

/// If every rank failed, rank 0 speaks for all and the job ends in order. Otherwise the failed rank ends it by force;
/// higher ranks wait longer, so that of several only the first is heard.
void report_on_ranks(Failure failure, MPI_Comm meeting) {
  int rank = 0;
  MPI_Comm_rank(meeting, &rank);
  if (all_ranks_arrive(meeting, std::chrono::milliseconds(3000 + 500 * std::min(rank, 20)))) {
    if (rank == 0) failure.report();
    return;
  }
  if (!failure.message.empty()) failure.message = tr("rank {}: {}", rank, failure.message);
  MPI_Abort(MPI_COMM_WORLD, failure.report());
}

}  // namespace
}  // namespace vida

int main(int argc, char** argv) {
  vida::reserve_channels();
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  vida::ignore_write_signals();
  MPI_Comm meeting = MPI_COMM_NULL;  // For failed ranks alone, so that it matches nothing that the others wait in.
  MPI_Comm_dup(MPI_COMM_WORLD, &meeting);
  int status = 0;
  try {
    status = vida::run_on_ranks(argc, argv, provided);
  } catch (...) {
    const vida::Failure failure = vida::current_failure();
    vida::report_on_ranks(failure, meeting);
    status = failure.status;
  }
  MPI_Comm_free(&meeting);
  MPI_Finalize();
  return status;
}
