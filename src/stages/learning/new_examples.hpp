// A stored model's predictions for a dataset, for `syntagma predict` and the stage "model-scores".
#pragma once

#include "syntagma/stages/learning/model.hpp"

namespace syntagma {

struct TreeMaker {
  /// One for each text of the dataset.
  std::function<std::vector<Parse>(const TreeSettings&)> parse;
  /// Gives trees their vectors, if the model reads an encoder's.
  std::function<void(std::span<Tree>, const EncoderName&)> encode;
};

struct DatasetPredictions {
  std::vector<Prediction> predictions;  ///< for each scored example
  Integers covered;
  std::vector<Tree> trees;  ///< as the model's own kernel views them; a, b, a, b for pairs
};

/// Warns of what is not covered. Throws InputError if the examples are not of the model's kind.
DatasetPredictions predict_dataset(const Model& model, const Dataset& data, const TreeMaker& maker);

/// The installed parser that made the model's training trees. Throws InputError if it names none.
Parser parser_of_model(const Model& model, const Location& where,
                       const std::string& other_model = {});

}  // namespace syntagma
