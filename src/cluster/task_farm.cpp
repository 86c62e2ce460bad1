#include "syntagma/cluster/task_farm.hpp"

#include <boost/mpi/packed_iarchive.hpp>
#include <boost/mpi/packed_oarchive.hpp>

#include "cluster/compute_thread.hpp"
#include "cluster/mpi.hpp"

namespace syntagma {

template <class Archive>
void serialize(Archive& archive, WorkItem& o, unsigned /*version*/) {
  archive& o.stage& o.step& o.round& o.index& o.cost& o.args& o.notes& o.tasks& o.rounds;
  archive& o.so_far.seconds& o.so_far.imbalance& o.so_far.chain_seconds& o.so_far.peak_bytes& o
      .so_far.bytes_read;
}

template <class Archive>
void serialize(Archive& archive, Outcome& o, unsigned /*version*/) {
  archive& o.order& o.failure.status& o.failure.message& o.orders& o.warnings& o.damaged;
  archive& o.rank& o.seconds& o.peak_bytes& o.bad_source& o.bytes_read;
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
      const bool heard = receive();
      const auto patience = world_.size() == 1 ? kAlonePatience : backoff.next();
      auto outcomes = own_.collect(heard ? std::chrono::microseconds(0) : patience);
      if (outcomes) accept(0, *outcomes);
      if (heard || outcomes) backoff = {};
      guarded([&] { dispatcher_.tick(); });
    }
    for (int rank = 1; rank < world_.size(); ++rank) send(rank, {});
    return failure_;
  }

 private:
  static constexpr std::chrono::microseconds kAlonePatience{20000};

  void guarded(const std::function<void()>& call) {
    if (!failure_) failure_ = Failure::of(call);
  }

  void hand_out() {
    while (!idle_.empty()) {
      std::vector<WorkItem> batch;
      guarded([&] { batch = dispatcher_.next(); });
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
    world_.mpi()->ranks.send(rank, kOrders, message);
    if (!batch.empty()) guarded([&] { dispatcher_.carried(batch.front(), message.size()); });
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
    guarded([&] { dispatcher_.carried(outcomes.front().order, message.size()); });
    accept(status->source(), outcomes);
    return true;
  }

  void accept(int rank, std::vector<Outcome>& outcomes) {
    idle_.push_back(rank);
    guarded([&] {
      for (Outcome& outcome : outcomes) dispatcher_.done(std::move(outcome));
    });
  }

  const World& world_;
  Dispatcher& dispatcher_;
  ComputeThread& own_;
  std::vector<int> idle_;  // the last to report works next, since its caches are warm
  Failure failure_;
};

void serve_root(const World& world, ComputeThread& thread) {
  const auto& ranks = world.mpi()->ranks;
  for (;;) {
    await_message(ranks, 0, kOrders);
    std::vector<WorkItem> batch;
    ranks.recv(0, kOrders, batch);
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
      serve_root(world, *thread);
    }
  });
}

}  // namespace syntagma
