// The [slurm] keys.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "syntagma/core/units.hpp"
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

// Of a range of nodes such as 2-4, the upper end.
double option_count(const Texts& options, std::string_view name, std::string_view letter = "") {
  const std::string value = option_value(options, name, letter).value_or("");
  return std::atof(value.c_str() + (value.rfind('-') + 1));
}

double cores_per_rank(const Texts& options) {
  return std::max(1.0, option_count(options, "--cpus-per-task", "-c"));
}

std::size_t ranks_per_node(const Texts& options) {
  const double ranks = option_count(options, "--ntasks", "-n");
  const double nodes = option_count(options, "--nodes", "-N");
  const double most = option_count(options, "--ntasks-per-node");
  double fullest = ranks > 0 && nodes > 0 ? std::ceil(ranks / nodes) : most;
  if (ranks > 0) fullest = std::min(fullest, ranks);
  return static_cast<std::size_t>(std::max(1.0, fullest));
}

// Empty for 0 too, which asks for all that a node has.
std::optional<double> option_bytes(const Texts& options, std::string_view name) {
  return parse_bytes(option_value(options, name).value_or(""));
}

// Slurm takes only one of its ways to ask for memory, so an option for sbatch displaces the key.
std::optional<double> key_memory(const Settings& settings, const Texts& extra) {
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
  if (const auto bytes = key_memory(settings, extra))
    add("mem-per-cpu",
        fmt::format("{:.0f}M", std::ceil(*bytes / cores_per_rank(extra) / (1 << 20))));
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
  const Texts all = sbatch_options(settings, extra);
  const auto per_core = option_bytes(extra, "--mem-per-cpu");
  return {.array = settings.get(kSlurmMode) == "array",
          .array_tasks = settings.get(kSlurmArrayTasks),
          .throttle = settings.get(kSlurmThrottle),
          .array_ranks = settings.get(kSlurmArrayRanks),
          .warning_seconds = settings.get(kSlurmWarning),
          .max_restarts = settings.get(kSlurmMaxRestarts),
          .requeue = settings.get(kSlurmRequeue) && !option_value(extra, "--no-requeue"),
          .memory = per_core ? *per_core * cores_per_rank(extra) : key_memory(settings, extra),
          .modules = settings.get(kSlurmModules),
          .launcher = launcher,
          .options = all,
          .node_memory = option_bytes(extra, "--mem"),
          .ranks_per_node = ranks_per_node(all)};
}

void check_request_memory(const JobPlan& plan, const SlurmRequest& request) {
  StageReports reports = survey(plan.graph, plan.keep_models);
  const auto check = [&](const StageReports& pending, std::size_t ranks) {
    const NodeAllowance node{request.node_memory.value_or(HUGE_VAL),
                             request.memory.value_or(HUGE_VAL), ranks};
    check_memory(plan.graph, plan.job, pending, {&node, 1});
  };
  if (!request.array) return check(reports, request.ranks_per_node);

  // Each script of an array has ranks of its own, and makes the stages that those before it left.
  const auto check_script = [&](const std::vector<std::uint32_t>& stages, std::size_t ranks) {
    const StageReport done{.state = StageReport::State::done};
    StageReports pending(reports.size(), done);
    for (const std::uint32_t stage : stages) pending[stage] = std::exchange(reports[stage], done);
    check(pending, ranks);
  };
  const std::size_t tasks = std::min(request.array_tasks, plan.runs.size());
  check_script(shared_stages(plan, tasks), request.ranks_per_node);
  for (std::size_t task = 0; task < tasks; ++task)
    check_script(shard_stages(plan, task, tasks), request.array_ranks);
}

}  // namespace syntagma
