#include "core/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

namespace syntagma {
namespace {

constexpr double kSlurmMegabyte = 1 << 20;

double positive_variable(const char* name, double otherwise) {
  const char* text = std::getenv(name);
  const double value = text != nullptr ? std::atof(text) : 0;
  return value > 0 ? value : otherwise;
}

double resource_limit(int resource) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  return limit.rlim_cur == RLIM_INFINITY ? HUGE_VAL : static_cast<double>(limit.rlim_cur);
}

double slurm_memory_for(double cores) {
  return cores * positive_variable("SLURM_MEM_PER_CPU", HUGE_VAL) * kSlurmMegabyte;
}

}  // namespace

double control_group_memory(const std::filesystem::path& root) {
  double lowest = HUGE_VAL;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (!controllers.empty() && controllers != "memory") continue;
    const char* file = controllers.empty() ? "memory.max" : "memory.limit_in_bytes";
    for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      if (double bytes = 0;
          std::ifstream(root / "sys/fs/cgroup" / controllers / group / file) >> bytes) {
        lowest = std::min(lowest, bytes);
      }
      if (group.empty()) break;
    }
  }
  return lowest;
}

double node_memory() {
  const double cores = positive_variable("SLURM_CPUS_ON_NODE",
                                         positive_variable("SLURM_CPUS_PER_TASK", 1) *
                                             positive_variable("OMPI_COMM_WORLD_LOCAL_SIZE", 1));
  return std::min({static_cast<double>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE)),
                   control_group_memory(), slurm_memory_for(cores),
                   positive_variable("SLURM_MEM_PER_NODE", HUGE_VAL) * kSlurmMegabyte});
}

double process_memory() {
  return std::min({resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA),
                   slurm_memory_for(positive_variable("SLURM_CPUS_PER_TASK", 1))});
}

}  // namespace syntagma
