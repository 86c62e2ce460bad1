#include "syntagma/trees/dependencies.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_trees_dependencies() {
  is<Tree>(project_dependencies(arg<const ConlluSentence&>()));
  is<Tree>(project_dependencies(arg<const ConlluSentence&>(), arg<const TreeSettings&>()));
}

}  // namespace api
