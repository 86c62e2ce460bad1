// Heads of Penn Treebank constituents.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace syntagma {

/// Which child is the head, by the rules in appendix A of Collins's thesis (1999). Labels have no
/// function tags. Where no rule applies, it is the first child that is not punctuation.
std::size_t collins_head(std::string_view parent, std::span<const std::string_view> children);

}  // namespace syntagma
