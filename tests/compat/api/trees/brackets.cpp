#include "syntagma/trees/brackets.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_trees_brackets() {
  is<Tree>(parse_brackets(arg<std::string_view>()));
  is<Tree>(parse_brackets(arg<std::string_view>(), arg<const TreeSettings&>(),
                          arg<const Location&>(), arg<std::span<const std::string>>()));
  is<Tree>(lexicalize(arg<std::span<const Bracket>>(), arg<const TreeSettings&>(),
                      arg<const Location&>()));
  is<Tree>(lexicalize(arg<std::span<const Bracket>>(), arg<const TreeSettings&>(),
                      arg<const Location&>(), arg<std::span<const std::string>>()));
  check_tree_size(arg<const Tree&>(), arg<const Location&>());
}

}  // namespace api
