// How parses become lexicalized trees.
#pragma once

#include <string>

#include "syntagma/core/parameter.hpp"
#include "syntagma/formats/conll_scheme.hpp"

namespace syntagma {

/// Finds the head of a constituent whose head the input does not mark. Under `semantic`, which also
/// holds for dependencies, a preposition, an auxiliary or a copula yields to its complement.
enum class HeadRule { collins, left, right, semantic };

/// The tree of a dependency parse; docs/trees.md shows each. `phrases` is binary or flat.
enum class Projection { phrases, grct, lct, dependency };

/// Which parse of a CoNLL-U sentence is read: its "# constituency" comment or its dependencies.
/// `automatic` takes the comment if there is one and the projection is `phrases`.
enum class ParseChoice { automatic, constituency, dependency };

struct TreeSettings {
  bool raw_labels = false;  ///< keep the outer bracket, function tags, indices and empty elements
  bool flat = false;        ///< a word and all its dependents share one node
  HeadRule heads = HeadRule::collins;
  bool english = true;     ///< else Collins's rules are refused and WordNet gives no lemmas
  std::string encoding;    ///< of a file; see TextOptions
  bool documents = false;  ///< each "# newdoc" of a CoNLL-U file is one text, not each sentence
  std::string view;        ///< which tree of an example: KeLP's name for it, or its number from 1
  bool verbatim = false;   ///< every bracket is a node and every token a word, as in programs
  Projection projection = Projection::phrases;
  ParseChoice parse = ParseChoice::automatic;
  bool universal_tags = false;
  std::string columns, tag_map, relation_map;  ///< see ConllScheme
  Particles particles = Particles::apart;

  bool operator==(const TreeSettings&) const = default;
  ConllScheme scheme() const { return {columns, tag_map, relation_map, particles}; }
  /// Takes all but the columns.
  void set_labels(const ConllScheme& scheme) {
    tag_map = scheme.tag_map;
    relation_map = scheme.relation_map;
    particles = scheme.particles;
  }
  bool needs_dependencies() const {
    return parse == ParseChoice::dependency || projection != Projection::phrases;
  }
};

/// The fields that a model stores. The others describe one file.
const Parameters<TreeSettings>& tree_parameters();

}  // namespace syntagma
