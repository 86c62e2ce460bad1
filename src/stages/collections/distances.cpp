#include "syntagma/stages/collections/distances.hpp"

#include "core/transpose.hpp"
#include "stages/kernels/blocks.hpp"
#include "stages/kernels/needs.hpp"
#include "stages/kernels/tree_files.hpp"

namespace syntagma {
namespace {

struct HashedCosts {
  EditCosts costs;

  void note_in(Planner& planner) const {
    planner.add_to_digest(Numbers{costs.insertion, costs.deletion, costs.renaming});
    for (const LabelCost& edit : costs.labels) {
      planner.add_to_digest(Texts{edit.from, edit.to});
      planner.add_to_digest(edit.cost);
    }
  }
};

class DistanceStage : public Stage {
 public:
  static constexpr std::string_view kName = "distances";
  static constexpr int kVersion = 1;

  DistanceStage(Planner&, const Stage& rows, const Stage& columns, const HashedCosts& costs)
      : rows_(rows),
        columns_(columns),
        costs_(costs.costs),
        symmetric_(&rows == &columns && costs_.symmetric()) {}

  std::vector<Task> plan(std::size_t) const override {
    const Blocks down = blocks(rows_), across = blocks(columns_);
    std::vector<Task> tasks;
    for (std::size_t r = 0; r < down.count(); ++r) {
      for (std::size_t c = 0; c < (symmetric_ ? r + 1 : across.count()); ++c) {
        tasks.push_back({symmetric_ && r == c ? 0.5 : 1,
                         {down.begin(r), down.rows(r), across.begin(c), across.rows(c)}});
      }
    }
    return tasks;
  }

  void run(const Task& task, H5Writer& part) const override {
    const auto rows = rows_.load(task.args[0], task.args[1]);
    part.write("place", task.args);
    part.write_matrix(
        "tile", symmetric_ && task.args[0] == task.args[2]
                    ? edit_distances(rows, rows, costs_)
                    : edit_distances(rows, columns_.load(task.args[2], task.args[3]), costs_));
  }

  void finish(H5Writer& result) const override {
    result.write("shape", Shape{rows_.size(), columns_.size()});
    result.set_integer("symmetric", symmetric_);
    write_tree_ids(rows_, result, "row");
    write_tree_ids(columns_, result, "column");
  }

  Estimate estimate() const override {
    const TreeCounts rows = TreeCounts::of(rows_), columns = TreeCounts::of(columns_);
    const double share = symmetric_ ? 0.5 : 1;
    const double tiles =
        share * std::ceil(rows.words / kSideWords) * std::ceil(columns.words / kSideWords);
    const auto side = [](const TreeCounts& all) {
      return all.block(std::min(kSideTrees, kSideWords * all.trees / (all.words + 1)));
    };
    return {.memory = 2.5 * (side(rows) + side(columns)).bytes() +
                      8 * side(rows).trees * side(columns).trees,
            .disk = 8 * share * rows.trees * columns.trees,
            .seconds = 3e-8 * share * rows.words * columns.words,
            .tasks = tiles,
            .parts = tiles};
  }

 private:
  /// A tile's time goes with the product of its sides' words: one to ten seconds for these.
  static constexpr double kSideWords = 15'000, kSideTrees = 1024;

  static Blocks blocks(const TreeSlice& trees) {
    double words = 1;
    for (std::size_t file = 0, files = trees.source->artifact().parts(); file < files; ++file) {
      for (const std::uint32_t length : load_tree_lengths(trees.source->artifact(), file))
        words += length;
    }
    const double side = kSideWords * static_cast<double>(trees.size()) / words;
    return Blocks::of(trees.size(), static_cast<std::size_t>(std::clamp(side, 1.0, kSideTrees)));
  }

  TreeSlice rows_, columns_;
  EditCosts costs_;
  bool symmetric_;
};

}  // namespace

const Stage& plan_distances(Planner& planner, const Stage& rows, const Stage& columns,
                            const EditCosts& costs) {
  return planner.stage<DistanceStage>(rows, columns, HashedCosts{costs});
}

void export_distances(const Artifact& distances, const std::filesystem::path& output) {
  const H5Reader result = distances.result();
  write_h5(output, [&](H5Writer& file) {
    file.create_array<double>("distances", result.read<std::size_t>("shape"));
    for (std::size_t p = 0, parts = distances.parts(); p < parts; ++p) {
      const H5Reader part = distances.part(p);
      const auto place = part.read<std::size_t>("place");
      const MatrixD tile = part.read_matrix<double>("tile");
      file.write_block("distances", place[0], place[2], tile);
      if (result.integer("symmetric") == 0 || place[0] == place[2]) continue;
      file.write_block("distances", place[2], place[0], transposed(tile));
    }
    copy_tree_ids(result, file);
  });
}

}  // namespace syntagma
