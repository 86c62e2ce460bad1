// From a finished stage "examples" to a learner's input.
#include <fmt/core.h>

#include "store/named_artifacts.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/stages/kernels/gram.hpp"
#include "syntagma/stages/learning/examples.hpp"

namespace syntagma {
namespace {

void write_libsvm_examples(const Matrix& rows, const Numbers& targets, bool precomputed,
                           const std::filesystem::path& path) {
  write_text(path, [&](const TextSink& write) {
    for (std::size_t i = 0; i < rows.rows(); ++i) {
      std::string line = fmt::format("{}", targets[i]);
      if (precomputed) line += fmt::format(" 0:{}", i + 1);
      // As doubles, so that LIBSVM reads the very numbers that the learner had.
      for (std::size_t j = 0; j < rows.cols(); ++j)
        line += fmt::format(" {}:{}", j + 1, double{rows(i, j)});
      write(line += '\n');
    }
  });
}

}  // namespace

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

Matrix Examples::rows(std::size_t first, std::size_t count) const {
  const auto load = [&](std::size_t i) {
    return view.linear ? load_features(blocks[i], first, count)
                       : load_gram_block(blocks[i], first, 0, count, training_similarities.rows());
  };
  const auto numbers =
      similarities.values().subspan(first * similarities.cols(), count * similarities.cols());
  const MatrixD own(count, similarities.cols(), {numbers.begin(), numbers.end()});
  return (view.linear ? sum_features : sum_gram)(view.sum(), {load, own, training_similarities});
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
