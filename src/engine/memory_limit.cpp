#include "syntagma/engine/memory_limit.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "syntagma/core/units.hpp"

namespace syntagma {
namespace {

const Key<std::string> kMemoryLimit{"limits.memory", "",
                                    "Memory of one rank, as in `\"4G\"`. By default Slurm's "
                                    "allowance, or else the machine's memory."};

double slurm_number(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::atof(value) : 0.0;
}

}  // namespace

std::optional<double> size_setting(const Settings& settings, const Key<std::string>& key) {
  const Setting* setting = settings.find(key);
  if (setting == nullptr) return std::nullopt;
  if (const auto bytes = parse_bytes(settings.get(key))) return bytes;
  throw InputError(setting->where, fmt::format("{} is not a size", key.name),
                   "write it as in \"512M\" or \"4G\"");
}

double available_memory() {
  const double per_rank =
      slurm_number("SLURM_MEM_PER_CPU") * std::max(1.0, slurm_number("SLURM_CPUS_PER_TASK"));
  const double megabytes = per_rank > 0 ? per_rank : slurm_number("SLURM_MEM_PER_NODE");
  if (megabytes > 0) return megabytes * (1 << 20);
  return static_cast<double>(::sysconf(_SC_PHYS_PAGES)) *
         static_cast<double>(::sysconf(_SC_PAGESIZE));
}

void check_memory(const JobPlan& plan, const StageReports& reports, double available) {
  const std::optional<double> stated = size_setting(plan.job.settings, kMemoryLimit);
  const double limit = stated.value_or(available);
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (reports[i].finished()) continue;
    const StageNode& node = plan.graph.nodes()[i];
    const Estimate estimate = node.stage->estimate();
    if (estimate.memory <= limit) continue;
    throw InputError({plan.job.file},
                     fmt::format("the {} stage needs about {} on one rank, and the limit is {}",
                                 node.name, format_bytes(estimate.memory), format_bytes(limit)),
                     (estimate.knob.empty() ? "" : "lower " + estimate.knob + ", or ") +
                         (stated ? "raise limits.memory"
                                 : "raise slurm.memory, or set limits.memory to try anyway"));
  }
}

}  // namespace syntagma
