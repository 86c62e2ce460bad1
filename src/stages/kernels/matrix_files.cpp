// Gram matrices and features as single files.
#include <fmt/core.h>

#include <algorithm>

#include "core/descriptor.hpp"
#include "stages/kernels/blocks.hpp"
#include "stages/kernels/tree_files.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/formats/matrix_text.hpp"
#include "syntagma/stages/kernels/gram.hpp"

namespace syntagma {
namespace {

/// Calls `visit` with each band of rows and its first row's number.
template <class T, class Visit>
void for_each_band(const Artifact& artifact, Visit visit) {
  constexpr std::size_t kBandNumbers = std::size_t{1} << 25;
  const Shape shape = matrix_shape(artifact);
  const Blocks bands = Blocks::of(
      shape[0],
      std::clamp<std::size_t>(kBandNumbers / std::max<std::size_t>(shape[1], 1), 1, 1024));
  for (std::size_t b = 0; b < bands.count(); ++b) {
    if (artifact.stage() == "gram") {
      visit(bands.begin(b),
            load_gram_block<T>(artifact, bands.begin(b), 0, bands.rows(b), shape[1]));
    } else {
      visit(bands.begin(b), load_features(artifact, bands.begin(b), bands.rows(b)));
    }
  }
}

template <class T>
void write_matrix_hdf5(const Artifact& artifact, const std::filesystem::path& output) {
  write_h5(output, [&](H5Writer& file) {
    const std::string name = artifact.stage();
    file.create_array<T>(name, matrix_shape(artifact));
    // Each band then takes the pages of the one before. New pages are slow to get, most of all in a
    // virtual machine, and count against a Slurm job's memory.
    for_each_band<T>(artifact, [&](std::size_t row, const auto& band) {
      if (row > 0) Descriptor(file.path(), O_RDONLY).sync_and_forget();
      file.write_block(name, row, 0, band);
    });
    const H5Reader result = artifact.result();
    for (const unsigned axis : {0, 1}) {
      const std::string labels = axis == 0 ? "row_labels" : "column_labels";
      if (!result.has(labels)) continue;
      file.write_strings(labels, result.read_strings(labels));
      file.label_axis(name, axis, labels);
    }
    copy_tree_ids(result, file);
    KernelModel model = load_kernel_model(artifact.parents().at(0));
    model.words = nullptr;
    model.nystrom.reset();
    write_kernel_model(file, model);
  });
}

Texts libsvm_labels_of(const Artifact& artifact, const std::filesystem::path& output) {
  const H5Reader result = artifact.result();
  const auto stored = [&](const char* name) {
    return result.has(name) ? result.read_strings(name) : Texts();
  };
  return libsvm_row_labels(stored("row_labels"), stored("column_labels"), matrix_shape(artifact)[0],
                           output);
}

template <class T>
void write_matrix_text(const Artifact& artifact, const ExportRequest& request) {
  const MatrixText format = request.format == "tsv"      ? MatrixText::tsv
                            : artifact.stage() == "gram" ? MatrixText::precomputed_kernel
                                                         : MatrixText::libsvm;
  const Texts labels =
      format == MatrixText::tsv ? Texts{} : libsvm_labels_of(artifact, request.output);
  std::string line;
  write_text(request.output, [&](const TextSink& write) {
    for_each_band<T>(artifact, [&](std::size_t first, const auto& band) {
      for (std::size_t r = 0; r < band.rows(); ++r) {
        format_matrix_row(line, format, labels.empty() ? "" : labels[first + r], first + r,
                          band.row(r));
        write(line);
      }
    });
  });
}

template <class T>
void write_matrix_file(const Artifact& artifact, const ExportRequest& request) {
  if (request.format == "hdf5") {
    write_matrix_hdf5<T>(artifact, request.output);
  } else {
    write_matrix_text<T>(artifact, request);
  }
}

}  // namespace

Texts libsvm_row_labels(const Texts& labels, const Texts& training, std::size_t rows,
                        const std::filesystem::path& output) {
  if (labels.empty()) {
    warn({output},
         "the trees have no labels, so each row is labelled 0; `gram --labels` gives them");
    return Texts(rows, "0");
  }
  const LibsvmLabels numbered = libsvm_labels(labels, training);
  if (!numbered.legend.empty()) warn({output}, "the classes are numbered: " + numbered.legend);
  return numbered.numbers;
}

void export_matrix(const Artifact& artifact, const ExportRequest& request) {
  if (artifact.stage() == "gram" && artifact.result().integer("normalized") == 0) {
    write_matrix_file<double>(artifact, request);
  } else {
    write_matrix_file<float>(artifact, request);
  }
}

}  // namespace syntagma
