// own_stage OUT JOB: runs stages and keys of the user's own through the engine, then the shipped
// JOB, and prints what it finds.
#include <iostream>
#include <numeric>
#include <utility>

#include "syntagma/pipeline/execute.hpp"
#include "syntagma/pipeline/merge.hpp"
#include "syntagma/pipeline/results.hpp"
#include "syntagma/pipeline/run_job.hpp"

namespace own_stage {
using namespace syntagma;

const Key<std::size_t> kCount{"squares.count", 4, "How many numbers.", {.min = 1, .max = 100}};
const Key<double> kOffset{"squares.offset", 0, "Added to each guess."};
const Key<std::size_t> kBytes{"squares.bytes", 1, "The estimate of memory."};

struct Exponent {
  int value;
  void note_in(Planner& planner) const { planner.note(value); }
};

// The powers of 1 .. squares.count, a number to a task.
class Powers : public Stage {
 public:
  static constexpr std::string_view kName = "powers";
  static constexpr int kVersion = 1;

  Powers(Planner& planner, Exponent exponent)
      : exponent_(exponent.value), count_(planner.get(kCount)), bytes_(planner.peek(kBytes)) {
    planner.note("first edition");
  }
  std::vector<Task> plan(std::size_t) const override {
    std::vector<Task> tasks;
    for (std::uint64_t n = 1; n <= count_; ++n) tasks.push_back({.cost = 1, .args = {n}});
    return tasks;
  }
  void run(const Task& task, H5Writer& part) const override {
    double power = 1;
    for (int i = 0; i < exponent_; ++i) power *= static_cast<double>(task.args[0]);
    part.set_number("power", power);
  }
  void finish(H5Writer& result) const override {
    Numbers powers;
    for (std::size_t i = 0; i < count_; ++i) powers.push_back(artifact().part(i).number("power"));
    result.write("powers", powers);
  }
  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }
  Estimate estimate() const override {
    return {.memory = static_cast<double>(bytes_), .knob = "squares.count"};
  }

 private:
  int exponent_;
  std::size_t count_, bytes_;
};

// Guesses each power with an error of squares.offset, and scores the sum of the guesses.
class Guesses : public Stage {
 public:
  static constexpr std::string_view kName = "guesses";
  static constexpr int kVersion = 1;

  Guesses(Planner& planner, const Stage& powers) : powers_(powers), offset_(planner.get(kOffset)) {}
  void finish(H5Writer& result) const override {
    const auto gold = remember(powers_.artifact(), "powers",
                               [&] { return powers_.artifact().result().read<double>("powers"); });
    Numbers guesses = *gold;
    for (double& guess : guesses) guess += offset_;
    const std::size_t count = guesses.size();
    result.write_table("tables/predictions", ResultTable()
                                                 .add("benchmark", Texts(count, "squares"))
                                                 .add("gold", *gold)
                                                 .add("predicted", guesses)
                                                 .add("error", Numbers(count, offset_)));
    const double sum = std::accumulate(guesses.begin(), guesses.end(), 0.0);
    result.write_table("tables/scores", ResultTable()
                                            .add("benchmark", Texts{"squares"})
                                            .add("metric", Texts{"sum"})
                                            .add("value", Numbers{sum}));
  }

 private:
  const Stage& powers_;
  double offset_;
};

void experiment(Planner& planner) {
  planner.report(planner.stage<Guesses>(planner.stage<Powers>(Exponent{2})));
}

std::unique_ptr<JobPlan> run_squares(const World& world, const std::filesystem::path& out,
                                     std::string_view job) {
  auto plan = std::make_unique<JobPlan>(parse_job(job, out / "squares.toml"), out);
  build_graph(world, plan->graph, [&] { plan_runs(*plan, experiment); });
  if (run_job(world, *plan).status != 0) throw std::runtime_error("a stage failed");
  return plan;
}

void print(std::string_view title, const std::filesystem::path& results, const std::string& table,
           const std::string& column) {
  const ResultTable rows = open_results(results).read_table(table);
  std::cout << title << ':';
  for (std::size_t i = 0; i < rows.rows(); ++i) std::cout << ' ' << rows.column(column).text(i);
  std::cout << '\n';
}

void run_own_jobs(const World& world, const std::filesystem::path& out) {
  const auto first = run_squares(world, out, "[sweep]\n'squares.offset' = [0, 1]");
  std::cout << "key: " << first->graph.nodes().at(0).stage->artifact().name() << '\n';
  print("sums", first->folder, "scores", "value");
  print("wins", first->folder, "comparisons", "wins");

  // A key that is only peeked at leaves the first stage cached.
  const auto second = run_squares(world, out, "[squares]\nbytes = 2\noffset = 2");
  print("cached", second->folder, "stages", "cached");
  merge_results({first->folder, second->folder}, out / "merged.h5");
  print("merged wins", out / "merged.h5", "comparisons", "wins");

  try {
    run_squares(world, out, "limits.memory = '1G'\n[squares]\ncount = 5\nbytes = 9000000000");
  } catch (const InputError& error) {
    const bool named = std::string_view(error.what()).find("squares.count") != std::string::npos;
    std::cout << "refused, " << (named ? "with" : "without") << " the key to lower\n";
  }
}

// Hands out one order, and prints what comes back.
class OneOrder : public Dispatcher {
 public:
  std::vector<Order> next() override { return std::exchange(waiting_, {}); }
  void done(Outcome outcome) override {
    const Order& order = outcome.order;
    std::cout << "order: " << order.stage << ' ' << order.index << ' ' << order.notes.at(0) << ' '
              << outcome.orders.at(0).args.at(0) << '\n';
  }

 private:
  std::vector<Order> waiting_{Order{.stage = 3, .index = 5, .args = {7}, .notes = {"square"}}};
};

void run(const std::filesystem::path& out, const std::filesystem::path& shipped_job) {
  const World world = World::join();
  run_own_jobs(world, out);

  OneOrder dispatcher;
  run_farm(world, &dispatcher, [](Outcome& outcome) {
    outcome.orders.push_back({.args = {outcome.order.args[0] * outcome.order.args[0]}});
  });

  const auto shipped = plan_job(world, shipped_job, {"sweep.kernel.kind=['tk', 'stk+1']"}, out);
  std::cout << "shipped job: " << run_job(world, *shipped).status << '\n';
  print("tests", shipped->folder, "comparisons", "test");
}

}  // namespace own_stage

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  own_stage::run(argv[1], argv[2]);
}
