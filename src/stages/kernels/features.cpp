// The stage "features".
#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"
#include "stages/kernels/tree_files.hpp"
#include "syntagma/stages/kernels/gram.hpp"

namespace syntagma {
namespace {

class FeaturesStage : public Stage {
 public:
  static constexpr std::string_view kName = "features";
  static constexpr int kVersion = 1;

  FeaturesStage(Planner&, const Stage& kernel, const Stage& trees, std::size_t first,
                std::size_t step)
      : kernel_(kernel), trees_(trees, first, step) {
    require_features(kernel);
  }

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(blocks().count()); }

  void run(const Task& task, H5Writer& part) const override {
    part.write_matrix("features",
                      load_kernel(kernel_.artifact())->features(blocks().load(trees_, task.index)));
  }

  void finish(H5Writer& result) const override {
    blocks().write(result, "row");
    Blocks{width(), width()}.write(result, "column");
    copy_tree_labels(trees_, result, "row_labels");
    write_tree_ids(trees_, result, "row");
  }

  Estimate estimate() const override {
    const KernelNeeds kernel = KernelNeeds::of(kernel_);
    const TreeCounts all = TreeCounts::of(trees_);
    const auto most =
        static_cast<double>(trees_per_part(static_cast<std::size_t>(kernel.features)));
    const TreeCounts part = all.block(most);
    return {.memory = kernel.bytes(part) + 4 * kernel.features * std::max(1.0, part.trees),
            .disk = 4 * kernel.features * all.trees,
            .seconds = (5e-4 + 1e-8 * kernel.features) * all.trees,
            .knob = kernel.knob,
            .tasks = all.blocks(most),
            .parts = all.blocks(most)};
  }

 private:
  static std::size_t trees_per_part(std::size_t width) {
    constexpr std::size_t kPartNumbers = std::size_t{1} << 24, kPartTrees = 2048;
    return std::clamp<std::size_t>(kPartNumbers / std::max<std::size_t>(width, 1), 1, kPartTrees);
  }

  std::size_t width() const { return load_kernel(kernel_.artifact())->feature_count(); }
  Blocks blocks() const { return Blocks::of(trees_.size(), trees_per_part(width())); }

  const Stage& kernel_;
  TreeSlice trees_;
};

}  // namespace

const Stage& plan_features(Planner& planner, const Stage& kernel, const TreeSlice& trees) {
  return planner.stage<FeaturesStage>(kernel, *trees.source, trees.first, trees.step);
}

Matrix load_features(const Artifact& features, std::size_t row, std::size_t height) {
  const std::size_t width = matrix_shape(features)[1];
  Matrix rows(height, width);
  for (const auto& r : Blocks::read(features.result(), "row").overlaps(row, height)) {
    const Matrix stored =
        features.part(r.block).read_block("features", r.in_block, 0, r.rows, width);
    std::ranges::copy(stored.values(), rows.row(r.in_range).data());
  }
  return rows;
}

Matrix load_features(const Artifact& features) {
  return load_features(features, 0, matrix_shape(features)[0]);
}

}  // namespace syntagma
