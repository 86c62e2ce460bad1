#include "corpus/pair_finder.hpp"

#include "corpus/relations.hpp"
#include "syntagma/corpus/word.hpp"

namespace syntagma {

std::vector<FoundTriple> find_pairs(const ConlluSentence& sentence) {
  using enum TripleRelation;
  std::vector<FoundTriple> found;
  if (!sentence.has_heads) return found;
  const std::vector<ConlluToken>& tokens = sentence.tokens;
  std::vector<TripleRelation> relations(tokens.size(), other);
  std::vector<bool> transitive(tokens.size());
  for (std::size_t word = 0; word < tokens.size(); ++word) {
    if (tokens[word].head == 0 || !may_be_triple_relation(tokens[word].deprel)) continue;
    const TripleRelation own = relations[word] = triple_relation(tokens[word].deprel);
    if (own == relative_clause) transitive[word] = true;  // its object may be the gap
    if (own == object || own == open_complement || own == closed_complement ||
        own == passive_auxiliary)
      transitive[tokens[word].head - 1] = true;
  }
  for (std::uint32_t word = 0; word < tokens.size(); ++word) {
    if (tokens[word].head == 0) continue;
    const std::uint32_t head = tokens[word].head - 1;
    const char tag = coarse_tag(tokens[word].upos), head_tag = coarse_tag(tokens[head].upos);
    if (tag == 'j' && head_tag == 'n' && tokens[word].deprel.starts_with("amod"))
      found.push_back({head, word, head, true});
    if (tag == 'n' && head_tag == 'v' && relations[word] == subject && !transitive[head])
      found.push_back({word, head, word, false});
  }
  return found;
}

}  // namespace syntagma
