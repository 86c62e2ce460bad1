// Rank 0's view of one pass over a graph: what is ready, what runs, and what came of it.
#pragma once

#include <set>

#include "engine/progress.hpp"
#include "syntagma/engine/execute.hpp"

namespace syntagma {

class Scheduler : public Dispatcher {
 public:
  /// Makes the waiting stages of `reports` that `options` asks for, and updates their reports.
  /// `printed` has the messages of earlier passes, so that none is printed twice.
  Scheduler(const Graph& graph, const ExecuteOptions& options, int ranks, StageReports& reports,
            StatusFiles& status, std::set<std::string>& printed);

  std::vector<WorkItem> next() override;
  void done(Outcome outcome) override;
  void tick() override;
  void carried(const WorkItem& first, std::size_t bytes) override;

  /// The damaged files that made stages fail.
  const std::set<std::string>& damaged() const { return damaged_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Node {
    std::vector<std::uint32_t> children;  // those still to be made
    std::size_t parents_left = 0, children_left = 0;
    std::vector<WorkItem> ready;  // the next is last
    std::size_t in_flight = 0, tasks = 0;
    bool bad_source = false;
    std::uint32_t round = 0, rounds = 1;
    double round_cost = 0, cost_left = 0;
    std::map<int, double> busy;  // seconds of tasks, by rank
    // Of this round's finished tasks:
    double timed_cost = 0, timed_seconds = 0, longest_seconds = 0;
  };

  void queue_advance(std::uint32_t stage, std::uint32_t round);
  void queue_tasks(std::uint32_t stage, std::vector<WorkItem> items);
  double expected_seconds(const WorkItem& item) const;
  void record_costs(const Outcome& outcome);
  void finish(std::uint32_t stage);
  void fail(const Outcome& outcome);
  void fail_with_descendants(std::uint32_t stage);
  void print_once(const std::string& text);

  const Graph& graph_;
  const ExecuteOptions& options_;
  int ranks_;
  StageReports& reports_;
  std::set<std::string>& printed_;
  StatusFiles& status_;
  Progress progress_;
  std::vector<Node> nodes_;
  std::set<std::uint32_t> ready_;  // the earliest first, so that runs finish one after another
  std::vector<WorkItem> chores_;   // removals and snapshots, which go before other work
  std::map<std::string_view, double> advance_seconds_;  // the latest, by kind of stage
  std::set<std::string> damaged_;
  std::size_t errors_ = 0;
  Clock::time_point status_due_{}, snapshot_due_ = Clock::time_point::max();
};

}  // namespace syntagma
