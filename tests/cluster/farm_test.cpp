// Runs alone and under mpirun. Every rank must pass.
#include "syntagma/cluster/farm.hpp"

#include <chrono>
#include <set>
#include <thread>

#include "support/support.hpp"
#include "syntagma/core/error.hpp"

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

  std::vector<Order> next() override {
    if (given == count) return {};
    return {{.index = given++, .args = {7}}};
  }
  void done(Outcome outcome) override {
    if (throws) throw std::runtime_error("the dispatcher broke");
    outcomes.push_back(std::move(outcome));
  }
};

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

TEST(World, TheLastRanksErrorIsThrownOnAll) {
  const World& world = *Ranks::world;
  const auto fail_last = [&] {
    if (world.rank() == world.size() - 1) throw InputError("only here", "");
  };
  EXPECT_TRUE(test::refuses([&] { world.together(fail_last); }, {"only here"}));
}

}  // namespace
}  // namespace syntagma
