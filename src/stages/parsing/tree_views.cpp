// The stage "tree-views": trees that are cut to a relation, or marked where a pair agrees.
#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"
#include "syntagma/stages/parsing/sentences.hpp"

namespace syntagma {
namespace {

class TreeViewStage : public Stage {
 public:
  static constexpr std::string_view kName = "tree-views";
  static constexpr int kVersion = 1;

  TreeViewStage(Planner&, Shared<SplitTexts> texts, const Stage& trees, TreeView view)
      : texts_(std::move(texts)), trees_(trees), view_(view) {}

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(blocks().count()); }

  void run(const Task& task, H5Writer& part) const override {
    const auto trees = blocks().load(trees_, task.index);
    std::span<const MarkedText> entities = texts_->entities;
    if (!entities.empty()) entities = entities.subspan(blocks().begin(task.index), trees.size());
    write_trees(part, view_trees(view_, trees, entities));
  }

  void finish(H5Writer& result) const override {
    result.set_integer("view", static_cast<int>(view_));
    copy_tree_labels(trees_, result, "labels");
  }

  Estimate estimate() const override {
    constexpr double kShareOfACut = 0.3;
    const TreeCounts all = TreeCounts::of(trees_);
    const double share = view_ == TreeView::path || view_ == TreeView::between ? kShareOfACut : 1;
    return {.memory = (1.5 + share) * all.block(kChunkTrees).bytes(),
            .disk = share * trees_.source->estimate().disk,
            .seconds = all.words / 5e5,
            .size = all.trees,
            .width = all.width,
            .tasks = all.blocks(kChunkTrees),
            .parts = all.blocks(kChunkTrees)};
  }

 private:
  /// Of an even length, so that no pair is divided.
  Blocks blocks() const { return {texts_->scored.size(), kChunkTrees}; }

  Shared<SplitTexts> texts_;
  TreeSlice trees_;
  TreeView view_;
};

}  // namespace

const Stage& plan_tree_view(Planner& planner, const DataSplit& split, const Stage& trees,
                            TreeView view) {
  return view == TreeView::whole ? trees : planner.stage<TreeViewStage>(split.texts, trees, view);
}

}  // namespace syntagma
