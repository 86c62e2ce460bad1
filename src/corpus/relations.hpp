// The dependency relations that triples are made from, by their names in each scheme.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace syntagma {

enum class TripleRelation : std::uint8_t {
  other,
  subject,
  passive_subject,
  clausal_subject,
  object,
  indirect_object,
  particle,
  oblique,  // which may be an agent
  agent,    // the noun itself, or in ClearNLP the word "by" above it
  preposition_object,
  passive_auxiliary,
  marker,  // "to", "that", or an auxiliary
  conjunct,
  relative_clause,
  noun_clause,
  adverbial_clause,
  open_complement,
  closed_complement
};

inline constexpr auto kTripleRelations = [] {
  using enum TripleRelation;
  return std::to_array<std::pair<std::string_view, TripleRelation>>(
      {{"nsubj", subject},
       {"nsubj:pass", passive_subject},
       {"nsubjpass", passive_subject},
       {"csubj", clausal_subject},
       {"csubj:pass", clausal_subject},
       {"csubjpass", clausal_subject},
       {"obj", object},
       {"dobj", object},
       {"obl:agent", agent},
       {"nmod:agent", agent},
       {"agent", agent},
       {"pobj", preposition_object},
       {"aux:pass", passive_auxiliary},
       {"auxpass", passive_auxiliary},
       {"mark", marker},
       {"aux", marker},
       {"conj", conjunct},
       {"acl:relcl", relative_clause},
       {"relcl", relative_clause},
       {"rcmod", relative_clause},
       {"acl", noun_clause},
       {"partmod", noun_clause},
       {"vmod", noun_clause},
       {"advcl", adverbial_clause},
       {"xcomp", open_complement},
       {"ccomp", closed_complement},
       {"iobj", indirect_object},
       {"dative", indirect_object},
       {"obl:arg", indirect_object},
       {"obl", oblique},
       {"nmod", oblique},
       {"compound:prt", particle},
       {"prt", particle}});
}();

/// A perfect hash of those names, from the first letter, the last letter and the length.
constexpr std::size_t relation_slot(std::string_view name) {
  const auto letter = [](char c) { return static_cast<std::size_t>(c & 31); };
  return (letter(name.front()) * 32 + letter(name.back())) * 8 + name.size() % 8;
}

/// By slot, the place in kTripleRelations from 1; 0 if no name has the slot.
inline constexpr auto kRelationEntries = [] {
  std::array<std::uint8_t, 8192> entries{};
  for (std::uint8_t i = 0; const auto& named : kTripleRelations) {
    if (std::exchange(entries[relation_slot(named.first)], ++i) != 0)
      throw std::logic_error("shared slot");
  }
  return entries;
}();

/// From a name's first and third letters and its length, which a subtype alone changes.
constexpr std::size_t relation_outline(std::string_view name, std::size_t length) {
  const auto letter = [](char c) { return static_cast<std::size_t>(c & 31); };
  return (letter(name[0]) * 32 + letter(name[name.size() > 2 ? 2 : 0])) * 16 +
         (length < 15 ? length : 15);
}

inline constexpr auto kRelationOutlines = [] {
  std::array<bool, 16384> possible{};
  for (const auto& named : kTripleRelations) {
    const std::size_t own = named.first.size();
    for (std::size_t length = own; length < 16; ++length) {
      possible[relation_outline(named.first, length)] |= length != own + 1;
    }
  }
  return possible;
}();

/// A quick test that most other relations fail.
inline bool may_be_triple_relation(std::string_view name) {
  return !name.empty() && kRelationOutlines[relation_outline(name, name.size())];
}

/// As a == b for names of 2 to 12 bytes, but without a call or a loop of varying length.
inline bool same_relation(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  unsigned differences = 0;
  for (std::size_t i = 0; i < 12; i += 2) {
    std::uint16_t x = 0, y = 0;
    std::memcpy(&x, a.data() + std::min(i, a.size() - 2), sizeof x);
    std::memcpy(&y, b.data() + std::min(i, a.size() - 2), sizeof y);
    differences |= x ^ y;
  }
  return differences == 0;
}
static_assert(std::ranges::all_of(kTripleRelations, [](const auto& named) {
  return named.first.size() >= 2 && named.first.size() <= 12;
}));

/// A subtype that is not listed, such as obj:lvc, counts as its relation.
inline TripleRelation triple_relation(std::string_view name) {
  while (!name.empty()) {
    const std::size_t entry = kRelationEntries[relation_slot(name)];
    if (entry > 0 && same_relation(kTripleRelations[entry - 1].first, name))
      return kTripleRelations[entry - 1].second;
    const std::size_t colon = name.rfind(':');
    // "The problem is that dogs bite" has an outer subject, which does not bite; and in a French
    // causative, obj:agent is the one who acts.
    if (colon == name.npos || name.ends_with(":outer") || name == "obj:agent") break;
    name = name.substr(0, colon);
  }
  return TripleRelation::other;
}

}  // namespace syntagma
