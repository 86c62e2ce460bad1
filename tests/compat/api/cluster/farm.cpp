#include "syntagma/cluster/farm.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Order& self) {
  static_assert(copies<Order>);
  makes<Order>({});
  makes<Order>({.stage = field<std::uint32_t>(self.stage),
                .step = field<std::uint32_t>(self.step),
                .round = field<std::uint32_t>(self.round),
                .index = field<std::uint32_t>(self.index),
                .cost = field<double>(self.cost),
                .args = field<std::vector<std::uint64_t>>(self.args),
                .notes = field<std::vector<std::string>>(self.notes)});
  makes<Order>({like(self.stage), like(self.step), like(self.round), like(self.index),
                like(self.cost), like(self.args), like(self.notes)});
}

void use(Outcome& self) {
  static_assert(copies<Outcome>);
  makes<Outcome>({});
  makes<Outcome>({.order = field<Order>(self.order),
                  .failure = field<Failure>(self.failure),
                  .orders = field<std::vector<Order>>(self.orders),
                  .warnings = field<std::vector<std::string>>(self.warnings),
                  .damaged = field<std::string>(self.damaged),
                  .rank = field<int>(self.rank),
                  .seconds = field<double>(self.seconds),
                  .peak_bytes = field<std::uint64_t>(self.peak_bytes)});
  makes<Outcome>({like(self.order), like(self.failure), like(self.orders), like(self.warnings),
                  like(self.damaged), like(self.rank), like(self.seconds), like(self.peak_bytes)});
}

struct LeastDispatcher : Dispatcher {
  std::vector<Order> next() override { return {}; }
  void done(Outcome) override {}
};

struct FullestDispatcher : LeastDispatcher {
  void tick() override {}
  void carried(const Order&, std::size_t) override {}
};

void use(Dispatcher& self) {
  is<std::vector<Order>>(self.next());
  self.done(arg<Outcome>());
  self.tick();
  self.carried(arg<const Order&>(), arg<std::size_t>());
  makes<LeastDispatcher>({});
  makes<FullestDispatcher>({});
}

void use_cluster_farm() {
  static_assert(std::is_same_v<Worker, std::function<void(Outcome&)>>);
  is<std::uint64_t>(resident_bytes());
  run_farm(arg<const World&>(), arg<Dispatcher*>(), arg<const Worker&>());
}

}  // namespace api
