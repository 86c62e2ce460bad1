#pragma once

#include "syntagma/cli/command.hpp"
#include "syntagma/external/parser.hpp"
#include "syntagma/process/process.hpp"

namespace syntagma {

/// The flags that choose a parser.
struct ParserOptions {
  std::string name, model, command;

  void declare(Arguments& arguments, const std::string& model_flag = "--model") {
    arguments.optional("--parser", &name, "An installed parser: corenlp or spacy");
    arguments.optional(model_flag, &model, "A spaCy model, or a file of CoreNLP properties");
    arguments.optional("--command", &command, "Your own parser and its arguments, split at spaces");
  }
  bool given() const { return !name.empty() || !command.empty(); }
  /// The one that is given; see installed_parser().
  Parser parser(bool dependencies) const {
    if (!command.empty()) return {.command = command_words(command)};
    return installed_parser(name, model, dependencies);
  }
};

}  // namespace syntagma
