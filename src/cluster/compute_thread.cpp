#include "cluster/compute_thread.hpp"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

using Clock = std::chrono::steady_clock;

std::uint64_t largest_resident_bytes() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

// Under `ulimit -s unlimited`, which clusters often set, glibc gives a thread only 2 MiB of stack.
void raise_default_stack() {
  constexpr std::size_t kUsualStackBytes = 8 << 20;
  pthread_attr_t defaults;
  if (::pthread_getattr_default_np(&defaults) != 0) return;
  std::size_t bytes = 0;
  ::pthread_attr_getstacksize(&defaults, &bytes);
  ::pthread_attr_setstacksize(&defaults, std::max(bytes, kUsualStackBytes));
  ::pthread_setattr_default_np(&defaults);
  ::pthread_attr_destroy(&defaults);
}

// mpirun and srun pass USR1, the request to stop, to a rank's children too, and by default it ends
// them. A parser inherits the mask of the thread that starts it, and so can finish its task.
void block_stop_signal() {
  sigset_t stop;
  ::sigemptyset(&stop);
  ::sigaddset(&stop, SIGUSR1);
  ::pthread_sigmask(SIG_BLOCK, &stop, nullptr);
}

}  // namespace

std::uint64_t resident_bytes() {
  unsigned long pages = 0;
  if (std::FILE* file = std::fopen("/proc/self/statm", "re")) {
    if (std::fscanf(file, "%*u %lu", &pages) != 1) pages = 0;
    std::fclose(file);
  }
  return pages * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
}

ComputeThread::ComputeThread(const Worker& worker, int rank) : worker_(worker), rank_(rank) {
  use_one_blas_thread();  // sets environment variables, so it comes before the thread
  raise_default_stack();
  try {
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  } catch (const std::system_error& error) {
    throw std::runtime_error("rank " + std::to_string(rank) + " cannot start a thread (" +
                             error.what() + "); see the limits that `ulimit -a` shows");
  }
}

void ComputeThread::start(std::vector<WorkItem> batch) {
  sampled_peak_ = 0;
  lifetime_peak_ = largest_resident_bytes();
  {
    const std::scoped_lock lock(mutex_);
    batch_ = std::move(batch);
  }
  changed_.notify_all();
}

std::optional<std::vector<Outcome>> ComputeThread::collect(std::chrono::microseconds patience) {
  std::unique_lock lock(mutex_);
  const bool ended = changed_.wait_for(lock, patience, [&] { return outcomes_.has_value(); });
  if (ended || Clock::now() - sampled_at_ > std::chrono::milliseconds(20)) {
    sampled_peak_ = std::max(sampled_peak_, resident_bytes());
    sampled_at_ = Clock::now();
  }
  if (!ended) return std::nullopt;
  // The kernel's peak is exact, but belongs to this batch only if it rose.
  if (const std::uint64_t peak = largest_resident_bytes(); peak > lifetime_peak_)
    sampled_peak_ = peak;
  for (Outcome& outcome : *outcomes_) outcome.peak_bytes = sampled_peak_;
  return std::exchange(outcomes_, std::nullopt);
}

void ComputeThread::serve(const std::stop_token& stop) {
  block_stop_signal();
  use_one_blas_thread();
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !batch_.empty(); }) && !stop.stop_requested()) {
    std::vector<WorkItem> batch = std::exchange(batch_, {});
    lock.unlock();
    std::vector<Outcome> outcomes(batch.size());
    for (std::size_t i = 0; i < batch.size(); ++i) {
      Outcome& outcome = outcomes[i];
      outcome.order = std::move(batch[i]);
      outcome.rank = rank_;
      const auto began = Clock::now();
      outcome.failure = Failure::of([&] { worker_(outcome); });
      outcome.seconds = std::chrono::duration<double>(Clock::now() - began).count();
    }
    lock.lock();
    outcomes_ = std::move(outcomes);
    changed_.notify_all();
  }
}

}  // namespace syntagma
