// A trained learner with all that it needs for new texts, as one HDF5 file.
#pragma once

#include "syntagma/stages/kernels/kernel.hpp"
#include "syntagma/stages/learning/learner.hpp"

namespace syntagma {

struct Model {
  ExampleView view;
  Texts classes;  ///< empty for regression
  Machine machine;
  /// Of the support vectors, in their order; none for a linear machine.
  std::vector<Tree> support_a, support_b;
  MatrixD support_similarities;
  TreeSettings tree_settings;
  /// The installed parser that made the training trees, if one did. A command is never stored, so
  /// that a model from a stranger runs nothing.
  std::string parser_name, parser_model;
  // A learner's artifact leaves these two to its parents.
  std::optional<KernelModel> kernel;
  std::optional<Lexicon> lexicon;

  /// `b` is empty unless the model is of pairs.
  std::vector<Prediction> predict(Trees a, Trees b) const;
};

void write_model(H5Writer& file, const Model& model);
Model read_model(const H5Reader& file);
Machine read_machine(const H5Reader& file);

/// An exported file, or the folder of a finished "learner". Throws InputError for anything else.
Model load_model(const std::filesystem::path& path);

/// Writes a finished "learner" as a file that needs no other.
void export_model(const Artifact& learner, const ExportRequest& request);

}  // namespace syntagma
