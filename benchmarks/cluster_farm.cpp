// Empty tasks through the farm, singly and in batches. Run it under mpirun.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "syntagma/cluster/task_farm.hpp"

namespace syntagma {
namespace {

struct EmptyTasks : Dispatcher {
  std::size_t left = 0, batch = 1;

  std::vector<WorkItem> next() override {
    const std::size_t count = std::min(left, batch);
    left -= count;
    return std::vector<WorkItem>(count);
  }
  void done(Outcome /*outcome*/) override {}
};

}  // namespace
}  // namespace syntagma

int main(int argc, char** argv) {
  using namespace syntagma;
  constexpr std::size_t kTasks = 50'000;
  const World world = World::join();
  const std::vector<std::size_t> batches{1, 100};
  const auto farm = [&](std::size_t batch) {
    EmptyTasks tasks;
    tasks.left = kTasks;
    tasks.batch = batch;
    run_farm(world, &tasks, [](Outcome&) {});
  };
  // The ranks must agree on the number of farms, so each benchmark runs exactly once.
  for (const std::size_t batch : batches) {
    if (!world.is_root()) farm(batch);
    const auto measure = [=](benchmark::State& state) {
      while (state.KeepRunning()) farm(batch);
      state.SetItemsProcessed(kTasks);
    };
    benchmark::RegisterBenchmark(("empty_tasks/batch:" + std::to_string(batch)).c_str(), measure)
        ->Iterations(1)
        ->UseRealTime();
  }
  argc = 1;
  benchmark::Initialize(&argc, argv);
  if (world.is_root()) benchmark::RunSpecifiedBenchmarks();
}
