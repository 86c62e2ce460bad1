#include "syntagma/engine/gather.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <set>

#include "core/shared_folder.hpp"
#include "engine/reported_tables.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/version.hpp"
#include "syntagma/engine/span.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

Column::Values swept_values(const JobPlan& plan, const AnyKey& key) {
  std::vector<const Value*> values;
  for (const Run& run : plan.runs) {
    const auto found =
        std::ranges::find(run.swept, &key, [](const SettingRef& s) { return s->key; });
    values.push_back(found == run.swept.end() ? nullptr : &(*found)->value);
  }
  return setting_column(key, values);
}

void add_reported(const H5Reader& result, const std::string& run, ResultTables& tables) {
  for (const auto& [name, reported] : read_reported_tables(result)) {
    ResultTable rows;
    if (!run.empty()) rows.add("run", Texts(reported.rows(), run));
    for (const Column& column : reported.columns()) rows.add(column.name, column.values);
    tables[name].append(rows);
  }
}

void add_runs(const JobPlan& plan, const StageReports& reports, ResultTables& tables) {
  const auto result_of = [&](std::uint32_t stage) {
    return plan.graph.nodes()[stage].stage->artifact().result();
  };
  const auto is_done = [&](std::uint32_t stage) {
    return reports[stage].state == StageReport::State::done;
  };
  Texts ids, statuses, errors;
  Numbers seconds;
  Integers parameters, stored;
  std::set<std::uint32_t> shared;
  for (const Run& run : plan.runs) {
    const auto [status, cause] = run_status(run, reports);
    ids.push_back(run.id);
    statuses.emplace_back(status);
    errors.push_back(cause ? cause->failure.message : "");
    seconds.push_back(0);
    for (const std::uint32_t stage : run.plan.stages) seconds.back() += reports[stage].seconds;
    parameters.push_back(0);
    stored.push_back(0);
    for (const std::uint32_t stage : run.plan.reports) {
      if (!is_done(stage)) continue;
      const H5Reader result = result_of(stage);
      add_reported(result, run.id, tables);
      if (result.has_attribute("parameters"))
        parameters.back() = std::max(parameters.back(), result.integer("parameters"));
      if (result.has_attribute("stored"))
        stored.back() = std::max(stored.back(), result.integer("stored"));
    }
    for (const std::uint32_t stage : run.plan.job_reports) {
      if (is_done(stage) && shared.insert(stage).second) add_reported(result_of(stage), "", tables);
    }
  }
  ResultTable& runs = tables["runs"].add("run", ids);
  for (const AnyKey* key : plan.job.sweep.keys())
    runs.add(std::string(key->name), swept_values(plan, *key));
  runs.add("status", statuses).add("error", errors).add("seconds", seconds);
  runs.add("parameters", parameters).add("stored", stored);
}

ResultTable stages_table(const Graph& graph, const StageReports& reports) {
  Texts names, keys;
  const Numbers shares = span_by_stage(graph, reports);
  Numbers seconds, imbalance, chain, span;
  Integers cached, peak, messages, message_bytes, bytes_read;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const StageReport& report = reports[i];
    if (!report.finished()) continue;
    names.emplace_back(graph.nodes()[i].name);
    keys.push_back(to_hex(graph.nodes()[i].stage->digest()));
    seconds.push_back(report.seconds);
    chain.push_back(report.chain_seconds);
    span.push_back(shares[i]);
    bytes_read.push_back(static_cast<std::int64_t>(report.bytes_read));
    cached.push_back(report.cached ? 1 : 0);
    peak.push_back(static_cast<std::int64_t>(report.peak_bytes));
    imbalance.push_back(report.imbalance);
    messages.push_back(static_cast<std::int64_t>(report.messages));
    message_bytes.push_back(static_cast<std::int64_t>(report.message_bytes));
  }
  ResultTable table;
  table.add("stage", names).add("key", keys).add("seconds", seconds).add("cached", cached);
  table.add("peak_bytes", peak).add("imbalance", imbalance);
  table.add("messages", messages).add("message_bytes", message_bytes);
  return table.add("chain_seconds", chain).add("span_seconds", span).add("bytes_read", bytes_read);
}

// Unfinished ones are listed too, so that `gc` leaves their checkpoints alone.
ResultTable artifacts_table(const JobPlan& plan, const StageReports& reports) {
  Texts runs, stages, paths;
  for (const Run& run : plan.runs) {
    for (const std::uint32_t stage : run.plan.stages) {
      if (reports[stage].state == StageReport::State::unneeded) continue;
      const StageNode& node = plan.graph.nodes()[stage];
      runs.push_back(run.id);
      stages.emplace_back(node.name);
      paths.push_back("artifacts/" + node.stage->artifact().name());
    }
  }
  return ResultTable().add("run", runs).add("stage", stages).add("path", paths);
}

// The folder's name covers every stage's key, so a complete file there has this job's scores.
bool can_reuse(const fs::path& file, const StageReports& reports) {
  if (!std::ranges::all_of(reports, &StageReport::cached)) return false;
  try {
    verify_seal(file);
  } catch (const DamagedFile&) {
    return false;
  }
  const H5Reader results(file);
  return results.integer("complete") == 1 && results.text("version") == version() &&
         results.has_attribute("span_seconds");
}

void make_latest(const fs::path& file, const fs::path& latest) {
  if (fs::exists(latest) && H5Reader::recognises(latest)) {
    std::int64_t format = 0;
    Failure::of([&] { format = H5Reader(latest).integer("format_version"); });
    require_known_format(latest, format);
  }
  if (fs::is_symlink(latest)) fs::remove(latest);  // it may lead to another job's results
  PendingFile pending(latest);
  std::error_code no_links;
  fs::create_hard_link(file, pending.path(), no_links);
  if (no_links) fs::copy_file(file, pending.path());
  pending.replace();
}

}  // namespace

std::pair<std::string_view, const StageReport*> run_status(const Run& run,
                                                           const StageReports& reports) {
  const StageReport* running = nullptr;
  bool finished = true;
  for (const std::uint32_t stage : run.plan.stages) {
    const StageReport& report = reports[stage];
    if (report.failure) return {"failed", &report};
    if (report.state == StageReport::State::running) running = &report;
    finished = finished && report.finished();
  }
  return {finished ? "done" : running ? "running" : "waiting", running};
}

void write_job_results(const JobPlan& plan, const StageReports& reports, const Launch& launch,
                       const TableDeriver& derive) {
  const auto began = std::chrono::steady_clock::now();
  const fs::path file = plan.folder / "results.h5";
  const std::string job = to_toml(plan.job);
  make_folder(plan.folder);
  std::error_code absent;
  if (!fs::equivalent(plan.job.file, plan.resolved_file(), absent))
    write_file(plan.resolved_file(), job);

  ResultTables tables{{"stages", stages_table(plan.graph, reports)}};
  PendingFile pending(file);
  if (can_reuse(file, reports)) {
    fs::copy_file(file, pending.path());
    H5Writer results = H5Writer::modify(pending.path());
    results.remove("stages");
    results.write_table("stages", tables["stages"]);
    seal(results);
  } else {
    add_runs(plan, reports, tables);
    tables["artifacts"] = artifacts_table(plan, reports);
    derive_tables(tables, derive);
    H5Writer results = create_results(pending.path(), tables, job);
    results.set_integer("ranks", launch.ranks);
    results.set_text("hosts", launch.hosts);
    const std::chrono::duration<double> gathering = std::chrono::steady_clock::now() - began;
    const auto with_rank_zero = [&](const char* column) {
      const Numbers& seconds = tables["stages"].numbers(column);
      return std::accumulate(seconds.begin(), seconds.end(),
                             plan.graph.planning_seconds + gathering.count());
    };
    results.set_number("work_seconds", with_rank_zero("seconds"));
    results.set_number("span_seconds", with_rank_zero("span_seconds"));
    seal(results);
  }
  pending.replace();
}

void gather_results(const JobPlan& plan, const StageReports& reports, const Launch& launch,
                    const TableDeriver& derive) {
  retry_if_stale([&] {
    write_job_results(plan, reports, launch, derive);
    make_latest(plan.folder / "results.h5", plan.graph.out() / "results.h5");
  });
}

}  // namespace syntagma
