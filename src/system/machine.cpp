#include "system/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <thread>

namespace vida {
namespace {

/// The number after `label` in one of the system's files; with no label, its first word if that is a number.
std::optional<std::int64_t> system_number(const std::string& path, std::string_view label = {}) {
  std::ifstream file(path);
  for (std::string word; !label.empty() && word != label && file >> word;) {
  }
  std::int64_t number = 0;
  return file >> number && number >= 0 ? std::optional(number) : std::nullopt;
}

/// The folders of this process's control group for a controller and of all above it, in either version of the layout.
std::vector<std::string> control_groups(const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream file("/proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    const std::size_t names = line.find(':') + 1;
    const std::size_t path = line.find(':', names);
    if (path == std::string::npos) continue;
    const std::string controllers = line.substr(names, path - names);
    if (!controllers.empty() && ("," + controllers + ",").find("," + controller + ",") == std::string::npos) continue;
    const std::string root = "/sys/fs/cgroup/" + controllers;
    for (std::string group = line.substr(path + 1);; group.erase(group.rfind('/'))) {
      folders.push_back(root + group + "/");
      if (group.size() <= 1 || group.find('/') == std::string::npos) break;
    }
  }
  return folders;
}

std::int64_t count_usable_cores() {
  std::int64_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  for (const std::string& group : control_groups("cpu")) {
    std::int64_t time = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(group + "cpu.max") >> time >> period)) {
      time = system_number(group + "cpu.cfs_quota_us").value_or(0);
      period = system_number(group + "cpu.cfs_period_us").value_or(0);
    }
    if (time > 0 && period > 0) cores = std::min(cores, (time + period - 1) / period);
  }
  return std::max<std::int64_t>(cores, 1);
}

std::int64_t free_on_machine() {
  const auto available = system_number("/proc/meminfo", "MemAvailable:");
  std::int64_t bytes = available ? *available * 1024 : std::int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  for (const std::string& group : control_groups("memory")) bytes = std::min(bytes, free_in_control_group(group));
  return bytes;
}

}  // namespace

std::int64_t free_in_control_group(const std::string& folder) {
  const auto stat = [&](const char* label) { return system_number(folder + "memory.stat", label); };
  // The rest of what the group uses is the cache of files, which the system gives up.
  const std::optional<std::int64_t> anonymous = stat("anon");
  const std::int64_t used = anonymous ? *anonymous + stat("shmem").value_or(0)
                                      : stat("total_rss").value_or(0) + stat("total_shmem").value_or(0);
  std::int64_t bytes = INT64_MAX;
  for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (const auto limit = system_number(folder + file)) bytes = std::min(bytes, *limit - used);
  }
  return bytes;
}

int usable_cores() {
  static const int cores = static_cast<int>(count_usable_cores());
  return cores;
}

std::uint64_t usable_memory(int sharers) {
  std::int64_t bytes = free_on_machine() / sharers;
  for (const auto& [resource, label] : {std::pair{RLIMIT_AS, "VmSize:"}, std::pair{RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur >= INT64_MAX) continue;
    const std::int64_t used = system_number("/proc/self/status", label).value_or(0) * 1024;
    bytes = std::min(bytes, static_cast<std::int64_t>(limit.rlim_cur) - used);
  }
  return std::max<std::int64_t>(bytes, 0);
}

}  // namespace vida
