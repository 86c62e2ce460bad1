// The stage "encoded-trees": trees whose words each have a vector of their own.
#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"
#include "syntagma/stages/encoding/encoder.hpp"
#include "syntagma/stages/kernels/trees.hpp"

namespace syntagma {
namespace {

class EncodedTreeStage : public Stage {
 public:
  static constexpr std::string_view kName = "encoded-trees";
  static constexpr int kVersion = 1;

  EncodedTreeStage(Planner& planner, const Stage& trees, const std::optional<Source>& file)
      : trees_(trees),
        encoder_(file ? Encoder() : plan_encoder(planner)),
        batch_(planner.get(kEncoderBatch)) {
    if (file) file_.emplace(file->path);
  }

  /// Batches of about the same number of words. A task has its first tree, its number of trees and
  /// its first word.
  std::vector<Task> plan(std::size_t) const override {
    std::vector<std::size_t> starts{0};
    const std::size_t size = trees_.size();
    for (std::size_t first = 0; first < size; first += kChunkTrees) {
      for (const Tree& tree : trees_.load(first, std::min(kChunkTrees, size - first)))
        starts.push_back(starts.back() + tree.words().size());
    }
    if (file_) file_->require_rows(starts.back(), size);
    const std::size_t words = starts.back() / (starts.back() / batch_ + 1) + 1;
    std::vector<Task> tasks;
    for (std::size_t first = 0, end = 0; first < size; first = end) {
      for (++end; end < size && starts[end] - starts[first] < words;) ++end;
      tasks.push_back(
          {static_cast<double>(starts[end] - starts[first]), {first, end - first, starts[first]}});
    }
    return tasks;
  }

  void run(const Task& task, H5Writer& part) const override {
    std::vector<Tree> trees = trees_.load(task.args[0], task.args[1]);
    if (file_) {
      file_->add_vectors(trees, task.args[2], task.args[0]);
    } else {
      encoder_.add_vectors(trees);
    }
    write_trees(part, trees);
  }

  void finish(H5Writer& result) const override {
    result.set_integer("trees", static_cast<std::int64_t>(trees_.size()));
    copy_tree_labels(trees_, result, "labels");
  }

  Estimate estimate() const override {
    constexpr std::size_t kUsualDimensions = 384;
    const std::size_t known = file_ ? file_->dimensions() : encoder_.dimensions;
    TreeCounts all = TreeCounts::of(trees_);
    all.width = static_cast<double>(known > 0 ? known : kUsualDimensions);
    const double batches = std::floor(all.words / static_cast<double>(batch_)) + 1;
    return {.memory = 2.5 * all.bytes() / batches + encoder_bytes(encoder_),
            .disk = all.words * (kStoredTreeBytesPerWord + 4 * all.width),
            .seconds = file_ ? all.words / 1e5 : all.words * encoder_seconds_per_word(encoder_),
            .knob = std::string(kEncoderBatch.name),
            .size = all.trees,
            .width = all.width,
            .tasks = batches,
            .parts = batches};
  }

 private:
  TreeSlice trees_;
  Encoder encoder_;
  std::optional<TokenVectorFile> file_;
  std::size_t batch_;
};

}  // namespace

const Stage& plan_encoded_trees(Planner& planner, const Stage& trees,
                                const std::optional<Source>& file) {
  return planner.stage<EncodedTreeStage>(trees, file);
}

}  // namespace syntagma
