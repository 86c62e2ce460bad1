// A kernel in HDF5.
#include "store/named_artifacts.hpp"
#include "syntagma/stages/kernels/kernel.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

void write_kernel_settings(H5Writer& file, const KernelSettings& settings) {
  ResultTable table;
  table.add("kind", Texts{settings.kind})
      .add("lambda", Numbers{settings.lambda})
      .add("mu", Numbers{settings.mu})
      .add("terminal_factor", Numbers{settings.terminal_factor})
      .add("threshold", Numbers{settings.threshold})
      .add("tags_as_leaves", Integers{settings.tags_as_leaves})
      .add("as_kelp", Integers{settings.as_kelp})
      .add("dimensions", Integers{static_cast<std::int64_t>(settings.dimensions)})
      .add("seed", Integers{static_cast<std::int64_t>(settings.seed)})
      .add("normalize", Integers{settings.normalize});
  file.write_table("kernel/settings", table);
}

KernelSettings read_kernel_settings(const H5Reader& file) {
  const ResultTable table = file.read_table("kernel/settings");
  const auto number = [&](const char* name) { return table.numbers(name).at(0); };
  const auto integer = [&](const char* name) {
    return static_cast<std::uint64_t>(table.integers(name).at(0));
  };
  return {table.texts("kind").at(0), number("lambda"),      number("mu"),
          number("terminal_factor"), number("threshold"),   integer("tags_as_leaves") != 0,
          integer("as_kelp") != 0,   integer("dimensions"), integer("seed"),
          integer("normalize") != 0};
}

}  // namespace

std::unique_ptr<TreeKernel> KernelModel::make() const {
  auto kernel = make_kernel(settings, words);
  if (nystrom) return make_nystrom_kernel(std::move(kernel), *nystrom, settings.normalize);
  return kernel;
}

KernelModel load_kernel_model(const Artifact& kernel) {
  KernelModel model = read_kernel_model(kernel.result());
  if (const auto words = named_artifact(kernel, "words")) model.words = load_space(*words);
  return model;
}

std::shared_ptr<const TreeKernel> load_kernel(const Artifact& kernel) {
  return *cached_on_rank(kernel, "kernel", [&] {
    return std::shared_ptr<const TreeKernel>(load_kernel_model(kernel).make());
  });
}

void write_kernel_model(H5Writer& file, const KernelModel& model) {
  write_kernel_settings(file, model.settings);
  if (model.words) {
    file.write_strings("kernel/words", model.words->labels.strings());
    file.write_matrix("kernel/vectors", model.words->vectors);
  }
  if (model.nystrom) {
    write_trees(file, model.nystrom->landmarks, "kernel/landmarks");
    file.write_matrix("kernel/projection", model.nystrom->projection);
  }
}

KernelModel read_kernel_model(const H5Reader& file) {
  KernelModel model{read_kernel_settings(file)};
  if (file.has("kernel/words")) {
    model.words = std::make_shared<Space>(
        Space{StringIndex(file.read_strings("kernel/words")), file.read_matrix("kernel/vectors")});
  }
  if (file.has("kernel/projection")) {
    model.nystrom =
        Nystrom{read_trees(file, "kernel/landmarks"), file.read_matrix("kernel/projection")};
  }
  return model;
}

}  // namespace syntagma
