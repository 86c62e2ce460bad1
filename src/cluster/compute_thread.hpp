// The one thread of a rank that carries out orders.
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
  ~ComputeThread();

  /// The last batch must have been collected.
  void start(std::vector<WorkItem> batch);
  /// The batch's outcomes, if it ends within `patience`.
  std::optional<std::vector<Outcome>> collect(std::chrono::microseconds patience);

 private:
  void serve();
  void sample_memory();

  const Worker& worker_;
  int rank_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<WorkItem> batch_;
  std::optional<std::vector<Outcome>> outcomes_;
  bool closing_ = false;
  std::uint64_t sampled_peak_ = 0, lifetime_peak_ = 0;
  std::chrono::steady_clock::time_point sampled_at_;
  std::thread thread_;
};

}  // namespace syntagma
