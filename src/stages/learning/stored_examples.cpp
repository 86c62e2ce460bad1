// From a finished stage "examples" to a learner's input.
#include <fmt/core.h>

#include <fstream>

#include "store/named_artifacts.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/stages/kernels/gram.hpp"
#include "syntagma/stages/learning/examples.hpp"

namespace syntagma {
namespace {

void write_libsvm_examples(const Matrix& rows, const Numbers& targets, bool precomputed,
                           const std::filesystem::path& path) {
  PendingFile file(path);
  std::ofstream out(file.path());
  out.exceptions(std::ios::badbit | std::ios::failbit);
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    std::string line = fmt::format("{}", targets[i]);
    if (precomputed) line += fmt::format(" 0:{}", i + 1);
    // As doubles, so that LIBSVM reads the very numbers that the learner had.
    for (std::size_t j = 0; j < rows.cols(); ++j)
      line += fmt::format(" {}:{}", j + 1, double{rows(i, j)});
    out << line << '\n';
  }
  out.close();
  file.replace();
}

}  // namespace

Texts ExampleView::text_similarities() const {
  Texts names = kernel.similarities;
  std::erase(names, kKernelSimilarity);
  return names;
}

MatrixD ExampleView::join_similarities(std::size_t examples, const MatrixD& text,
                                       std::span<const double> kappa) const {
  MatrixD joined(examples, kernel.similarities.size());
  for (std::size_t i = 0; i < examples; ++i) {
    for (std::size_t j = 0, next = 0; j < joined.cols(); ++j) {
      joined(i, j) = kernel.similarities[j] == kKernelSimilarity ? kappa[i] : text(i, next++);
    }
  }
  return joined;
}

void write_example_view(H5Writer& file, const ExampleView& view) {
  file.write_strings("similarity_names", view.kernel.similarities);
  file.set_integer("structure", static_cast<int>(view.kernel.structure));
  file.set_number("structure_weight", view.kernel.weight);
  file.set_integer("degree", view.kernel.degree);
  file.set_integer("pairs", view.pairs ? 1 : 0);
  file.set_integer("linear", view.linear ? 1 : 0);
}

ExampleView read_example_view(const H5Reader& file) {
  return {{static_cast<Structure>(file.integer("structure")), file.read_strings("similarity_names"),
           file.number("structure_weight"), static_cast<unsigned>(file.integer("degree"))},
          file.integer("pairs") != 0,
          file.integer("linear") != 0};
}

Examples::Examples(const Artifact& artifact)
    : kernel(named_artifact(artifact, "kernel")),
      text_similarities(named_artifact(artifact, "text_similarities")) {
  const H5Reader result = artifact.result();
  view = read_example_view(result);
  similarities = result.read_matrix<double>("similarities");
  training_similarities = artifact_beside(artifact, result.text("training"))
                              .result()
                              .read_matrix<double>("similarities");
  for (const auto& name : result.read_strings("blocks"))
    blocks.push_back(artifact_beside(artifact, name));
}

Matrix Examples::rows() const {
  if (view.linear) {
    return pair_features(
        view.kernel, [&](std::size_t i) { return load_features(blocks[i]); }, similarities);
  }
  return pair_gram(
      view.kernel, [&](std::size_t i) { return load_gram(blocks[i]); }, similarities,
      training_similarities);
}

void export_examples(const Artifact& artifact, const ExportRequest& request) {
  const Examples examples(artifact);
  const Numbers targets = artifact.result().read<double>("targets");
  if (request.format == "libsvm") {
    return write_libsvm_examples(examples.rows(), targets, !examples.view.linear, request.output);
  }
  write_h5(request.output, [&](H5Writer& file) {
    file.write_matrix("examples", examples.rows());
    file.write("targets", targets);
    file.write_strings("classes", artifact.result().read_strings("classes"));
  });
}

}  // namespace syntagma
