#include "syntagma/lexical/text_similarity.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "syntagma/core/linalg.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/syntax/edit_distance.hpp"
#include "syntax/own_vectors.hpp"

namespace syntagma {
namespace {

/// A distinct word of a text. Punctuation is left out.
struct Term {
  std::string_view key, lemma;
  char tag = '\0';  ///< the key's, or '#' for a number
  bool is_name = false;
  double idf = 1;
  std::span<const float> vector;
};

struct TextWords {
  const Tree& tree;
  std::vector<Term> terms;
  std::vector<Term> occurrences;         ///< with repeats, whose own vectors differ
  std::vector<std::string_view> lemmas;  ///< in the order of the text

  TextWords(const Tree& text, const Lexicon& lexicon) : tree(text) {
    std::set<std::string_view> seen;
    const Matrix* const own = lexicon.vectors ? own_vectors(tree, *lexicon.vectors) : nullptr;
    for (Tree::Node n = 0; n < tree.size(); ++n) {
      if (!tree.is_word(n)) continue;
      const TreeWord& word = tree.words()[tree.head(n)];
      const auto [lemma, tag] = split_key(word.key);
      const bool letters = has_letter(lemma);
      if (!letters && lemma.find_first_of("0123456789") == std::string_view::npos) continue;
      const bool numeric = !letters || tree.is_number(tree.head(n));
      if (lemma == "-lrb-" || lemma == "-rrb-") continue;
      lemmas.push_back(lemma);
      occurrences.push_back({word.key, lemma, numeric ? '#' : tag,
                             is_content_tag(tag) && lower_case(word.form) != word.form,
                             lexicon.rarity ? lexicon.rarity->idf(word.key) : 1,
                             own != nullptr    ? own->row(tree.head(n))
                             : lexicon.vectors ? vector_of_word(*lexicon.vectors, word.key)
                                               : std::span<const float>{}});
      if (seen.insert(word.key).second) terms.push_back(occurrences.back());
    }
  }

  bool has(std::string_view lemma) const {
    return std::ranges::find(lemmas, lemma) != lemmas.end();
  }
};

/// Numbers count, and so does a word of a failed parse, which has no tag.
bool is_content_term(const Term& term) {
  return term.tag == '\0' || term.tag == '#' || is_content_tag(term.tag);
}

double ratio_or_zero(double part, double whole) { return whole > 0 ? part / whole : 0; }
double harmonic_mean(double x, double y) { return ratio_or_zero(2 * x * y, x + y); }

template <class Item>
double share_within(const std::set<Item>& part, const std::set<Item>& whole) {
  const auto found = std::ranges::count_if(part, [&](const Item& x) { return whole.contains(x); });
  return ratio_or_zero(static_cast<double>(found), static_cast<double>(part.size()));
}

template <class Item>
double dice(const std::set<Item>& x, const std::set<Item>& y) {
  return harmonic_mean(share_within(x, y), share_within(y, x));
}

/// The idf-weighted mean, over the content words of `b`, of the best `match` in `a`.
template <class Match>
double best_matches(const TextWords& a, const TextWords& b, const Match& match) {
  double sum = 0, weight = 0;
  for (const Term& y : b.terms) {
    if (!is_content_term(y)) continue;
    double best = 0;
    for (const Term& x : a.terms) best = std::max(best, match(x, y));
    sum += y.idf * best;
    weight += y.idf;
  }
  return ratio_or_zero(sum, weight);
}

double vector_match(const Term& x, const Term& y) {
  if (x.vector.empty() || y.vector.empty() || !is_content_term(x) || !is_content_term(y)) return 0;
  return cosine(x.vector, y.vector);
}

double token_similarity(const TextWords& a, const TextWords& b, const Lexicon&) {
  const auto content = [](const TextWords& text) {
    std::set<std::string_view> lemmas;
    for (const Term& term : text.terms) {
      if (is_content_term(term)) lemmas.insert(term.lemma);
    }
    return lemmas;
  };
  return dice(content(a), content(b));
}

/// Corley and Mihalcea (2005), equation 1.
double weighted_token_similarity(const TextWords& a, const TextWords& b, const Lexicon& lexicon) {
  return best_matches(a, b, [&](const Term& x, const Term& y) {
    if (x.tag != y.tag) return 0.0;
    if (x.lemma == y.lemma) return 1.0;
    return lexicon.match_by_wordnet ? lexicon.wordnet->similarity(x.key, y.key)
                                    : vector_match(x, y);
  });
}

double lemma_coverage(const TextWords& a, const TextWords& b, const Lexicon&) {
  return best_matches(a, b,
                      [](const Term& x, const Term& y) { return x.lemma == y.lemma ? 1.0 : 0.0; });
}

double implied_coverage(const TextWords& a, const TextWords& b, const Lexicon& lexicon) {
  return best_matches(a, b, [&](const Term& x, const Term& y) {
    return x.lemma == y.lemma || lexicon.wordnet->implies(x.key, y.key) ? 1.0 : 0.0;
  });
}

double soft_coverage(const TextWords& a, const TextWords& b, const Lexicon&) {
  return best_matches(a, b, [](const Term& x, const Term& y) {
    return x.lemma == y.lemma ? 1.0 : vector_match(x, y);
  });
}

double centroid_cosine(const TextWords& a, const TextWords& b, const Lexicon& lexicon) {
  const auto centroid = [&](const TextWords& text) {
    std::vector<float> sum(lexicon.vectors->dimensions());
    for (const Term& term : text.terms) {
      if (is_content_term(term)) add_at_length(sum, term.idf, term.vector);
    }
    return sum;
  };
  return cosine(centroid(a), centroid(b));
}

double text_cosine(const TextWords& a, const TextWords& b, const Lexicon& lexicon) {
  return dot(vector_of_text(a.tree, *lexicon.vectors), vector_of_text(b.tree, *lexicon.vectors));
}

/// For each content word of `b`, its best cosine with any word of `a`; at least 0.
std::vector<double> best_cosines(const TextWords& a, const TextWords& b) {
  std::vector<double> cosines;
  for (const Term& y : b.occurrences) {
    if (!is_content_term(y)) continue;
    double& best = cosines.emplace_back(0);
    for (const Term& x : a.occurrences) {
      const bool known = !x.vector.empty() && !y.vector.empty();
      best = std::max(best, known ? cosine(x.vector, y.vector) : x.key == y.key ? 1 : 0);
    }
  }
  return cosines;
}

double mean_match(const TextWords& a, const TextWords& b, const Lexicon&) {
  const auto cosines = best_cosines(a, b);
  return ratio_or_zero(std::accumulate(cosines.begin(), cosines.end(), 0.0),
                       static_cast<double>(cosines.size()));
}

double least_match(const TextWords& a, const TextWords& b, const Lexicon&) {
  const auto cosines = best_cosines(a, b);
  return cosines.empty() ? 0 : std::ranges::min(cosines);
}

using LemmaPairs = std::set<std::pair<std::string_view, std::string_view>>;

double bigram_coverage(const TextWords& a, const TextWords& b, const Lexicon&) {
  const auto bigrams = [](const TextWords& text) {
    LemmaPairs pairs;
    for (std::size_t i = 1; i < text.lemmas.size(); ++i)
      pairs.emplace(text.lemmas[i - 1], text.lemmas[i]);
    return pairs;
  };
  return share_within(bigrams(b), bigrams(a));
}

/// Each content word with the nearest content word that governs it, in either order.
LemmaPairs content_links(const Tree& tree) {
  LemmaPairs links;
  std::vector<std::string_view> governor(tree.size());
  for (Tree::Node n = tree.size(); n-- > 0;) {
    const auto [lemma, tag] = split_key(tree.head_key(n));
    const bool content = is_content_tag(tag);
    if (content && !governor[n].empty() && governor[n] != lemma) {
      links.insert(std::minmax(governor[n], lemma));
    }
    for (const auto child : tree.children(n)) governor[child] = content ? lemma : governor[n];
  }
  return links;
}

double link_coverage(const TextWords& a, const TextWords& b, const Lexicon&) {
  return share_within(content_links(b.tree), content_links(a.tree));
}

double trigram_overlap(const TextWords& a, const TextWords& b, const Lexicon&) {
  const auto trigrams = [](const TextWords& text) {
    std::set<std::string> found;
    for (const Term& term : text.terms) {
      if (!is_content_term(term)) continue;
      const std::string padded = " " + std::string(term.lemma) + " ";
      for (std::size_t i = 0; i + 3 <= padded.size(); ++i) found.insert(padded.substr(i, 3));
    }
    return found;
  };
  return dice(trigrams(a), trigrams(b));
}

/// 0 if `b` has a word that `matters` and that `a` lacks; otherwise 1.
template <class Test>
double none_missing(const TextWords& a, const TextWords& b, const Test& matters) {
  const auto missing = [&](const Term& y) { return !a.has(y.lemma) && matters(y); };
  return std::ranges::any_of(b.terms, missing) ? 0 : 1;
}

double names_agree(const TextWords& a, const TextWords& b, const Lexicon&) {
  return none_missing(a, b, [](const Term& y) { return y.is_name; });
}

double numbers_agree(const TextWords& a, const TextWords& b, const Lexicon&) {
  return none_missing(a, b, [](const Term& y) { return y.tag == '#'; });
}

double no_antonyms(const TextWords& a, const TextWords& b, const Lexicon& lexicon) {
  return none_missing(a, b, [&](const Term& y) {
    return std::ranges::any_of(
        a.terms, [&](const Term& x) { return lexicon.wordnet->are_antonyms(x.key, y.key); });
  });
}

double negations_agree(const TextWords& a, const TextWords& b, const Lexicon&) {
  const auto negated = [](const TextWords& text) {
    constexpr std::array kNegations{"not",     "n't",  "no",      "never", "nobody",
                                    "nothing", "none", "neither", "nor"};
    return std::ranges::any_of(kNegations, [&](const char* word) { return text.has(word); });
  };
  return negated(a) == negated(b) ? 1 : 0;
}

double length_ratio(const TextWords& a, const TextWords& b, const Lexicon&) {
  const auto x = static_cast<double>(a.lemmas.size()), y = static_cast<double>(b.lemmas.size());
  return ratio_or_zero(std::min(x, y), std::max(x, y));
}

double edit_similarity(const TextWords& a, const TextWords& b, const Lexicon&) {
  const double most = a.tree.size() + b.tree.size();
  return ratio_or_zero(most - edit_distance(a.tree, b.tree), most);
}

struct TextSimilarity {
  std::string_view name;
  double (*measure)(const TextWords& a, const TextWords& b, const Lexicon&);
  unsigned reads = 0;
  bool directed = false;  ///< then NAME-reverse swaps the texts and NAME-mutual joins both ways
};

constexpr std::array kTextSimilarities{
    TextSimilarity{"ts", token_similarity},
    TextSimilarity{"tws", weighted_token_similarity, kNeedsRarity | kNeedsMatch, true},
    TextSimilarity{"lemmas", lemma_coverage, kNeedsRarity, true},
    TextSimilarity{"implied", implied_coverage, kNeedsRarity | kNeedsWordNet, true},
    TextSimilarity{"soft", soft_coverage, kNeedsRarity | kNeedsVectors, true},
    TextSimilarity{"bigrams", bigram_coverage, 0, true},
    TextSimilarity{"links", link_coverage, 0, true},
    TextSimilarity{"names", names_agree, 0, true},
    TextSimilarity{"numbers", numbers_agree, 0, true},
    TextSimilarity{"centroid", centroid_cosine, kNeedsRarity | kNeedsVectors},
    TextSimilarity{"characters", trigram_overlap},
    TextSimilarity{"antonyms", no_antonyms, kNeedsWordNet},
    TextSimilarity{"negation", negations_agree, kNeedsEnglish},
    TextSimilarity{"length", length_ratio},
    TextSimilarity{"text-cosine", text_cosine, kNeedsVectors},
    TextSimilarity{"match-mean", mean_match, kNeedsVectors, true},
    TextSimilarity{"match-min", least_match, kNeedsVectors, true},
    TextSimilarity{"edit", edit_similarity},
};

const TextSimilarity& find_text_similarity(std::string_view name) {
  if (name.ends_with("-reverse") || name.ends_with("-mutual"))
    name = name.substr(0, name.rfind('-'));
  const auto found = std::ranges::find(kTextSimilarities, name, &TextSimilarity::name);
  if (found == kTextSimilarities.end()) throw std::logic_error("unknown text similarity");
  return *found;
}

}  // namespace

double WordRarity::idf(std::string_view key) const {
  auto word = words.find(key);
  if (!word) word = words.find(split_key(key).lemma);  // a corpus of plain text has no tags
  return std::log((documents + 1) / ((word ? frequencies[*word] : 0) + 0.5));
}

WordRarity WordRarity::of(Trees texts) {
  WordRarity rarity{.documents = static_cast<double>(texts.size())};
  for (const Tree& text : texts) {
    std::set<std::uint32_t> present;
    for (const TreeWord& word : text.words()) present.insert(rarity.words.intern(word.key));
    rarity.frequencies.resize(rarity.words.size());
    for (const auto word : present) ++rarity.frequencies[word];
  }
  return rarity;
}

std::vector<std::string> text_similarity_names() {
  std::vector<std::string> names;
  for (const auto& similarity : kTextSimilarities) {
    const std::string name(similarity.name);
    names.push_back(name);
    if (similarity.directed) names.insert(names.end(), {name + "-reverse", name + "-mutual"});
  }
  return names;
}

unsigned text_similarity_reads(std::string_view name) { return find_text_similarity(name).reads; }

std::vector<double> text_similarities(std::span<const std::string> names, const Tree& a,
                                      const Tree& b, const Lexicon& lexicon) {
  const TextWords x(a, lexicon), y(b, lexicon);
  std::vector<double> values;
  for (const std::string& name : names) {
    const auto measure = find_text_similarity(name).measure;
    const double value =
        name.ends_with("-reverse") ? measure(y, x, lexicon) : measure(x, y, lexicon);
    values.push_back(name.ends_with("-mutual") ? harmonic_mean(value, measure(y, x, lexicon))
                                               : value);
  }
  return values;
}

}  // namespace syntagma
