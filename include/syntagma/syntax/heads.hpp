// Heads of Penn Treebank constituents.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace syntagma {

/// Which child is the head, by the rules in appendix A of Collins's thesis (1999). Labels have no
/// function tags. Where no rule applies, it is the first child that is not punctuation.
std::size_t collins_head(std::string_view parent, std::span<const std::string_view> children);

/// The same, but a preposition, a complementizer, an auxiliary or a copula yields to its
/// complement, and a possessive's mark to its noun. `auxiliaries` says which children are "be",
/// "have" or "do" without being a full verb.
std::size_t semantic_head(std::string_view parent, std::span<const std::string_view> children,
                          const std::vector<bool>& auxiliaries);

/// Whether the rules know a phrase's label.
bool has_head_rule(std::string_view label);

}  // namespace syntagma
