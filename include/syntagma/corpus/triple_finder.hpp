// Finds who does what to whom in a dependency parse, labelled by Universal Dependencies or by the
// Stanford and ClearNLP scheme.
#pragma once

#include <span>
#include <vector>

#include "syntagma/formats/conllu.hpp"

namespace syntagma {

/// Positions in a sentence, from 0. A plain triple is a verb with its own noun subject and noun
/// direct object. The others come from passives with an agent, relative and participial clauses,
/// subjects shared through coordination or control, and conjoined nouns.
struct FoundTriple {
  std::uint32_t subject, verb, object;
  bool plain;
  bool loose_particle = false;  ///< the verb has a particle that its lemma lacks
};

/// The most subjects, and the most objects, that one verb may have.
constexpr std::size_t kMaxFillers = 100;

enum class TripleRelation : std::uint8_t;

class TripleFinder {
 public:
  /// In the order of their verbs; valid until the next call.
  std::span<const FoundTriple> find(const ConlluSentence& sentence);
  /// Those of them that are plain, in a fraction of the time.
  std::span<const FoundTriple> find_plain(const ConlluSentence& sentence);

 private:
  using Relation = TripleRelation;
  using Position = std::uint32_t;
  using Fillers = std::vector<Position>;
  static constexpr Position kNone = UINT32_MAX;

  /// A word's place in the tree; `dependents` has one bit for each relation among its children.
  struct Node {
    Position head = kNone, first_child = kNone, next_sibling = kNone;
    Relation relation{};
    std::uint32_t dependents = 0;
  };

  template <class Test>
  std::span<const Position> words_where(const Test& test);
  void link();
  void classify();
  bool has(Position word, Relation relation) const;
  bool is_passive(Position verb) const;
  bool is_passive_participle(Position verb) const;
  bool has_loose_particle(Position verb) const;
  void add_agents(Position verb, Fillers& fillers) const;
  bool has_object_gap(Position verb) const;
  Position antecedent(Position verb) const;
  void add_nouns(Position word, Fillers& fillers) const;
  void add_dependents(Position word, Relation relation, Fillers& fillers) const;
  void add_surface_subjects(Position verb, Fillers& fillers) const;
  void find_for(Position verb);

  std::span<const ConlluToken> tokens_;
  std::vector<Node> nodes_;
  std::vector<Position> listed_;
  Fillers subjects_, objects_;
  std::vector<FoundTriple> found_;
};

}  // namespace syntagma
