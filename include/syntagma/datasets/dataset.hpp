// Labelled texts, or pairs of texts: sentence benchmarks as published, and users' own.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/core/error.hpp"
#include "syntagma/formats/entity_marks.hpp"
#include "syntagma/formats/text_stream.hpp"
#include "syntagma/learn/features.hpp"

namespace syntagma {

/// A tree that comes with its example.
struct OwnTree {
  std::string name;  ///< its column's, or KeLP's name for it; may be empty
  std::string brackets;
};

struct Example {
  std::string id;     ///< the file's own, or else the example's number from 1
  std::string a, b;   ///< each on one line, with single spaces; b is empty unless it is a pair
  std::string label;  ///< a class or a score, as written; empty if the example is not scored
  std::string group;  ///< examples that cross-validation must keep together
  Location where;
  std::optional<EntitySpans> entities;  ///< in `a`, whose marks are taken out
  std::vector<OwnTree> trees_a, trees_b;
};

struct Dataset {
  std::vector<Example> examples;
  bool pairs = false;
  std::optional<bool> regression;    ///< if the format says
  bool labelled = true;              ///< else the examples without a label count too
  std::string task;                  ///< if the format names one
  bool has_texts = true;             ///< else `a` and `b` repeat the brackets of the first trees
  bool raw_trees = false;            ///< the labels of the examples' own trees are kept as written
  std::vector<FeatureSet> features;  ///< each with a row for every example
  ScoredGroups scored_groups = ScoredGroups::mixed;

  bool has_entities() const { return !examples.empty() && examples.front().entities; }
  bool has_trees() const { return !examples.empty() && !examples.front().trees_a.empty(); }
  /// One of `features`, with the rows of the scored examples. Throws InputError if there is none.
  FeatureSet scored_features(std::string_view name) const;
  /// Throws InputError if one has pairs and the other has not.
  void append(Dataset other);
  /// The examples that count: all but those that a gold file leaves unscored, or labels "-".
  std::vector<const Example*> scored() const;
  /// Those of all examples, in the order a, b, a, b.
  std::vector<std::string_view> texts() const;
};

struct DatasetOptions {
  std::string format;  ///< one of dataset_formats(); detected if empty
  TextOptions text;
  std::optional<bool> regression;  ///< the task, where a format has labels for both
  bool fine_labels = false;        ///< RTE's three classes, TREC's fifty
  bool labelled = true;            ///< false for new texts, whose labels are not read
  /// A table's column, by name or number from 1, for any of "id", "a", "b", "label", "group",
  /// "tree", "tree_b", "e1_start", "e1_end", "e2_start" and "e2_end".
  std::vector<std::pair<std::string, std::string>> columns;
  std::filesystem::path gold;         ///< STS scores; by default sts_gold_beside()
  std::vector<std::string> features;  ///< a table's columns of numbers
  std::vector<std::string> trees;     ///< a table's columns of further trees of `a`
  bool ranking = false;               ///< the labels are relevances, and the examples need groups
};

std::vector<std::string> dataset_formats();

/// STS.gs.NAME beside STS.input.NAME; empty for a file with another kind of name.
std::filesystem::path sts_gold_beside(const std::filesystem::path& input);

/// Throws InputError if the file is malformed or has no examples.
Dataset read_dataset(const std::filesystem::path& path, const DatasetOptions& options = {});

/// The name of the features that add_feature_files() reads.
inline constexpr std::string_view kFileFeatures = "file";

/// Adds the rows of .npy or LIBSVM files, one for each example in order. Throws InputError.
void add_feature_files(Dataset& data, std::span<const std::filesystem::path> files);

/// Makes each label a number, as DatasetOptions::ranking does. Throws InputError for one that is no
/// relevance, or for an example without a group.
void read_relevances(Dataset& data);

/// Whether the labels are scores, for a job that names no task. Throws InputError for whole numbers
/// of more than two values, which could be either.
bool looks_like_regression(const Dataset& data);

/// The targets of the scored examples of a training set. Throws InputError if a score is not a
/// number, or if all the labels are the same.
Targets training_targets(const Dataset& data, bool regression);

/// The same for a test set. Classes that training lacks follow its classes, with a warning; if all
/// are new, InputError is thrown.
Targets test_targets(const Dataset& data, const Targets& training);

/// `text` on one line, with one space for each run of white space and none at the ends.
std::string single_spaced(std::string_view text);

}  // namespace syntagma
