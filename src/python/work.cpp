#include "python/work.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <set>
#include <thread>

#include "core/interrupt.hpp"
#include "python/blas_threads.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma::python {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds kPollInterval(50);

/// One call of Work::run(). The caller's thread works too, and it alone takes the GIL.
class Run {
 public:
  Run(const Work& work, std::size_t tasks, const std::function<void(std::size_t)>& task)
      : work_(work), task_(task), tasks_(tasks), end_(tasks) {}

  /// Call it without the GIL.
  void complete() {
    std::vector<std::jthread> helpers;
    guarded(0, [&] {
      while (helpers.size() + 1 < std::min(work_.threads, tasks_))
        helpers.emplace_back([this] { take_tasks(false); });
    });
    take_tasks(true);
    while (!wait_for(helpers.size() + 1)) poll();
  }

  /// Call it with the GIL.
  void report() const {
    if (failure_) std::rethrow_exception(failure_);
    if (work_.progress) (*work_.progress)(tasks_, tasks_);
    for (const std::string& text : warnings_)
      nb::module_::import_("syntagma.errors").attr("warn")(valid_utf8(text));
  }

 private:
  struct Stopped : std::exception {};

  void take_tasks(bool is_caller) {
    const OneBlasThread blas;
    const WarningScope warnings([this](const std::string& text) {
      const std::scoped_lock lock(mutex_);
      warnings_.insert(text);
    });
    std::size_t number = 0;
    const InterruptionScope interruptions([&] {
      if (is_caller) poll();
      if (number >= end_) throw Stopped();
    });
    while ((number = next_++) < end_) {
      guarded(number, [&] {
        interruption_point();
        task_(number);
        ++done_;
      });
    }
    const std::scoped_lock lock(mutex_);
    ++idle_;
    changed_.notify_one();
  }

  /// If `step` throws, the tasks from `number` on are stopped.
  void guarded(std::size_t number, const auto& step) {
    try {
      step();
    } catch (const std::exception&) {
      const std::scoped_lock lock(mutex_);
      if (number >= end_) return;
      end_ = number;
      failure_ = std::current_exception();
    }
  }

  bool wait_for(std::size_t threads) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, kPollInterval, [&] { return idle_ == threads; });
  }

  void poll() {
    if (end_ == 0 || Clock::now() < next_poll_) return;
    guarded(0, [&] {
      const nb::gil_scoped_acquire gil;
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (work_.progress && done_ < tasks_) (*work_.progress)(done_.load(), tasks_);
    });
    next_poll_ = Clock::now() + kPollInterval;
  }

  const Work& work_;
  const std::function<void(std::size_t)>& task_;
  const std::size_t tasks_;
  std::atomic<std::size_t> end_, next_ = 0, done_ = 0;
  Clock::time_point next_poll_ = Clock::now() + kPollInterval;

  std::mutex mutex_;  ///< guards the rest
  std::condition_variable changed_;
  std::size_t idle_ = 0;
  std::exception_ptr failure_;
  std::set<std::string> warnings_;
};

}  // namespace

void Work::run(std::size_t tasks, const std::function<void(std::size_t)>& task) const {
  Run run(*this, tasks, task);
  {
    const nb::gil_scoped_release released;
    run.complete();
  }
  run.report();
}

std::vector<std::size_t> cut_into_blocks(Trees trees, std::size_t most_trees, std::size_t nodes) {
  // A tree counts as at least this many nodes, which bounds the trees of a block.
  const std::size_t least = nodes / most_trees + 1;
  const auto weight = [&](const Tree& tree) { return std::max<std::size_t>(tree.size(), least); };
  std::size_t total = 0, passed = 0;
  for (const Tree& tree : trees) total += weight(tree);
  const std::size_t blocks = (total + nodes - 1) / nodes;
  std::vector<std::size_t> starts;
  for (std::size_t t = 0; t < trees.size(); passed += weight(trees[t++])) {
    if (passed * blocks >= starts.size() * total) starts.push_back(t);
  }
  starts.push_back(trees.size());
  return starts;
}

}  // namespace syntagma::python
