#pragma once

#include "syntagma/cli/command.hpp"

namespace syntagma {

/// The flags that choose a parser.
struct ParserOptions {
  std::string name, model, command;

  void declare(Arguments& arguments) {
    arguments.optional("--parser", &name, "An installed parser: corenlp or spacy");
    arguments.optional("--model", &model, "A spaCy model, or a file of CoreNLP properties");
    arguments.optional("--command", &command, "Your own parser and its arguments, split at spaces");
  }
};

}  // namespace syntagma
