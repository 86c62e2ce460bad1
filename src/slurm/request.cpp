// The [slurm] keys.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/process/process.hpp"
#include "syntagma/slurm/slurm.hpp"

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

// The last value of an option, in any of getopt's spellings: --time=5, --time 5, -t5, -t 5.
std::optional<std::string> option_value(const Texts& options, std::string_view name,
                                        std::string_view letter = "") {
  std::optional<std::string> value;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const std::string& word = options[i];
    if (word == name || (!letter.empty() && word == letter)) {
      value = i + 1 < options.size() ? options[i + 1] : "";
    } else if (word.starts_with(name) && word[name.size()] == '=') {
      value = word.substr(name.size() + 1);
    } else if (!letter.empty() && word.starts_with(letter)) {
      value = word.substr(letter.size());
    }
  }
  return value;
}

// Slurm's forms are M, M:S, H:M:S, D-H, D-H:M and D-H:M:S. It takes 0 and words such as UNLIMITED
// for no limit, and rounds up to whole minutes.
double limit_seconds(const std::string& time) {
  const std::size_t dash = time.find('-');
  const bool has_days = dash != std::string::npos;
  double seconds = has_days ? 86400 * std::atof(time.c_str()) : 0;
  double unit = has_days || std::ranges::count(time, ':') == 2 ? 3600 : 60;
  std::istringstream fields(has_days ? time.substr(dash + 1) : time);
  for (std::string field; std::getline(fields, field, ':'); unit /= 60)
    seconds += unit * std::atof(field.c_str());
  return seconds > 0 ? 60 * std::ceil(seconds / 60) : std::numeric_limits<double>::infinity();
}

// Slurm may send the warning up to a minute early, and a job that is warned at once does nothing
// but queue itself again.
void require_time_to_work(const Texts& options, std::size_t warning) {
  const std::string time = option_value(options, "--time", "-t").value_or("");
  const double limit = limit_seconds(time);
  if (limit > static_cast<double>(warning + 60)) return;
  throw InputError(
      fmt::format("the time limit '{}' is {} s, and the job would be warned to stop as it starts",
                  time, limit),
      "give over a minute more than slurm.warning, as hours:minutes:seconds");
}

// Slurm takes only one of its ways to ask for memory, so an option for sbatch displaces the key.
std::optional<double> rank_memory(const Settings& settings, const Texts& extra) {
  const std::optional<double> bytes = size_setting(settings, kSlurmMemory);
  for (const char* name : {"--mem", "--mem-per-cpu", "--mem-per-gpu"}) {
    if (option_value(extra, name)) return std::nullopt;
  }
  return bytes;
}

// The options that the user spelt out: those of the job, then those of the command line.
Texts extra_options(const Settings& settings, const Texts& own) {
  Texts extra = settings.get(kSlurmOptions);
  extra.insert(extra.end(), own.begin(), own.end());
  if (!extra.empty() && !extra.front().starts_with('-')) {
    throw InputError(fmt::format("'{}' is not an option for sbatch", extra.front()),
                     "give one job file, then options");
  }
  if (option_value(extra, "--array", "-a")) {
    throw InputError("sbatch's --array would run the whole job many times",
                     "use --set slurm.mode=array");
  }
  if (option_value(extra, "--quiet", "-Q"))
    throw InputError("sbatch's --quiet would hide the ids of the jobs", "leave it out");
  return extra;
}

Texts sbatch_options(const Settings& settings, const Texts& extra) {
  Texts options;
  const auto add = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) options.push_back(fmt::format("--{}={}", name, value));
  };
  const auto add_count = [&](std::string_view name, const Key<std::size_t>& key) {
    if (settings.get(key) > 0) add(name, std::to_string(settings.get(key)));
  };
  add("partition", settings.get(kSlurmPartition));
  add("account", settings.get(kSlurmAccount));
  add("time", settings.get(kSlurmTime));
  add_count("nodes", kSlurmNodes);
  add_count("ntasks", kSlurmRanks);
  add_count("ntasks-per-node", kSlurmRanksPerNode);
  if (const auto bytes = rank_memory(settings, extra)) {
    const double cpus =
        std::atof(option_value(extra, "--cpus-per-task", "-c").value_or("").c_str());
    add("mem-per-cpu", fmt::format("{:.0f}M", std::ceil(*bytes / std::max(cpus, 1.0) / (1 << 20))));
  }
  options.insert(options.end(), extra.begin(), extra.end());
  for (const std::string& word : options) {
    if (word.find_first_of("\r\n") != std::string::npos) {
      throw InputError("an option for sbatch has a line break",
                       "a batch script cannot hold one; remove it");
    }
  }
  require_time_to_work(options, settings.get(kSlurmWarning));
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
  const Texts extra = extra_options(settings, options);
  return {.array = settings.get(kSlurmMode) == "array",
          .array_tasks = settings.get(kSlurmArrayTasks),
          .throttle = settings.get(kSlurmThrottle),
          .array_ranks = settings.get(kSlurmArrayRanks),
          .warning_seconds = settings.get(kSlurmWarning),
          .max_restarts = settings.get(kSlurmMaxRestarts),
          .requeue = settings.get(kSlurmRequeue) && !option_value(extra, "--no-requeue"),
          .memory = rank_memory(settings, extra),
          .modules = settings.get(kSlurmModules),
          .launcher = launcher,
          .options = sbatch_options(settings, extra)};
}

}  // namespace syntagma
