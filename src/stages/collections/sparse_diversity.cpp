// The stage "diversity" for wl. In the first round each task tallies a range of the features. In
// the second, files are read again, as far as a tree that shows each telling feature.
#include <numeric>

#include "stages/collections/diversity_stages.hpp"
#include "store/slices.hpp"
#include "syntagma/kernels/weisfeiler_lehman.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

void add_stored(const H5Reader& part, const std::string& name, std::vector<double>& sums) {
  const auto values = part.read<double>(name);
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += values.at(i);
}

class SparseDiversityStage : public Stage {
 public:
  static constexpr std::string_view kName = "diversity";
  static constexpr int kVersion = 1;

  SparseDiversityStage(Planner& planner, DiversityRequest request, const FeatureBlocksStage& blocks)
      : request_(std::move(request)), blocks_(blocks) {
    for (const FileCollection& collection : request_.collections) {
      for (const auto& path : collection.files) planner.file_or_pipe(path);
    }
  }

  std::size_t rounds() const override { return 2; }

  bool reads(const Task& task, const std::filesystem::path& file) const override {
    return task.round == 1 && file == blocks_.sources()[task.args[0]].path;
  }

  std::vector<Task> plan(std::size_t round) const override {
    if (round == 0) {
      sample();  // refuses too few trees, once
      const auto bytes = blocks_.artifact().result().read<double>("bytes");
      const auto ranges =
          static_cast<std::size_t>(range_count(std::accumulate(bytes.begin(), bytes.end(), 0.0)));
      return std::vector<Task>(ranges, Task{1, {ranges}});
    }
    std::vector<Task> tasks;
    const auto features = telling();
    std::size_t first = 0, file = 0;
    for (const std::size_t size : blocks_.file_sizes()) {
      Task task{1, {file++}};
      for (std::size_t f = 0; f < features.size(); ++f) {
        if (features[f].item >= first && features[f].item < first + size)
          task.args.insert(task.args.end(), {f, features[f].item - first, features[f].key});
      }
      if (task.args.size() > 1) tasks.push_back(task);
      first += size;
    }
    return tasks;
  }

  void run(const Task& task, H5Writer& part) const override {
    task.round == 0 ? tally_range(task.index, task.args[0], part) : describe(task.args, part);
  }

  void finish(H5Writer& result) const override {
    const auto items = sample();
    Tally tally(*items);
    for (std::size_t p = 0, parts = artifact().parts(0); p < parts; ++p) {
      const H5Reader part = artifact().part(p, 0);
      add_stored(part, "shared", tally.shared);
      add_stored(part, "self", tally.self);
      add_stored(part, "splits", tally.splits);
    }
    DiversityReport report = report_of(*items, {&tally, 1});
    for (const TellingFeature& feature : telling())
      report.discrepancy->fragments.push_back({"", feature.weight, feature.count});
    for (std::size_t p = 0, parts = artifact().parts(1); p < parts; ++p) {
      const H5Reader part = artifact().part(p, 1);
      const Texts texts = part.read_strings("texts");
      const auto places = part.read<std::uint64_t>("places");
      for (std::size_t t = 0; t < texts.size(); ++t)
        report.discrepancy->fragments[places[t]].text = texts[t];
    }
    write_diversity(result, report);
  }

  Estimate estimate() const override {
    const Estimate blocks = blocks_.estimate();
    const double ranges = range_count(blocks.disk);
    return {.memory = 2 * blocks.disk / ranges + request_.sample_bytes(blocks.size, 3),
            .disk = 16 * ranges * blocks.size,
            .seconds = blocks.seconds / 4,
            .tasks = ranges,
            .parts = ranges};
  }

 private:
  /// Each range writes a number for every tree, so there are few.
  static double range_count(double bytes) { return std::clamp(std::ceil(bytes / 5e7), 1.0, 64.0); }

  std::shared_ptr<const Sample> sample() const {
    std::vector<std::size_t> ends;
    return request_.sample(artifact(), [&](std::size_t file) {
      if (ends.empty()) ends = blocks_.file_sizes();
      const std::size_t first = file == 0 ? 0 : ends[file - 1], count = ends[file];
      ends[file] += first;
      return blocks_.artifact().result().read<std::uint32_t>("lengths", first, count);
    });
  }

  void tally_range(std::size_t range, std::size_t ranges, H5Writer& part) const {
    const std::uint64_t width = UINT64_MAX / ranges, low = range * width;
    const std::uint64_t high = range + 1 == ranges ? UINT64_MAX : low + width - 1;
    std::vector<FeatureIndex> blocks;
    blocks_.for_each_block([&](const H5Reader& file, const std::string& name, std::size_t) {
      blocks.push_back(StoredBlock(file, name).between(low, high));
    });
    const auto items = sample();
    Tally tally(*items);
    tally_sparse(blocks, *items, request_.settings.fragments, tally);
    part.write("shared", tally.shared);
    part.write("self", tally.self);
    part.write("splits", tally.splits);
    std::vector<std::uint64_t> cells;
    for (const auto& [key, weight, count, item] : tally.telling)
      cells.insert(cells.end(), {key, std::bit_cast<std::uint64_t>(weight), count, item});
    write_slice(part, "telling", cells);
    skip_sync(part);
  }

  std::vector<TellingFeature> telling() const {
    std::vector<TellingFeature> features;
    for (std::size_t p = 0, parts = artifact().parts(0); p < parts; ++p) {
      const auto cells = SlicedPart(artifact(), {0, p}).read<std::uint64_t>("telling");
      for (std::size_t c = 0; c < cells.size(); c += 4)
        features.push_back(
            {cells[c], std::bit_cast<double>(cells[c + 1]), cells[c + 2], cells[c + 3]});
    }
    keep_heaviest(features, request_.settings.fragments);
    return features;
  }

  /// `args` are a file, and then a feature's place, a tree's number in the file, and the key.
  void describe(const std::vector<std::uint64_t>& args, H5Writer& part) const {
    struct AllFound {};
    std::vector<std::uint64_t> places;
    Texts texts;
    std::size_t number = 0;
    const auto look = [&](const Tree& tree, std::string_view) {
      for (std::size_t a = 1; a < args.size(); a += 3) {
        if (args[a + 1] != number) continue;
        places.push_back(args[a]);
        texts.push_back(wl_feature_text(tree, args[a + 2], request_.settings.kernel));
      }
      ++number;
      if (texts.size() == args.size() / 3) throw AllFound();
    };
    const WarningScope said_already([](const std::string&) {});
    try {
      read_tree_file(blocks_.sources()[args[0]].path, blocks_.tree_settings(), look);
    } catch (const AllFound&) {
      part.write("places", places);
      part.write_strings("texts", texts);
    }
  }

  DiversityRequest request_;
  const FeatureBlocksStage& blocks_;
};

}  // namespace

const Stage& plan_sparse_diversity(Planner& planner, const DiversityRequest& request,
                                   const FeatureBlocksStage& blocks) {
  return planner.stage<SparseDiversityStage>(request, blocks);
}

}  // namespace syntagma
