#include "cluster/jobs.h"

#include <algorithm>
#include <vector>

namespace vida {

std::uint64_t share_jobs(const Team& team, Jobs jobs, const BatchWork& work, const BatchTaker& take,
                         const std::function<bool()>& go_on) {
  jobs = {team.share(jobs.first), team.share(jobs.end), team.share(jobs.batch)};
  const auto ranks = static_cast<std::uint64_t>(team.size());
  while (jobs.first < jobs.end) {
    // The last round is spread over all the ranks.
    const std::uint64_t batch = std::clamp<std::uint64_t>(jobs.batch, 1, (jobs.end - jobs.first - 1) / ranks + 1);
    const auto start_of = [&](int rank) { return std::min(jobs.first + batch * rank, jobs.end); };
    const std::uint64_t first = start_of(team.rank());
    const std::uint64_t end = start_of(team.rank() + 1);
    std::optional<std::string> own;
    team.together([&] { own = first < end ? work(first, end) : ""; });

    const auto finished = static_cast<int>(team.least(own ? team.size() : team.rank()));
    std::vector<std::string> results;
    if (team.leads()) {
      for (int rank = 0; rank < finished; ++rank) results.push_back(rank == 0 ? *own : team.receive(rank));
    } else if (team.rank() < finished) {
      team.send(0, *own);
    }
    team.lead([&] {
      for (int rank = 0; rank < finished && start_of(rank) < jobs.end; ++rank) {
        take(start_of(rank), start_of(rank + 1), results[rank]);
      }
    });
    jobs.first = start_of(finished);
    bool stops = finished < team.size();
    team.together([&] { stops = !go_on() || stops; });
    if (team.any(stops)) break;
  }
  return jobs.first;
}

}  // namespace vida
