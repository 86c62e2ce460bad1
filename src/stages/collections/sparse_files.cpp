#include "stages/collections/sparse_files.hpp"

#include "stages/kernels/blocks.hpp"
#include "stages/kernels/tree_files.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/kernels/weisfeiler_lehman.hpp"
#include "syntagma/model_files/kernels.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kSparseBandTrees = 8192;

std::vector<std::uint64_t> wl_columns(const TreeSlice& training, const KernelSettings& kernel) {
  const Blocks bands = Blocks::of(training.size(), kSparseBandTrees);
  std::vector<std::uint64_t> keys;
  for (std::size_t b = 0; b < bands.count(); ++b) {
    const auto own = wl_feature_keys(bands.load(training, b), kernel);
    const auto middle = keys.insert(keys.end(), own.begin(), own.end());
    std::inplace_merge(keys.begin(), middle, keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  }
  return keys;
}

Texts source_labels(const Stage& trees) {
  const H5Reader result = trees.artifact().result();
  return result.has("labels") ? result.read_strings("labels") : Texts();
}

}  // namespace

void export_wl_features(const Stage& rows, const Stage& training, const KernelSettings& kernel,
                        const ExportRequest& request) {
  const TreeSlice trees(rows);
  std::vector<std::uint64_t> keys = wl_columns(training, kernel);
  const Blocks bands = Blocks::of(trees.size(), kSparseBandTrees);
  const auto for_each_band = [&](const auto& visit) {
    for (std::size_t b = 0; b < bands.count(); ++b) {
      SparseFeatures band = wl_features(bands.load(trees, b), kernel, std::move(keys));
      keys = std::move(band.keys);
      visit(band, bands.begin(b));
    }
  };
  if (request.format == "libsvm") {
    const Texts labels = libsvm_row_labels(source_labels(rows), source_labels(training),
                                           trees.size(), request.output);
    return write_text(request.output, [&](const TextSink& write) {
      for_each_band([&](const SparseFeatures& band, std::size_t first) {
        for (std::size_t r = 0; r + 1 < band.starts.size(); ++r) {
          std::string line = labels[first + r];
          for (std::size_t e = band.starts[r]; e < band.starts[r + 1]; ++e)
            line += fmt::format(" {}:{}", band.columns[e] + 1, band.values[e]);
          write(line + '\n');
        }
      });
    });
  }
  std::vector<std::int64_t> starts{0};
  for_each_band([&](const SparseFeatures& band, std::size_t) {
    for (std::size_t r = 1; r < band.starts.size(); ++r)
      starts.push_back(starts.back() +
                       static_cast<std::int64_t>(band.starts[r] - band.starts[r - 1]));
  });
  write_h5(request.output, [&](H5Writer& file) {
    file.create_array<double>("features/data", {static_cast<std::size_t>(starts.back())});
    file.create_array<std::uint32_t>("features/indices", {static_cast<std::size_t>(starts.back())});
    for_each_band([&](const SparseFeatures& band, std::size_t first) {
      const Shape at{static_cast<std::size_t>(starts[first])}, extent{band.values.size()};
      file.write_slab("features/data", band.values, at, extent);
      file.write_slab("features/indices", band.columns, at, extent);
    });
    file.write("features/indptr", starts);
    file.write("features/shape", Shape{trees.size(), keys.size()});
    file.write("features/keys", keys);
    copy_tree_labels(trees, file, "row_labels");
    write_tree_ids(trees, file, "row");
    write_kernel_model(file, {kernel});
  });
}

}  // namespace syntagma
