#include "syntagma/cluster/task_farm.hpp"

#include <boost/mpi/packed_iarchive.hpp>
#include <boost/mpi/packed_oarchive.hpp>

#include "cluster/compute_thread.hpp"
#include "cluster/mpi.hpp"

namespace syntagma {

/// Boost.Serialization's operator & writes a field or reads it.
static void transfer_fields(auto& archive, auto&... fields) { (archive & ... & fields); }

void serialize(auto& archive, WorkItem& item, unsigned /*version*/) {
  transfer_fields(archive, item.stage, item.step, item.round, item.index, item.cost, item.args,
                  item.notes, item.tasks, item.rounds, item.so_far.seconds, item.so_far.imbalance,
                  item.so_far.chain_seconds, item.so_far.peak_bytes, item.so_far.bytes_read);
}

void serialize(auto& archive, Outcome& outcome, unsigned /*version*/) {
  transfer_fields(archive, outcome.order, outcome.failure.status, outcome.failure.message,
                  outcome.orders, outcome.warnings, outcome.damaged, outcome.rank, outcome.seconds,
                  outcome.peak_bytes, outcome.bad_source, outcome.bytes_read);
}

namespace {

class Coordinator {
 public:
  Coordinator(const World& world, Dispatcher& dispatcher, ComputeThread& own)
      : world_(world), dispatcher_(dispatcher), own_(own) {
    for (int rank = world.size() - 1; rank >= 0; --rank) idle_.push_back(rank);
  }

  Failure run() {
    for (Backoff backoff;;) {
      hand_out();
      if (idle_.size() == static_cast<std::size_t>(world_.size())) break;
      const bool received = receive();
      const auto wait = world_.size() == 1 ? kSingleRankWait : backoff.next();
      auto outcomes = own_.collect(received ? std::chrono::microseconds(0) : wait);
      if (outcomes) accept(0, *outcomes);
      if (received || outcomes) backoff = {};
      until_failure([&] { dispatcher_.tick(); });
    }
    for (int rank = 1; rank < world_.size(); ++rank) send(rank, {});
    return failure_;
  }

 private:
  static constexpr std::chrono::microseconds kSingleRankWait{20000};

  /// Calls the dispatcher and keeps its first error, after which it is left alone.
  void until_failure(const std::function<void()>& call) {
    if (!failure_) failure_ = Failure::of(call);
  }

  void hand_out() {
    while (!idle_.empty()) {
      std::vector<WorkItem> batch;
      until_failure([&] { batch = dispatcher_.next(); });
      if (batch.empty()) return;
      const int rank = idle_.back();
      idle_.pop_back();
      if (rank == 0) {
        own_.start(std::move(batch));
      } else {
        send(rank, batch);
      }
    }
  }

  void send(int rank, const std::vector<WorkItem>& batch) {
    boost::mpi::packed_oarchive message(world_.mpi()->ranks);
    message << batch;
    world_.mpi()->ranks.send(rank, kWorkItems, message);
    if (!batch.empty()) until_failure([&] { dispatcher_.carried(batch.front(), message.size()); });
  }

  bool receive() {
    if (world_.size() == 1) return false;
    const auto& ranks = world_.mpi()->ranks;
    const auto status = ranks.iprobe(boost::mpi::any_source, kOutcomes);
    if (!status) return false;
    boost::mpi::packed_iarchive message(ranks);
    ranks.recv(status->source(), kOutcomes, message);
    std::vector<Outcome> outcomes;
    message >> outcomes;
    until_failure([&] { dispatcher_.carried(outcomes.front().order, message.size()); });
    accept(status->source(), outcomes);
    return true;
  }

  void accept(int rank, std::vector<Outcome>& outcomes) {
    idle_.push_back(rank);
    until_failure([&] {
      for (Outcome& outcome : outcomes) dispatcher_.done(std::move(outcome));
    });
  }

  const World& world_;
  Dispatcher& dispatcher_;
  ComputeThread& own_;
  std::vector<int> idle_;  // the last to report works next, since its caches are warm
  Failure failure_;
};

void work_for_root(const World& world, ComputeThread& thread) {
  const auto& ranks = world.mpi()->ranks;
  for (;;) {
    await_message(ranks, 0, kWorkItems);
    std::vector<WorkItem> batch;
    ranks.recv(0, kWorkItems, batch);
    if (batch.empty()) return;
    thread.start(std::move(batch));
    std::optional<std::vector<Outcome>> outcomes;
    while (!outcomes) outcomes = thread.collect(std::chrono::milliseconds(20));
    ranks.send(0, kOutcomes, *outcomes);
  }
}

}  // namespace

void run_farm(const World& world, Dispatcher* dispatcher, const Worker& worker) {
  // Agreed on first, or the others would wait for ever for a rank that has no thread.
  std::optional<ComputeThread> thread;
  world.together([&] { thread.emplace(worker, world.rank()); });
  world.together([&] {
    if (world.is_root()) {
      Coordinator(world, *dispatcher, *thread).run().raise();
    } else {
      work_for_root(world, *thread);
    }
  });
}

}  // namespace syntagma
