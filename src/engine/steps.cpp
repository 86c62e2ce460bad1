#include "engine/steps.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <utility>

#include "core/shared_folder.hpp"
#include "engine/source_check.hpp"

namespace syntagma {
namespace {

// A restart plans the latest round that has a part again, which reads the round before it. So a
// round's parts may go only when the third round after it is planned.
constexpr std::size_t kRoundsKept = 3;

/// Removes a part that is damaged, or that another release wrote for another division of its round.
bool keep_if_usable(const Artifact& artifact, PartId id, std::size_t tasks) {
  const bool usable = [&] {
    try {
      return std::cmp_equal(artifact.part(id.index, id.round).integer("parts_in_round"), tasks);
    } catch (const DamagedFile&) {
      return false;
    }
  }();
  if (!usable && exists_now(artifact.path_of(id))) std::filesystem::remove(artifact.path_of(id));
  return usable;
}

/// From files, by this thread so far; 0 where the kernel keeps no count.
std::uint64_t bytes_read_by_thread() {
  std::uint64_t bytes = 0;
  if (std::FILE* file = std::fopen("/proc/thread-self/io", "re")) {
    if (std::fscanf(file, "rchar: %" SCNu64, &bytes) != 1) bytes = 0;
    std::fclose(file);
  }
  return bytes;
}

/// A source was written to during a step, though it has the right content again.
struct TouchedSource {
  std::filesystem::path path;
};

thread_local std::function<void()> check_of_running_step;

/// One step of one stage, on this rank.
class StageStep {
 public:
  StageStep(const Graph& graph, Outcome& outcome)
      : graph_(graph),
        outcome_(outcome),
        item_(outcome.order),
        node_(graph.nodes()[item_.stage]),
        stage_(*node_.stage),
        artifact_(stage_.artifact()) {}

  ~StageStep() {
    outcome_.bytes_read = bytes_read_by_thread() - read_before_;
    // Millions of freed nodes would stay in the heap, beside the next stage's large arrays.
    if (std::chrono::steady_clock::now() - started_ > std::chrono::seconds(2)) ::malloc_trim(0);
  }

  void run() {
    make_folder(artifact_.folder());
    // Another job in the same folder may finish the stage at any moment, and remove its scratch.
    if (artifact_.manifest()) return;
    age_rank_cache(&stage_);
    for (int tries = 1;; ++tries) {
      try {
        return retry_if_stale([&] { item_.step == kAdvance ? advance() : run_task(); });
      } catch (const TouchedSource& source) {
        if (tries == kTries) throw changed_file(source.path);
        outcome_.warnings.clear();
      } catch (const std::exception& error) {
        if (artifact_.manifest()) return outcome_.orders.clear();
        // A fault of a file costs the stage its parts, so a passing read error must not count. And
        // the other job may since have discarded a model, with the file that this step was writing.
        const bool may_pass =
            outcome_.bad_source ||
            (stage_.is_model() && dynamic_cast<const InputError*>(&error) == nullptr);
        if (!may_pass || tries > 1) throw;
        outcome_.bad_source = false;
        outcome_.warnings.clear();
      }
    }
  }

 private:
  static constexpr int kTries = 3;

  /// Runs `work`, and throws unless the files that it may read had the content of the stage's key
  /// throughout. A change is reported in place of the work's own error, which it likely caused.
  void with_unchanged_sources(const Task* task, const std::function<void()>& work) {
    std::vector<std::pair<const Source*, std::uint64_t>> stamps;
    for (const Source& source : node_.sources) {
      if (task == nullptr || stage_.reads(*task, source.path))
        stamps.emplace_back(&source, graph_.sources().confirm(source));
    }
    const auto check = check_of_running_step = [&, stamps] {
      if (std::ranges::all_of(stamps,
                              [](const auto& s) { return file_stamp(s.first->path) == s.second; }))
        return;
      age_rank_cache(nullptr);  // it may hold what was read during the change
      for (const auto& [source, stamp] : stamps) {
        if (graph_.sources().confirm(*source) != stamp) throw TouchedSource{source->path};
      }
    };
    try {
      work();
    } catch (const std::exception& error) {
      check();
      outcome_.bad_source =
          dynamic_cast<const InputError*>(&error) != nullptr &&
          std::ranges::any_of(stamps, [&](const auto& stamp) {
            return std::string_view(error.what()).starts_with(stamp.first->path.native() + ":");
          });
      throw;
    }
    check();
  }

  void run_task() {
    const Task task{item_.cost, item_.args, item_.round, item_.index};
    const PartId id{task.round, task.index};
    for (const std::string& spent : item_.notes)
      std::filesystem::remove(artifact_.folder() / spent);
    if (exists_now(artifact_.path_of(id))) return;  // by another job
    artifact_.write_part(id, item_.tasks, [&](H5Writer& part) {
      with_unchanged_sources(&task, [&] { stage_.run(task, part); });
      // Before the part, so that a resumed job has the warnings of every task that it skips.
      artifact_.add_warnings(fmt::format("{:06}-{:09}", id.round, id.index), outcome_.warnings);
    });
  }

  /// The tasks that are left in the first round that has any left.
  std::vector<WorkItem> unfinished_tasks() const {
    const std::vector<PartId> existing = artifact_.existing_parts();
    const std::size_t rounds = stage_.rounds();
    const std::size_t reached =
        std::max<std::size_t>(item_.round, existing.empty() ? 0 : existing.back().round);
    const auto is_short_lived = [&](std::size_t round) {
      return stage_.lifetime(round) == Lifetime::next_round;
    };
    // An earlier step of this launch has checked the rounds that are further back.
    const std::size_t first = item_.round - std::min<std::size_t>(item_.round, kRoundsKept);
    for (std::size_t round = first; round < rounds; ++round) {
      if (round < reached && (is_short_lived(round) || artifact_.has_all_parts(round))) continue;
      std::vector<Task> tasks = stage_.plan(round);
      std::vector<WorkItem> items;
      for (std::uint32_t index = 0; index < tasks.size(); ++index) {
        const PartId id{round, index};
        if (std::ranges::binary_search(existing, id) && keep_if_usable(artifact_, id, tasks.size()))
          continue;
        items.push_back({.stage = item_.stage,
                         .step = kTask,
                         .round = static_cast<std::uint32_t>(round),
                         .index = index,
                         .cost = tasks[index].cost,
                         .args = std::move(tasks[index].args),
                         .tasks = static_cast<std::uint32_t>(tasks.size()),
                         .rounds = static_cast<std::uint32_t>(rounds)});
      }
      if (items.empty()) continue;
      // Removing a file takes as long as a short task, so the round's tasks share that work.
      for (std::size_t spent = 0; const PartId id : existing) {
        if (id.round + kRoundsKept <= round && is_short_lived(id.round))
          items[spent++ % items.size()].notes.push_back(artifact_.path_of(id).filename());
      }
      return items;
    }
    return {};
  }

  void advance() {
    const auto began = std::chrono::steady_clock::now();
    with_unchanged_sources(nullptr, [&] { outcome_.orders = unfinished_tasks(); });
    if (!outcome_.orders.empty())
      return artifact_.add_warnings(fmt::format("{:06}", item_.round), outcome_.warnings);

    artifact_.write_result(
        [&](H5Writer& result) { with_unchanged_sources(nullptr, [&] { stage_.finish(result); }); });
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
    Manifest manifest{
        .stage = std::string(node_.name),
        .settings = node_.settings,
        .warnings = outcome_.warnings,
        .seconds = item_.so_far.seconds + spent.count(),
        .imbalance = item_.so_far.imbalance,
        .peak_bytes = std::max(item_.so_far.peak_bytes, resident_bytes()),
        .chain_seconds = item_.so_far.chain_seconds + spent.count(),
        .bytes_read = item_.so_far.bytes_read + bytes_read_by_thread() - read_before_};
    for (const std::uint32_t parent : node_.parents)
      manifest.parents.push_back(graph_.nodes()[parent].stage->artifact().name());
    artifact_.complete(std::move(manifest), [&](std::size_t round) {
      return stage_.lifetime(round) == Lifetime::artifact;
    });
    // With those of the tasks that an earlier launch ran.
    if (auto finished = artifact_.manifest()) outcome_.warnings = std::move(finished->warnings);
  }

  const Graph& graph_;
  Outcome& outcome_;
  const WorkItem& item_;
  const StageNode& node_;
  const Stage& stage_;
  const Artifact& artifact_;
  const std::uint64_t read_before_ = bytes_read_by_thread();
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

/// Of the whole job, of which a task of a job array makes only some stages.
bool has_unfinished_child(const Graph& graph, std::uint32_t stage) {
  return std::ranges::any_of(graph.nodes(), [&](const StageNode& node) {
    return std::ranges::count(node.parents, stage) > 0 && !node.stage->artifact().manifest();
  });
}

}  // namespace

void confirm_task_sources() { check_of_running_step(); }

void carry_out(const Graph& graph, const ExecuteOptions& options, Outcome& outcome) {
  const WarningScope warnings([&](const std::string& text) {
    const std::string warning = graph.sources().naming_pipes(text);
    if (std::ranges::count(outcome.warnings, warning) == 0) outcome.warnings.push_back(warning);
  });
  const std::uint32_t step = outcome.order.step;
  if (step == kSnapshot) return options.snapshot();
  const Artifact& artifact = graph.nodes()[outcome.order.stage].stage->artifact();
  if (step == kDiscard && ((options.targets && has_unfinished_child(graph, outcome.order.stage)) ||
                           (options.kept_elsewhere && options.kept_elsewhere(artifact))))
    return;
  if (step == kDiscard || step == kClear) return artifact.remove();
  try {
    StageStep(graph, outcome).run();
  } catch (const DamagedFile& error) {
    outcome.damaged = error.path();
    throw;
  } catch (const InputError& error) {
    throw InputError(graph.sources().naming_pipes(error.what()), "");
  }
}

}  // namespace syntagma
