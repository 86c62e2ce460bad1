// The stage "pair-values".
#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"
#include "syntagma/stages/kernels/gram.hpp"

namespace syntagma {
namespace {

class PairValuesStage : public Stage {
 public:
  static constexpr std::string_view kName = "pair-values";
  static constexpr int kVersion = 1;

  PairValuesStage(Planner&, const Stage& kernel, const Stage& a, std::size_t a_first,
                  std::size_t a_step, const Stage& b, std::size_t b_first, std::size_t b_step)
      : kernel_(kernel), a_(a, a_first, a_step), b_(b, b_first, b_step) {}

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(blocks().count()); }

  void run(const Task& task, H5Writer& part) const override {
    part.write("values", load_kernel(kernel_.artifact())
                             ->pairs(blocks().load(a_, task.index), blocks().load(b_, task.index)));
  }

  Estimate estimate() const override {
    const KernelNeeds kernel = KernelNeeds::of(kernel_);
    const TreeCounts a = TreeCounts::of(a_), both = a + TreeCounts::of(b_);
    return {.memory = kernel.bytes(both.block(kernel.block)),
            .disk = 8 * a.trees,
            .seconds = 100 * a.trees * kernel_.estimate().size,
            .knob = kernel.knob,
            .tasks = both.blocks(kernel.block),
            .parts = both.blocks(kernel.block)};
  }

 private:
  Blocks blocks() const {
    if (a_.size() != b_.size()) throw std::logic_error("pairs of slices of unequal length");
    return Blocks::of(a_.size(), load_kernel(kernel_.artifact())->block_size() / 2);
  }

  const Stage& kernel_;
  TreeSlice a_, b_;
};

}  // namespace

const Stage& plan_pair_values(Planner& planner, const Stage& kernel, const TreeSlice& a,
                              const TreeSlice& b) {
  return planner.stage<PairValuesStage>(kernel, *a.source, a.first, a.step, *b.source, b.first,
                                        b.step);
}

std::vector<double> load_pair_values(const Artifact& pair_values) {
  std::vector<double> values;
  for (std::size_t p = 0, parts = pair_values.parts(); p < parts; ++p) {
    for (const double value : pair_values.part(p).read<double>("values")) values.push_back(value);
  }
  return values;
}

}  // namespace syntagma
