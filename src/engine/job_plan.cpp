#include "syntagma/engine/job_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "syntagma/engine/execute.hpp"
#include "syntagma/formats/limits.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kRunsWithModels = 100;

const Key<bool> kKeepModels{
    "output.keep_models", true,
    "Keep each run's trained model. Unless set, false for a job of over 100 runs."};

// What all the runs share: the benchmarks and the candidates of [tune].
std::uint64_t common_identity(const Job& job) {
  std::uint64_t identity = hash_bytes(to_toml(job.tune));
  for (const Benchmark& benchmark : job.benchmarks) {
    for (const SettingRef& s : benchmark.settings.all()) {
      identity = combine(identity, hash_bytes(s->text, hash_bytes(s->key->name)));
    }
  }
  return identity;
}

std::uint64_t run_identity(const Settings& settings, const RunPlan& plan) {
  std::uint64_t identity = 0;
  for (const AnyKey* key : all_keys()) {
    const Setting* setting = plan.read[key->index] ? settings.find(*key) : nullptr;
    if (setting != nullptr && setting->text != key->fallback_text) {
      identity += hash_bytes(setting->text, hash_bytes(key->name));
    }
  }
  return identity;
}

void require_read(const Sweep& sweep, const std::vector<bool>& read) {
  Texts choices;
  for (const AnyKey* key : all_keys()) {
    if (read[key->index]) choices.emplace_back(key->name);
  }
  for (const Axis& axis : sweep.axes) {
    for (const SettingRef& setting : axis.front()) {
      if (read[setting->key->index]) continue;
      throw InputError(
          setting->where,
          fmt::format("no run reads {}, so its values would all give the same", setting->key->name),
          "remove it, or " + suggest(setting->key->name, choices));
    }
  }
}

// Plans every point, and returns which keys the runs read.
std::vector<bool> plan_points(JobPlan& plan, const Experiment& experiment) {
  const Job& job = plan.job;
  const std::uint64_t common = common_identity(job);
  std::vector<bool> read(all_keys().size());
  std::unordered_set<std::uint64_t> seen;
  std::vector<Choice> points = expand(job.sweep, job.settings.get(kSeed));
  if (points.size() * job.candidates.size() > kMaxRuns) {
    throw InputError({job.file},
                     fmt::format("each of {} points is tuned over {} candidates, and the limit is "
                                 "{} in all",
                                 points.size(), job.candidates.size(), kMaxRuns),
                     "draw some of them with samples = N");
  }
  for (Choice& point : points) {
    Settings settings = job.settings;
    for (const SettingRef& setting : point) settings.set(setting);
    Planner planner(plan.graph, job, settings);
    experiment(planner);
    RunPlan run = std::move(planner).finish();
    const std::uint64_t identity = combine(common, run_identity(settings, run));
    if (!seen.insert(identity).second) continue;
    for (std::size_t k = 0; k < read.size(); ++k) read[k] = read[k] || run.read[k];
    std::erase_if(point, [&](const SettingRef& setting) { return !run.read[setting->key->index]; });
    plan.runs.push_back({to_hex(identity), std::move(point), std::move(run)});
  }
  return read;
}

// `--set verbs.model=full` on a sweep of ranks is no mistake: the ranks just leave the sweep.
bool drop_keys_left_unread(Job& job, const std::vector<bool>& read) {
  const auto from_override = [](const SettingRef& setting) { return setting->where.line == 0; };
  if (std::ranges::none_of(job.settings.all(), from_override)) return false;
  const auto unread = [&](const SettingRef& s) {
    return !read[s->key->index] && !from_override(s);
  };
  std::size_t dropped = 0;
  for (Sweep* sweep : {&job.sweep, &job.tune}) {
    for (Axis& axis : sweep->axes) {
      for (Choice& choice : axis) dropped += std::erase_if(choice, unread);
    }
    std::erase_if(sweep->axes, [](const Axis& axis) { return axis.front().empty(); });
    std::erase_if(sweep->excluded,
                  [&](const Choice& terms) { return std::ranges::any_of(terms, unread); });
  }
  job.candidates =
      job.tune.axes.empty() ? std::vector<Choice>{} : expand(job.tune, job.settings.get(kSeed));
  return dropped > 0;
}

}  // namespace

JobPlan::JobPlan(Job job, const std::filesystem::path& out)
    : job(std::move(job)),
      graph(std::filesystem::weakly_canonical(std::filesystem::absolute(out))) {}

void plan_runs(JobPlan& plan, const Experiment& experiment) {
  const Job& job = plan.job;
  std::vector<bool> read = plan_points(plan, experiment);
  if (drop_keys_left_unread(plan.job, read)) {
    Graph fresh(plan.graph.out());
    fresh.sources() = std::move(plan.graph.sources());
    plan.graph = std::move(fresh);
    plan.runs.clear();
    read = plan_points(plan, experiment);
  }
  require_read(job.sweep, read);
  require_read(job.tune, read);

  plan.keep_models = job.settings.find(kKeepModels) ? job.settings.get(kKeepModels)
                                                    : plan.runs.size() <= kRunsWithModels;
  std::uint64_t digest = hash_bytes(to_toml(job));
  for (const StageNode& node : plan.graph.nodes()) digest = combine(digest, node.stage->digest());
  plan.folder = plan.graph.out() / "jobs" / (job.name + "-" + to_hex(digest).substr(0, 8));
}

std::unique_ptr<JobPlan> plan_job(const World& world, const std::filesystem::path& file,
                                  const Texts& overrides, const std::filesystem::path& out,
                                  const Experiment& experiment) {
  std::unique_ptr<JobPlan> plan;
  if (out.empty()) throw InputError("--out is empty", "name a folder");
  Texts text;  // read once, since the file may be a pipe
  world.on_root([&] { text = {read_text_file(file).text()}; });
  world.broadcast(text);
  world.together(
      [&] { plan = std::make_unique<JobPlan>(parse_job(text[0], file, overrides), out); });
  build_graph(world, plan->graph, [&] { plan_runs(*plan, experiment); });
  return plan;
}

std::vector<std::uint32_t> shard_stages(const JobPlan& plan, std::size_t index, std::size_t count) {
  std::vector<std::uint32_t> stages;
  const std::size_t runs = plan.runs.size();
  for (std::size_t r = runs * index / count; r < runs * (index + 1) / count; ++r) {
    stages.insert(stages.end(), plan.runs[r].plan.stages.begin(), plan.runs[r].plan.stages.end());
  }
  std::ranges::sort(stages);
  stages.erase(std::unique(stages.begin(), stages.end()), stages.end());
  return stages;
}

std::vector<std::uint32_t> shared_stages(const JobPlan& plan, std::size_t count) {
  std::vector<std::size_t> shards(plan.graph.nodes().size());
  std::vector<std::uint32_t> shared;
  for (std::size_t index = 0; index < count; ++index) {
    for (const std::uint32_t stage : shard_stages(plan, index, count)) {
      if (++shards[stage] == 2) shared.push_back(stage);
    }
  }
  return shared;
}

}  // namespace syntagma
