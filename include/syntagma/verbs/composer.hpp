// From the words of a phrase to its vector, with any join of verb models.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>

#include "syntagma/core/space.hpp"
#include "syntagma/corpus/triple_set.hpp"
#include "syntagma/verbs/join.hpp"
#include "syntagma/verbs/phrase_tree.hpp"

namespace syntagma {

struct ComposedPhrase {
  std::vector<float> vector;         ///< empty if anything is missing
  std::vector<std::string> missing;  ///< words without a vector, and verbs without triples
  bool wordwise = false;             ///< whether it can be compared with single words
  double plausibility = 1;  ///< from 0 to 1, if the settings ask for it and there is a verb
};

/// How a phrase was composed. These numbers are stored.
enum class Coverage : std::uint8_t {
  none = 0,            ///< it could not be, and its row is zero
  whole = 1,           ///< by the model, with every content word
  nearest_verbs = 2,   ///< the nearest trained verbs stood in for an untrained one
  addition = 3,        ///< an untrained verb was added to its nouns
  words_left_out = 4,  ///< by the model, but without some words that have no vector
};

/// Many phrases, a row for each.
struct ComposedRows {
  /// Phrases in different spaces have different columns, so that their cosine is 0: first those
  /// that are not wordwise, then those that are. Columns that no phrase would use are left out.
  Matrix vectors;
  std::size_t first_wordwise_column = 0;
  std::vector<Coverage> covered;
  std::vector<bool> wordwise;
  std::vector<double> plausibility;
  /// Each word without a vector, and each verb without triples, after the number of its phrase.
  std::vector<std::pair<std::size_t, std::string>> missing;
};

/// The cosine times both plausibilities, though a phrase is wholly like itself. None if either
/// phrase is missing, or if they lie in different spaces.
std::optional<double> phrase_similarity(const ComposedPhrase& a, const ComposedPhrase& b);

/// The row of a word's key. Keys with and without tags stand in for each other.
std::optional<std::uint32_t> find_word(const Space& words, std::string_view key);

/// The trained verb of a key such as "write::v"; null if there is none.
using VerbLookup = std::function<std::shared_ptr<const Verb>(const std::string& key)>;

/// Trained words of one kind, each loaded when a phrase needs it.
struct TrainedWords {
  std::shared_ptr<const StringIndex> keys;  ///< null if there are none
  VerbLookup load;

  bool has(std::string_view key) const { return keys && keys->find(key); }
};

/// A row for each of some texts or keys; zeros for one that has no vector.
using RowSource = std::function<Matrix(std::span<const std::string>)>;

/// The models that a Composer needs trained, as Join::trained_models() names them.
std::string trained_models(const Join& join, const ComposeSettings& settings);

struct PairSimilarities {
  std::vector<std::optional<double>> similarities;
  std::set<std::string> missing;
};

struct Composer {
  std::shared_ptr<const Space> words;
  Join join;
  ComposeSettings settings;
  VerbLookup verbs;  ///< may be empty if no model is trained
  /// For plausibility: a sample of all verbs' triples.
  std::shared_ptr<const Verb> background;

  // Any of the rest may be absent.

  /// Those that `verbs` has. Without them an untrained verb has no nearest ones.
  std::shared_ptr<const StringIndex> verb_keys;
  TrainedWords adjectives, intransitives;
  /// They give the noun that a relative clause expects.
  std::shared_ptr<const TripleSet> triples;
  /// Whether the targets that were fitted lie in the words' space, as an encoder's do.
  bool shared_space = false;
  /// The mean that was subtracted from an encoder's words; may be empty.
  std::vector<float> word_mean;
  /// For the model `encoder`: the unit vectors of texts.
  RowSource encode;
  /// The vectors of keys that `words` lacks.
  RowSource more_words;
  /// Whether the targets were centred too, by their own mean.
  bool centred_targets = false;

  /// What a fitted model's clauses have and the words lack, if they share a space; may be empty.
  std::span<const float> clause_offset() const {
    return shared_space && !centred_targets ? word_mean : std::span<const float>();
  }

  /// Whether a model's clauses lie in the words' space.
  bool is_wordwise(const VerbModel& model) const {
    return model.has(kWordwise) || (shared_space && model.has(kFitsTargets));
  }

  /// Loads each verb once, and composes its clauses in batches.
  ComposedRows compose_rows(std::span<const PhraseTree> phrases) const;

  /// The same, with a vector for each phrase.
  std::vector<ComposedPhrase> compose_trees(std::span<const PhraseTree> phrases) const;
  std::vector<ComposedPhrase> compose(std::span<const Phrase> phrases) const;

  /// Of phrases 0 and 1, 2 and 3, and so on, in bounded memory.
  PairSimilarities compare(std::span<const Phrase> phrases) const;
};

}  // namespace syntagma
