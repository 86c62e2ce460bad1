#include "syntagma/trees/tree_file.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_trees_tree_file() {
  static_assert(std::is_same_v<TreeSink, std::function<void(Tree, std::string_view)>>);
  read_tree_file(arg<const std::filesystem::path&>(), arg<const TreeSettings&>(),
                 arg<const TreeSink&>());
  read_trees(arg<LineReader>(), arg<const TreeSettings&>(), arg<const TreeSink&>());
  is<std::vector<Tree>>(read_tree_file(arg<const std::filesystem::path&>()));
  is<std::vector<Tree>>(
      read_tree_file(arg<const std::filesystem::path&>(), arg<const TreeSettings&>()));
  is<std::vector<std::string>>(
      read_tree_labels(arg<const std::filesystem::path&>(), arg<std::size_t>()));
}

}  // namespace api
