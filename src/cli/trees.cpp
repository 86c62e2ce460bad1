#include <fmt/core.h>

#include "cli/file_arguments.hpp"
#include "cli/tree_options.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

class TreesCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("FILES", &files_,
                       "Penn brackets, CoNLL-U, or examples of SVM-light-TK or KeLP");
    options_.declare(arguments);
    arguments.optional("--no-heads", &no_heads_, "Plain Penn brackets, for other tools");
  }

  int run(const World& /*world*/) override {
    const TreeSettings settings = options_.settings();
    for (const auto& path : input_files(files_)) {
      read_tree_file(path, settings, [&](const Tree& tree, std::string_view) {
        fmt::print("{}\n", to_brackets(tree, !no_heads_, settings.verbatim));
      });
    }
    return 0;
  }

 private:
  std::vector<std::string> files_;
  TreeOptions options_;
  bool no_heads_ = false;
};

}  // namespace

std::unique_ptr<Command> trees_command() { return std::make_unique<TreesCommand>(); }

}  // namespace syntagma
