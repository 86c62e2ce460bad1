// Runs alone and under mpirun. Every rank must pass.
#include "syntagma/cluster/task_farm.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <chrono>
#include <csignal>
#include <set>
#include <thread>

#include "support/support.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

class Ranks : public ::testing::Environment {
 public:
  static inline std::unique_ptr<World> world;
  void SetUp() override { world = std::make_unique<World>(World::join()); }
  void TearDown() override { world.reset(); }
};

[[maybe_unused]] const auto* const kRanks = ::testing::AddGlobalTestEnvironment(new Ranks);

struct Counting : Dispatcher {
  std::uint32_t given = 0, count = 40;
  bool throws = false;
  std::vector<Outcome> outcomes;

  std::vector<WorkItem> next() override {
    if (given == count) return {};
    return {{.index = given++, .args = {7}}};
  }
  void done(Outcome outcome) override {
    if (throws) throw std::runtime_error("the dispatcher broke");
    outcomes.push_back(std::move(outcome));
  }
};

TEST(Farm, AWorkerMultipliesOnItsOwnThreadWhateverBlasWasSetTo) {
  void* const setter = ::dlsym(RTLD_DEFAULT, "openblas_set_num_threads");
  if (setter == nullptr) GTEST_SKIP() << "the BLAS is not OpenBLAS";
  reinterpret_cast<void (*)(int)>(setter)(2);
  Counting dispatcher;
  run_farm(*Ranks::world, &dispatcher, [](Outcome&) {
    const Matrix square(200, 200);
    multiply(square, square);
    EXPECT_EQ(reinterpret_cast<int (*)()>(::dlsym(RTLD_DEFAULT, "openblas_get_num_threads"))(), 1);
  });
}

TEST(Farm, EveryOrderIsCarriedOutOnceAndEveryRankWorks) {
  const World& world = *Ranks::world;
  Counting dispatcher;
  run_farm(world, &dispatcher, [](Outcome& outcome) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    outcome.orders = {{.args = {outcome.order.index * outcome.order.args.at(0)}}};
  });
  if (!world.is_root()) return;
  std::set<std::uint64_t> products, ranks;
  for (const Outcome& outcome : dispatcher.outcomes) {
    products.insert(outcome.orders.at(0).args.at(0));
    ranks.insert(outcome.rank);
  }
  EXPECT_EQ(dispatcher.outcomes.size(), 40U);
  EXPECT_EQ(products.size(), 40U);
  EXPECT_EQ(*products.rbegin(), 39U * 7);
  EXPECT_EQ(ranks.size(), static_cast<std::size_t>(world.size()));
}

TEST(Farm, AnErrorOnOneRankIsAnOutcomeAndTheRestGoesOn) {
  const World& world = *Ranks::world;
  Counting dispatcher;
  run_farm(world, &dispatcher, [&](Outcome&) {
    if (world.rank() == world.size() - 1) throw InputError({"f", 3}, "bad", "mend");
  });
  EXPECT_EQ(dispatcher.outcomes.size(), world.is_root() ? 40U : 0U);
  for (const Outcome& outcome : dispatcher.outcomes) {
    EXPECT_EQ(outcome.failure.status, outcome.rank == world.size() - 1 ? 2 : 0);
    EXPECT_EQ(outcome.failure.message, outcome.failure ? "f:3: bad; mend" : "");
  }
}

TEST(Farm, AnErrorOfTheDispatcherReachesEveryRank) {
  Counting dispatcher;
  dispatcher.throws = true;
  const Failure failure =
      Failure::of([&] { run_farm(*Ranks::world, &dispatcher, [](Outcome&) {}); });
  EXPECT_EQ(failure.status, 1);
  EXPECT_EQ(failure.message, "the dispatcher broke");
}

/// Sets the stack of new threads, as `ulimit -s` does, and returns what it was.
std::size_t set_default_stack(std::size_t bytes) {
  pthread_attr_t defaults;
  pthread_getattr_default_np(&defaults);
  std::size_t before = 0;
  pthread_attr_getstacksize(&defaults, &before);
  pthread_attr_setstacksize(&defaults, bytes);
  pthread_setattr_default_np(&defaults);
  pthread_attr_destroy(&defaults);
  return before;
}

TEST(Farm, ARankThatCannotStartItsThreadEndsEveryRank) {
  const World& world = *Ranks::world;
  const std::size_t usual =
      set_default_stack(std::size_t{1} << (world.rank() == world.size() - 1 ? 60 : 23));
  Counting dispatcher;
  const Failure failure = Failure::of([&] { run_farm(world, &dispatcher, [](Outcome&) {}); });
  set_default_stack(usual);
  EXPECT_NE(failure.message.find("cannot start a thread"), std::string::npos) << failure.message;
  EXPECT_EQ(dispatcher.given, 0U);
}

TEST(Farm, WorkHasTheUsualStackAndIsShieldedFromTheStopSignal) {
  set_default_stack(2 << 20);
  Counting dispatcher;
  run_farm(*Ranks::world, &dispatcher, [](Outcome&) {
    pthread_attr_t own;
    pthread_getattr_np(pthread_self(), &own);
    std::size_t bytes = 0;
    pthread_attr_getstacksize(&own, &bytes);
    pthread_attr_destroy(&own);
    EXPECT_GE(bytes, 8U << 20);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    EXPECT_EQ(sigismember(&blocked, SIGUSR1), 1);
  });
}

TEST(World, TheLastRanksErrorIsThrownOnAll) {
  const World& world = *Ranks::world;
  const auto fail_last = [&] {
    if (world.rank() == world.size() - 1) throw InputError("only here", "");
  };
  EXPECT_TRUE(test::refuses([&] { world.together(fail_last); }, {"only here"}));
}

}  // namespace
}  // namespace syntagma
