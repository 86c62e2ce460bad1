// The one thread of a rank that carries out work items.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "syntagma/cluster/task_farm.hpp"

namespace syntagma {

class ComputeThread {
 public:
  /// Throws std::runtime_error if the system refuses another thread.
  ComputeThread(const Worker& worker, int rank);

  /// The last batch must have been collected.
  void start(std::vector<WorkItem> batch);
  /// The batch's outcomes, if it ends within `patience`.
  std::optional<std::vector<Outcome>> collect(std::chrono::microseconds patience);

 private:
  void serve(const std::stop_token& stop);

  const Worker& worker_;
  int rank_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<WorkItem> batch_;
  std::optional<std::vector<Outcome>> outcomes_;
  std::uint64_t sampled_peak_ = 0, lifetime_peak_ = 0;
  std::chrono::steady_clock::time_point sampled_at_;
  std::jthread thread_;  // last, so that it is stopped and awaited first
};

}  // namespace syntagma
