// vida-mpi: `vida run` with the board shared out among the ranks of an MPI job.
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "app/command_line.h"
#include "app/console.h"
#include "app/failure.h"
#include "app/help.h"
#include "app/run/run.h"
#include "app/signals.h"
#include "cluster/mpi/mpi_peers.h"
#include "cluster/mpi/shared_input.h"
#include "system/machine.h"
#include "text/numbers.h"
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
int threads_of_rank(int asked, const MpiPeers& peers) {
  if (asked == 0) return std::max(usable_cores() / peers.on_these_cores(), 1);
  if (asked > usable_cores() && peers.rank() == 0) {
    warn(tr("--threads is {}, but a rank's cores are limited to {}: give mpirun --bind-to none, or --map-by slot:PE={}",
            asked, usable_cores(), asked));
  }
  return asked;
}

int run_on_ranks(int argc, char** argv) {
  MpiPeers peers(longest_message_piece());
  const Team team(&peers);
  Invocation invocation;
  team.together([&] { invocation = read_command_line(argc, argv); });
  if (!invocation.answer.empty()) {
    const bool is_version = invocation.answer == version_text();
    team.lead([&] { print(is_version ? invocation.answer : mpi_help()); });
    return 0;
  }
  if (invocation.command != Command::run) {
    throw InputError(tr("vida-mpi has only the command run, as in \"mpirun -n 8 vida-mpi run game.toml\""));
  }
  Options& options = invocation.options;
  options.threads = threads_of_rank(options.threads, peers);
  share_input(options.setup.file, team);
  return run_command(options, &peers);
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
    status = vida::run_on_ranks(argc, argv);
  } catch (...) {
    const vida::Failure failure = vida::current_failure();
    vida::report_on_ranks(failure, meeting);
    status = failure.status;
  }
  MPI_Comm_free(&meeting);
  MPI_Finalize();
  return status;
}
