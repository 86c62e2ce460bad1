// The flags that rename a parse's labels and join its particles.
#pragma once

#include "cli/key_flags.hpp"
#include "syntagma/stages/corpus/corpus.hpp"

namespace syntagma {

class SchemeOptions {
 public:
  void declare(Arguments& arguments) {
    arguments.optional("--tag-map", &tag_map_, "Renames another scheme's tags: NE=PROPN,VV*=VERB");
    arguments.optional("--relation-map", &relation_map_, "The same for relations: sb=nsubj,oa=obj");
    keys_.declare(arguments, "--particles", kCorpusParticles);
  }

  /// Throws InputError for a bad value.
  ConllScheme scheme() const {
    ConllScheme scheme = label_scheme(keys_.settings());
    scheme.tag_map = tag_map_;
    scheme.relation_map = relation_map_;
    return scheme;
  }

 private:
  KeyFlags keys_;
  std::string tag_map_, relation_map_;
};

}  // namespace syntagma
