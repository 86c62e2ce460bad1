// The [slurm] keys.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "syntagma/formats/process.hpp"
#include "syntagma/pipeline/memory_limit.hpp"
#include "syntagma/pipeline/slurm.hpp"

namespace syntagma {
namespace {

const Key<std::string> kSlurmMode{
    "slurm.mode",
    "mpi",
    "One MPI job, or a job array between a job for the shared stages and one that gathers.",
    {.choices = [] {
      return Texts{"mpi", "array"};
    }}};
const Key<std::string> kSlurmPartition{"slurm.partition", "", "The partition."};
const Key<std::string> kSlurmAccount{"slurm.account", "", "The account."};
const Key<std::string> kSlurmTime{"slurm.time", "",
                                  "Time limit of each Slurm job, as in `\"4:00:00\"`."};
const Key<std::size_t> kSlurmNodes{"slurm.nodes", 0, "Nodes of the MPI job; 0 leaves it to Slurm."};
const Key<std::size_t> kSlurmRanks{"slurm.ranks", 0, "Ranks of the MPI job; 0 leaves it to Slurm."};
const Key<std::size_t> kSlurmRanksPerNode{"slurm.ranks_per_node", 0,
                                          "Ranks on each node; 0 leaves it to Slurm."};
const Key<Texts> kSlurmModules{"slurm.modules", {}, "Environment modules to load."};
const Key<std::string> kSlurmLauncher{"slurm.launcher", "mpirun",
                                      "What starts the ranks, with its options. `srun` alone means "
                                      "`srun --mpi=pmix --kill-on-bad-exit`."};
const Key<Texts> kSlurmOptions{
    "slurm.options", {}, "Further options for sbatch, as in `[\"--qos=long\"]`."};
const Key<std::size_t> kSlurmArrayTasks{
    "slurm.array_tasks",
    100,
    "The most tasks of the array; the cluster's own limit also holds.",
    {.min = 1}};
const Key<std::size_t> kSlurmArrayRanks{
    "slurm.array_ranks", 1, "Ranks of each array task, on one node.", {.min = 1}};
const Key<std::size_t> kSlurmThrottle{"slurm.throttle", 20,
                                      "Array tasks that may run at once; 0 for no limit."};
const Key<std::size_t> kSlurmWarning{
    "slurm.warning",
    90,
    "Seconds before its time limit at which a job stops and queues itself again.",
    {.min = 5, .max = 65535}};
const Key<bool> kSlurmRequeue{"slurm.requeue", true,
                              "Requeue on the warning; if false or refused, submit a new job."};
const Key<std::size_t> kSlurmMaxRestarts{"slurm.max_restarts", 100,
                                         "How often a job may queue itself again."};

Settings site_profile(std::filesystem::path file) {
  if (const char* named = std::getenv("SYNTAGMA_PROFILE"); file.empty() && named != nullptr)
    file = named;
  if (const char* home = std::getenv("HOME"); file.empty() && home != nullptr) {
    file = std::filesystem::path(home) / ".config/syntagma/site.toml";
    if (!std::filesystem::exists(file)) return {};
  }
  if (file.empty()) return {};
  Settings settings = read_job(file).settings;
  for (const SettingRef& setting : settings.all()) {
    if (setting->key->name.starts_with("slurm.")) continue;
    throw InputError(setting->where,
                     fmt::format("a site profile cannot set {}", setting->key->name),
                     "it holds [slurm] alone; move the key to the job");
  }
  return settings;
}

bool has_option(const Texts& options, std::string_view start) {
  return std::ranges::any_of(options,
                             [&](const std::string& word) { return word.starts_with(start); });
}

Texts sbatch_options(const Settings& settings, const Texts& own) {
  Texts extra = settings.get(kSlurmOptions);
  extra.insert(extra.end(), own.begin(), own.end());
  Texts options;
  const auto add = [&](std::string_view name, const std::string& value) {
    if (!value.empty() && value != "0") options.push_back(fmt::format("--{}={}", name, value));
  };
  add("partition", settings.get(kSlurmPartition));
  add("account", settings.get(kSlurmAccount));
  add("time", settings.get(kSlurmTime));
  add("nodes", std::to_string(settings.get(kSlurmNodes)));
  add("ntasks", std::to_string(settings.get(kSlurmRanks)));
  add("ntasks-per-node", std::to_string(settings.get(kSlurmRanksPerNode)));
  // Slurm takes only one of its ways to ask for memory.
  if (const auto bytes = size_setting(settings, kSlurmMemory);
      bytes && !has_option(extra, "--mem=") && !has_option(extra, "--mem-per") &&
      std::ranges::count(extra, "--mem") == 0) {
    add("mem-per-cpu", fmt::format("{:.0f}M", std::ceil(*bytes / (1 << 20))));
  }
  options.insert(options.end(), extra.begin(), extra.end());
  for (const std::string& word : options) {
    if (word.find_first_of("\r\n") != std::string::npos) {
      throw InputError("an option for sbatch has a line break",
                       "a batch script cannot hold one; remove it");
    }
  }
  if (has_option(extra, "--array") || has_option(extra, "-a")) {
    throw InputError("sbatch's --array would run the whole job many times",
                     "use --set slurm.mode=array");
  }
  if (!extra.empty() && !extra.front().starts_with('-')) {
    throw InputError(fmt::format("'{}' is not an option for sbatch", extra.front()),
                     "give one job file, then options");
  }
  return options;
}

}  // namespace

const Key<std::string> kSlurmMemory{"slurm.memory", "", "Memory of one rank, as in `\"4G\"`."};

SlurmRequest slurm_request(const Job& job, const std::filesystem::path& profile,
                           const Texts& options) {
  Settings settings = site_profile(profile);
  for (const SettingRef& setting : job.settings.all()) settings.set(setting);
  Texts launcher = command_words(settings.get(kSlurmLauncher));
  if (launcher == Texts{"srun"}) launcher = {"srun", "--mpi=pmix", "--kill-on-bad-exit"};
  return {.array = settings.get(kSlurmMode) == "array",
          .array_tasks = settings.get(kSlurmArrayTasks),
          .throttle = settings.get(kSlurmThrottle),
          .array_ranks = settings.get(kSlurmArrayRanks),
          .warning_seconds = settings.get(kSlurmWarning),
          .max_restarts = settings.get(kSlurmMaxRestarts),
          .requeue = settings.get(kSlurmRequeue) && !has_option(options, "--no-requeue"),
          .memory = size_setting(settings, kSlurmMemory),
          .modules = settings.get(kSlurmModules),
          .launcher = launcher,
          .options = sbatch_options(settings, options)};
}

}  // namespace syntagma
