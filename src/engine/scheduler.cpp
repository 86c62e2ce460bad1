#include "engine/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "engine/steps.hpp"

namespace syntagma {
namespace {

constexpr double kBatchSeconds = 0.01;
constexpr std::size_t kMaxErrorsShown = 10;
constexpr std::chrono::seconds kStatusInterval{1};
constexpr double kSnapshotSeconds = 30, kSnapshotShare = 0.05;

std::atomic<bool> stop_flag{false};

}  // namespace

void request_stop() { stop_flag = true; }

Scheduler::Scheduler(const Graph& graph, const ExecuteOptions& options, int ranks,
                     StageReports& reports, StatusFiles& status, std::set<std::string>& printed)
    : graph_(graph),
      options_(options),
      ranks_(ranks),
      reports_(reports),
      printed_(printed),
      status_(status),
      progress_(graph, reports, ranks),
      nodes_(reports.size()) {
  status_.retrying(reports);
  for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
    for (const std::string& warning : reports[i].warnings) print_once("warning: " + warning);
    if (reports[i].state != StageReport::State::waiting) continue;
    for (const std::uint32_t parent : graph.nodes()[i].parents) {
      nodes_[parent].children.push_back(i);
      ++nodes_[parent].children_left;
      if (!reports[parent].finished()) ++nodes_[i].parents_left;
    }
    if (nodes_[i].parents_left == 0) queue_advance(i, 0);
  }
  if (options.snapshot && !ready_.empty()) snapshot_due_ = Clock::now();
  tick();
}

void Scheduler::queue_advance(std::uint32_t stage, std::uint32_t round) {
  const StageReport& report = reports_[stage];
  nodes_[stage].ready = {{.stage = stage,
                          .step = kAdvance,
                          .round = round,
                          .so_far = {report.seconds, report.imbalance, report.chain_seconds,
                                     report.peak_bytes, report.bytes_read}}};
  ready_.insert(stage);
}

void Scheduler::queue_tasks(std::uint32_t stage, std::vector<WorkItem> items) {
  Node& node = nodes_[stage];
  std::ranges::stable_sort(items, std::greater(), &WorkItem::cost);
  std::ranges::reverse(items);
  node.round = items.front().round;
  node.rounds = items.front().rounds;
  node.round_cost = node.timed_cost = node.timed_seconds = node.longest_seconds = 0;
  for (const WorkItem& item : items) node.round_cost += item.cost;
  node.cost_left = node.round_cost;
  node.tasks += items.size();
  node.ready = std::move(items);
  ready_.insert(stage);
}

// Work of a kind that has not been timed yet is sent alone.
double Scheduler::expected_seconds(const WorkItem& item) const {
  if (item.step == kTask) {
    const Node& node = nodes_[item.stage];
    return node.timed_cost > 0 ? item.cost * node.timed_seconds / node.timed_cost : kBatchSeconds;
  }
  const auto timed = advance_seconds_.find(graph_.nodes()[item.stage].name);
  return timed == advance_seconds_.end() ? kBatchSeconds : timed->second;
}

std::vector<WorkItem> Scheduler::next() {
  std::vector<WorkItem> batch = std::exchange(chores_, {});
  if (stop_flag || (!batch.empty() && batch.back().step == kSnapshot)) return batch;
  for (double seconds = 0; seconds < kBatchSeconds && !ready_.empty();) {
    const std::uint32_t stage = *ready_.begin();
    Node& node = nodes_[stage];
    const double expected = expected_seconds(node.ready.back());
    if (seconds > 0 && expected >= kBatchSeconds) break;  // a long one must not hold others up
    seconds += expected;
    batch.push_back(std::move(node.ready.back()));
    node.ready.pop_back();
    ++node.in_flight;
    reports_[stage].state = StageReport::State::running;
    if (node.ready.empty()) ready_.erase(stage);
  }
  return batch;
}

void Scheduler::done(Outcome outcome) {
  const WorkItem& item = outcome.order;
  if (item.step == kSnapshot) {
    const std::chrono::duration<double> pause(
        std::max(kSnapshotSeconds, outcome.seconds / kSnapshotShare));
    snapshot_due_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(pause);
  }
  if (item.step != kAdvance && item.step != kTask) return;  // a chore decides no result

  Node& node = nodes_[item.stage];
  --node.in_flight;
  if (!reports_[item.stage].failure) record_costs(outcome);
  if (outcome.failure && !reports_[item.stage].failure) fail(outcome);
  if (reports_[item.stage].failure) {
    node.bad_source = node.bad_source || outcome.bad_source;
    if (node.in_flight > 0) return;
    if (node.bad_source) return chores_.push_back({item.stage, kClear});
    std::error_code has_parts;
    std::filesystem::remove(graph_.nodes()[item.stage].stage->artifact().folder(), has_parts);
  } else if (item.step == kTask) {
    if (node.in_flight == 0 && node.ready.empty()) queue_advance(item.stage, node.round + 1);
  } else if (outcome.orders.empty()) {
    finish(item.stage);
  } else {
    queue_tasks(item.stage, std::move(outcome.orders));
  }
}

void Scheduler::record_costs(const Outcome& outcome) {
  const WorkItem& item = outcome.order;
  Node& node = nodes_[item.stage];
  StageReport& report = reports_[item.stage];
  report.seconds += outcome.seconds;
  report.bytes_read += outcome.bytes_read;
  // The tasks of a round could all run at once, so only the longest adds to the chain.
  const double others = item.step == kTask ? node.longest_seconds : 0;
  report.chain_seconds += std::max(0.0, outcome.seconds - others);
  report.peak_bytes = std::max(report.peak_bytes, outcome.peak_bytes);
  for (const std::string& warning : outcome.warnings) {
    if (report.warnings.size() == kMaxStageWarnings ||
        std::ranges::count(report.warnings, warning) > 0)
      continue;
    report.warnings.push_back(warning);
    print_once("warning: " + warning);
    if (report.warnings.size() == kMaxStageWarnings)
      print_once("warning: later warnings of this stage are not shown");
  }
  if (item.step != kTask) {
    advance_seconds_[graph_.nodes()[item.stage].name] = outcome.seconds;
    return;
  }
  node.longest_seconds = std::max(node.longest_seconds, outcome.seconds);
  node.timed_cost += item.cost;
  node.timed_seconds += outcome.seconds;
  node.cost_left -= item.cost;
  const double per_cost = node.round_cost > 0 ? 1 / (node.round_cost * node.rounds) : 0;
  const double later_rounds = static_cast<double>(node.rounds - node.round - 1) / node.rounds;
  progress_.advanced(item.stage, item.cost * per_cost, node.cost_left * per_cost + later_rounds,
                     outcome.seconds);

  // The busiest rank's time over the mean of those that could have had a task.
  node.busy[outcome.rank] += outcome.seconds;
  double most = 0, total = 0;
  for (const auto& [rank, seconds] : node.busy) {
    most = std::max(most, seconds);
    total += seconds;
  }
  if (total > 0)
    report.imbalance = most / total * std::min<double>(ranks_, static_cast<double>(node.tasks));
}

void Scheduler::finish(std::uint32_t stage) {
  reports_[stage].state = StageReport::State::done;
  progress_.finished(stage);
  for (const std::uint32_t child : nodes_[stage].children) {
    if (--nodes_[child].parents_left == 0) queue_advance(child, 0);
  }
  for (const std::uint32_t parent : graph_.nodes()[stage].parents) {
    if (--nodes_[parent].children_left > 0 || options_.keep_models ||
        !graph_.nodes()[parent].stage->is_model())
      continue;
    reports_[parent].state = StageReport::State::unneeded;
    chores_.push_back({parent, kDiscard});
  }
}

void Scheduler::fail(const Outcome& outcome) {
  const std::uint32_t stage = outcome.order.stage;
  reports_[stage].failure = outcome.failure;
  nodes_[stage].ready.clear();
  ready_.erase(stage);
  fail_with_descendants(stage);
  if (!outcome.damaged.empty()) {
    damaged_.insert(outcome.damaged);
    return;
  }
  status_.failed(stage, outcome.failure);
  const std::string message = "error: " + outcome.failure.message;
  if (options_.quiet_failures || printed_.contains(message) || ++errors_ > kMaxErrorsShown) return;
  print_once(message);
}

void Scheduler::fail_with_descendants(std::uint32_t stage) {
  reports_[stage].state = StageReport::State::failed;
  progress_.finished(stage);
  for (const std::uint32_t child : nodes_[stage].children) {
    if (reports_[child].failure) continue;
    reports_[child].failure = reports_[stage].failure;
    fail_with_descendants(child);
  }
}

void Scheduler::tick() {
  const Clock::time_point now = Clock::now();
  if (now >= status_due_) {
    status_.running(reports_);
    status_due_ = now + kStatusInterval;
  }
  if (now >= snapshot_due_) {
    chores_.push_back({0, kSnapshot});
    snapshot_due_ = Clock::time_point::max();
  }
  progress_.tick();
}

void Scheduler::carried(const WorkItem& first, std::size_t bytes) {
  ++reports_[first.stage].messages;
  reports_[first.stage].message_bytes += bytes;
}

void Scheduler::print_once(const std::string& text) {
  if (printed_.insert(text).second) progress_.print(text);
}

}  // namespace syntagma
