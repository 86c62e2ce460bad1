// The task farm: rank 0 hands out work on demand, and every rank, rank 0 too, computes.
//
// Open MPI makes no progress in the background, so on each rank the calling thread only passes
// messages, sleeping when there are none, and one other thread computes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "syntagma/cluster/world.hpp"

namespace syntagma {

/// What the tasks of a stage have cost.
struct WorkDone {
  double seconds = 0, imbalance = 1, chain_seconds = 0;
  std::uint64_t peak_bytes = 0, bytes_read = 0;
};

/// One piece of work. The farm only carries it; its fields mean what the dispatcher says.
struct WorkItem {
  std::uint32_t stage = 0, step = 0, round = 0, index = 0;
  double cost = 1;
  std::vector<std::uint64_t> args;
  std::vector<std::string> notes;
  std::uint32_t tasks = 0, rounds = 0;  ///< of its round, and of its stage
  WorkDone so_far;                      ///< by its stage
};

struct Outcome {
  WorkItem order;
  Failure failure;
  std::vector<WorkItem> orders;  ///< further work that this one found
  std::vector<std::string> warnings;
  std::string damaged;  ///< a stored file whose damage caused the failure
  // Set by the farm:
  int rank = 0;
  double seconds = 0;
  std::uint64_t peak_bytes = 0;  ///< the rank's largest resident size during the batch
  // Set by the worker:
  bool bad_source = false;  ///< the failure is a fault in a file that is part of the stage's key
  std::uint64_t bytes_read = 0;
};

/// Rank 0's side. Its calls must be quick: no messages pass while they run.
class Dispatcher {
 public:
  virtual ~Dispatcher() = default;
  /// A batch for an idle rank; empty if nothing is ready. The farm ends when nothing is ready and
  /// nothing is running.
  virtual std::vector<WorkItem> next() = 0;
  virtual void done(Outcome outcome) = 0;
  /// Called many times a second.
  virtual void tick() {}
  /// A message of `bytes`, about a batch that starts with `first`, passed to or from rank 0.
  virtual void carried(const WorkItem& /*first*/, std::size_t /*bytes*/) {}
};

/// Carries out outcome.order. What it throws becomes outcome.failure.
using Worker = std::function<void(Outcome& outcome)>;

/// This process's resident size now.
std::uint64_t resident_bytes();

/// Collective. `dispatcher` is used on rank 0 only. If it throws, the running work is awaited and
/// every rank throws its error. Holds BLAS to one thread, as use_one_blas_thread() does.
void run_farm(const World& world, Dispatcher* dispatcher, const Worker& worker);

}  // namespace syntagma
