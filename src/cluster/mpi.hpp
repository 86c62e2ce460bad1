// Boost.MPI, for this layer alone.
#pragma once

#include <algorithm>
#include <boost/mpi/communicator.hpp>
#include <boost/mpi/environment.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>
#include <chrono>
#include <thread>

#include "syntagma/cluster/world.hpp"

namespace syntagma {

struct World::Mpi {
  // Funneled: there are two threads, and only the one that started MPI calls it.
  boost::mpi::environment environment{boost::mpi::threading::funneled};
  boost::mpi::communicator ranks;
};

enum Tag : int { kToRoot, kFromRoot, kWorkItems, kOutcomes };

/// A blocking receive spins, which would take a core from the thread that computes. So a rank
/// probes, and sleeps longer the longer nothing has come.
class Backoff {
 public:
  std::chrono::microseconds next() { return pause_ = std::min(pause_ + pause_ / 2, kLongest); }

 private:
  static constexpr std::chrono::microseconds kLongest{2000};
  std::chrono::microseconds pause_{20};
};

inline void await_message(const boost::mpi::communicator& ranks, int source, Tag tag) {
  for (Backoff backoff; !ranks.iprobe(source, tag);) std::this_thread::sleep_for(backoff.next());
}

}  // namespace syntagma
