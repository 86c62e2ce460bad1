#include "syntagma/vectors/pv_text.hpp"

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {

PvLexicon choose_pv_words(const Vocabulary& vocabulary, std::uint64_t min_count) {
  PvLexicon lexicon;
  for (WordId id = 0; id < vocabulary.size(); ++id) {
    if (vocabulary.counts[id] < min_count) continue;
    const std::string_view lemma = split_key(vocabulary.words[id]).lemma;
    if (!has_letter(lemma) && lemma.find_first_of("0123456789") == std::string_view::npos) continue;
    lexicon.rows.resize(id, PvText::kNoRow);
    lexicon.rows.push_back(static_cast<std::uint32_t>(lexicon.ids.size()));
    lexicon.ids.push_back(id);
    lexicon.counts.push_back(vocabulary.counts[id]);
  }
  return lexicon;
}

PvText make_pv_text(const Sentences& sentences, std::span<const ParagraphUse> uses,
                    const PvLexicon& lexicon, std::uint64_t begin, std::uint64_t end) {
  const auto first = std::ranges::lower_bound(sentences.starts, begin);
  const auto last = std::ranges::lower_bound(sentences.starts, end);
  PvText text;
  for (std::size_t token = *first; token < *last; ++token) {
    text.words.push_back(lexicon.row_of(sentences.tokens[token]));
  }
  for (auto start = first; start != last; ++start) text.ends.push_back(start[1] - *first);
  for (const ParagraphUse& use : uses) {
    if (use.omitted < *first || use.omitted >= *last) continue;
    text.uses.push_back({use.omitted - *first, use.paragraph});
  }
  std::ranges::stable_sort(text.uses, {}, &ParagraphUse::omitted);
  return text;
}

std::vector<Neighbour> neighbours_at(std::span<const WordId> sentence, std::size_t position,
                                     const PvLexicon& lexicon, std::size_t window) {
  std::vector<Neighbour> neighbours;
  const auto walk = [&](auto word, auto end) {
    for (std::uint32_t distance = 1; word != end && distance <= window; ++word) {
      const std::uint32_t row = lexicon.row_of(*word);
      if (row != PvText::kNoRow) neighbours.push_back({row, distance++});
    }
  };
  const auto before = sentence.first(position), after = sentence.subspan(position + 1);
  walk(before.rbegin(), before.rend());
  walk(after.begin(), after.end());
  return neighbours;
}

}  // namespace syntagma
