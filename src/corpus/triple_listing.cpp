#include "syntagma/corpus/triple_listing.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "syntagma/corpus/encoder.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

void sort_for_listing(TripleListing& listing) {
  std::vector<WordId> order(listing.lemmas.size()), place(order.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](WordId id) { return listing.lemmas[id]; });
  for (WordId i = 0; i < order.size(); ++i) place[order[i]] = i;
  std::ranges::sort(listing.triples, {}, [&](const CountedTriple& t) {
    return std::tuple(~t.count, place[t.triple.subject], place[t.triple.verb],
                      place[t.triple.object]);
  });
}

}  // namespace

TripleListing list_triples(std::span<const std::filesystem::path> files, bool rich,
                           const TextOptions& options) {
  TripleListing listing;
  LabelSample labels;
  TripleFinder finder;
  std::size_t merge_threshold = 1 << 22;
  for (const std::filesystem::path& file : files) {
    ConlluReader reader(file, options);
    for (ConlluSentence sentence; reader.next(sentence);) {
      labels.add(sentence);
      listing.tokens += sentence.tokens.size();
      listing.sentences += sentence.tokens.empty() ? 0 : 1;
      const auto id = [&](std::uint32_t position) {
        return listing.lemmas.intern(lower_case(sentence.tokens[position].lemma));
      };
      for (const FoundTriple& t : finder.find(sentence)) {
        if (rich || t.plain)
          listing.triples.push_back({{id(t.subject), id(t.verb), id(t.object)}, 1});
      }
      if (listing.triples.size() >= merge_threshold) {
        sum_triples(listing.triples);
        merge_threshold = std::max(merge_threshold, 2 * listing.triples.size());
      }
    }
  }
  if (listing.triples.empty()) {
    throw InputError({files.size() == 1 ? files[0].native() : ""},
                     "there is no triple (" + labels.describe() + ")", kNoTriplesRemedy);
  }
  sum_triples(listing.triples);
  sort_for_listing(listing);
  return listing;
}

}  // namespace syntagma
