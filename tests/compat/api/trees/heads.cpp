#include "syntagma/trees/heads.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_trees_heads() {
  is<std::size_t>(collins_head(arg<std::string_view>(), arg<std::span<const std::string_view>>()));
}

}  // namespace api
