// Stored sets of trees. A tree source is any stage whose first round's parts each hold trees from
// write_trees(); the set is those trees in order. Its estimate's size is in trees, and its
// width that of the trees' own vectors if they have any. Its result may
// have strings "labels", one for each tree, which exports carry along.
#pragma once

#include "syntagma/core/space.hpp"
#include "syntagma/engine/planner.hpp"
#include "syntagma/model_files/trees.hpp"
#include "syntagma/stages/kernels/parameter_keys.hpp"
#include "syntagma/syntax/settings.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

const ParameterKeys<TreeSettings>& tree_keys();

/// From [kernel] and the job's language. Call it in the constructor of the stage that makes trees.
TreeSettings tree_settings(Planner& planner);
TreeSettings tree_settings(const Settings& settings);

/// The trees first, first + step, ... of a source.
struct TreeSlice {
  const Stage* source = nullptr;
  std::size_t first = 0, step = 1;

  TreeSlice(const Stage& stage, std::size_t first = 0, std::size_t step = 1)
      : source(&stage), first(first), step(step) {}
  bool operator==(const TreeSlice&) const = default;

  /// These need the source to be finished.
  std::size_t size() const;
  std::vector<Tree> load() const { return load(0, size()); }
  /// `count` trees of the slice from its number `begin` on.
  std::vector<Tree> load(std::size_t begin, std::size_t count) const;
  /// The trees of these numbers, without holding the others.
  std::vector<Tree> select(std::span<const std::size_t> numbers) const;
};

/// The stage "trees": a tree source from a user's files. Its result also has "words", their keys.
/// `labels`, if given, is a file with a line for each tree.
const Stage& plan_tree_files(Planner& planner, const std::vector<std::filesystem::path>& paths,
                             const TreeSettings& settings,
                             const std::filesystem::path& labels = {});

/// The stage "encoded-trees": the tree source `trees` with a vector for each word, from [encoder]
/// or else from `file` (see TokenVectorFile). Its kernel needs plan_encoder_space().
const Stage& plan_encoded_trees(Planner& planner, const Stage& trees,
                                const std::optional<Source>& file = {});

/// The vectors of `words` from a file of word vectors, an artifact "word-vectors", or the output
/// folder of a job whose runs share their vectors. Warns of content words that have none. Throws
/// InputError.
Space load_given_vectors(const std::filesystem::path& path, const Texts& words);

/// The same as a space (see vectors.hpp), for the words of stages of plan_tree_files().
const Stage& plan_given_vectors(Planner& planner, const std::filesystem::path& path,
                                const std::vector<const Stage*>& sources);

/// A stage for Planner::report, with the table "word_coverage": how many of a source's words (and
/// of its content words) have no vector in the stage `words`.
const Stage& plan_word_coverage(Planner& planner, const std::string& benchmark, const Stage& source,
                                const Stage& words);

}  // namespace syntagma
