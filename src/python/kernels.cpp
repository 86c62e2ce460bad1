// A kernel's matrix, features and fragments. A large result is written straight into NumPy's array.
#include "kernels/square_filler.hpp"
#include "python/tiles.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/models/kernel_model.hpp"

namespace syntagma::python {
namespace {

constexpr std::size_t kBatchNodes = 1 << 14;

/// False if tiles must serve.
bool filled_at_once(const TreeKernel& kernel, const TreeList& trees, MatrixView<double> square,
                    const Work& work) {
  const auto* const filler = dynamic_cast<const SquareFiller*>(&kernel);
  if (filler == nullptr) return false;
  const Work silent{work.threads};
  return blaming(
      {Block{"trees", 0, trees}},
      [&](Trees one) { computed([&] { return kernel.gram(one, one); }); },
      [&] {
        return filler->fill_square(trees, square, std::bind_front(&Work::run, &silent),
                                   std::bind_front(&Work::run, &work));
      });
}

void fill_gram(const TreeKernel& kernel, const TreeList& trees,
               const std::optional<TreeList>& others, const Rows<double>& result,
               const Work& work) {
  const auto tiles = tiles_of(trees, others, kernel.block_size(), kTileNodes);
  if (!others && tiles.size() > 1 && filled_at_once(kernel, trees, view_of(result), work)) return;
  fill_tiles(tiles, !others, view_of(result), work,
             [&](Trees rows, Trees columns) { return kernel.gram(rows, columns); });
}

nb::object pair_values(const TreeKernel& kernel, const TreeList& trees, const TreeList& others,
                       const Work& work) {
  std::vector<double> values(trees.size());
  const auto blocks = blocks_of("trees", trees, kernel.block_size() / 2 + 1, kBatchNodes);
  work.run(blocks.size(), [&](std::size_t b) {
    const Block& left = blocks[b];
    const Block right{"others", left.first, Trees(others).subspan(left.first, left.trees.size())};
    const auto part = blaming(
        {left, right}, [&](Trees one) { kernel.pairs(one, one); },
        [&] { return kernel.pairs(left.trees, right.trees); });
    std::ranges::copy(part, &values[left.first]);
  });
  return to_numpy(std::move(values));
}

void fill_features(const TreeKernel& kernel, const TreeList& trees, const Rows<float>& result,
                   const Work& work) {
  constexpr std::size_t kBatchNumbers = 1 << 24;
  if (kernel.feature_count() == 0) kernel.features({});  // refuses, and says why
  const auto blocks =
      blocks_of("trees", trees, kBatchNumbers / (kernel.feature_count() + 1) + 1, kBatchNodes);
  const MatrixView<float> features = view_of(result);
  work.run(blocks.size(), [&](std::size_t b) {
    const auto encode = [&](Trees some) { return kernel.features(some); };
    const Matrix part = blaming({blocks[b]}, encode, [&] { return encode(blocks[b].trees); });
    std::ranges::copy(part.values(), features.row(blocks[b].first).data());
  });
}

/// The landmarks and their projection, as the stage "kernel" draws them; None if it would not.
nb::object fit_landmarks(const KernelSettings& settings, const std::optional<Words>& words,
                         const nb::list& training, std::size_t count) {
  if (is_approximate(lower_case(settings.kind))) return nb::none();
  TreeList thinned;
  for (std::size_t t = 0; t < training.size(); t += landmark_step(training.size(), count))
    thinned.push_back(nb::cast<const Tree&>(training[t]));
  Nystrom fitted = computed([&] {
    return fit_nystrom(*make_kernel(settings, words.value_or(nullptr)), thinned, count,
                       settings.seed);
  });
  return nb::make_tuple(std::move(fitted.landmarks), to_numpy(std::move(fitted.projection)));
}

std::shared_ptr<TreeKernel> kernel_of(
    const KernelSettings& settings, const std::optional<Words>& words,
    const std::optional<std::pair<TreeList, Rows<const float>>>& landmarks) {
  KernelModel model{settings, words.value_or(nullptr)};
  if (landmarks) model.nystrom = Nystrom{landmarks->first, copy_of(landmarks->second)};
  return model.make();
}

}  // namespace

nb::list to_list(const std::vector<Fragment>& fragments) {
  nb::list list;
  for (const Fragment& each : fragments)
    list.append(nb::make_tuple(each.text, each.weight, each.count));
  return list;
}

void bind_kernels(nb::module_& module) {
  nb::class_<TreeKernel>(module, "Kernel")
      .def_prop_ro("feature_count", &TreeKernel::feature_count)
      .def("fill_gram", fill_gram)
      .def("fill_features", fill_features)
      .def("pairs", pair_values);
  module.def("make_kernel", kernel_of);
  module.def("fit_landmarks", fit_landmarks);
  module.def("shared_fragments", [](const Tree& a, const Tree& b, const KernelSettings& settings,
                                    const std::optional<Words>& words) {
    return to_list(
        computed([&] { return shared_fragments(a, b, settings, words.value_or(nullptr)); }));
  });
  module.def(
      "heaviest_fragments",
      [](const TreeList& trees, const std::vector<double>& weights, const KernelSettings& settings,
         const std::optional<Words>& words, std::size_t count, const std::optional<Tree>& text) {
        return to_list(computed([&] {
          return heaviest_fragments(trees, weights, settings, words.value_or(nullptr), count,
                                    text ? &*text : nullptr);
        }));
      });
}

}  // namespace syntagma::python
