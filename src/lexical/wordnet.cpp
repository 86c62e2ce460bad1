#include "syntagma/lexical/wordnet.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "syntagma/core/error.hpp"
#include "syntagma/formats/line_reader.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

constexpr std::array kWordNetFiles{"data.noun", "data.verb", "data.adj", "data.adv"};
constexpr std::string_view kWordNetClasses = "nvjr";

/// The fields of a line of a data file, as wndb(5) describes them.
struct SynsetFields {
  std::string_view rest;
  Location where;

  [[noreturn]] void refuse() const {
    throw InputError(where, "this is not a WordNet synset", "install WordNet 3 again");
  }
  std::string_view next() {
    const auto end = rest.find(' ');
    if (end == std::string_view::npos) refuse();
    const auto field = rest.substr(0, end);
    rest.remove_prefix(end + 1);
    return field;
  }
  unsigned count(int base) {
    const auto field = next();
    const char* end = field.data() + field.size();
    unsigned value = 0;
    const auto parsed = std::from_chars(field.data(), end, value, base);
    if (parsed.ec != std::errc() || parsed.ptr != end) refuse();
    return value;
  }
};

/// An offset is unique only within its file, and satellites ("s") are in the adjectives' file.
std::string synset_name(std::string_view offset, std::string_view type) {
  return std::string(offset).append(type == "s" ? "a" : type);
}

}  // namespace

std::vector<std::filesystem::path> WordNet::files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  for (const char* name : kWordNetFiles) paths.push_back(folder / name);
  return paths;
}

WordNet::WordNet(const std::filesystem::path& folder) {
  StringIndex offsets;
  const auto paths = files(folder);
  for (std::size_t i = 0; i < paths.size(); ++i) read(paths[i], kWordNetClasses[i], offsets);
  synsets_.resize(offsets.size());
  // No hierarchy is deeper than this, and WordNet 3.0 has a cycle among its verbs.
  constexpr int kMaxDepth = 20;
  for (int pass = 0; pass < kMaxDepth; ++pass) {
    for (auto& synset : synsets_) {
      for (const auto above : synset.hypernyms) {
        synset.depth = std::max(synset.depth, synsets_[above].depth + 1);
      }
    }
  }
}

void WordNet::read(const std::filesystem::path& file, char word_class, StringIndex& offsets) {
  LineReader lines(file);
  for (std::string_view line; lines.next(line);) {
    if (line.empty() || line.front() == ' ') continue;  // the licence
    SynsetFields fields{line, lines.location()};
    const auto offset = fields.next();
    fields.next();
    const auto id = offsets.intern(synset_name(offset, fields.next()));
    Synset synset;
    for (auto words = fields.count(16); words > 0; --words) {
      const auto lemma = fields.next();
      fields.next();
      const auto word =
          words_.intern(lower_case(lemma.substr(0, lemma.find('('))) + "::" + word_class);
      senses_.resize(words_.size());
      senses_[word].push_back(id);
      synset.words.push_back(word);
    }
    for (auto pointers = fields.count(10); pointers > 0; --pointers) {
      const auto symbol = fields.next(), target = fields.next();
      const auto other = offsets.intern(synset_name(target, fields.next()));
      const unsigned words = fields.count(16);
      if (symbol == "@" || symbol == "@i") synset.hypernyms.push_back(other);
      if (symbol == "+" || symbol == "\\" || symbol == "&") synset.derivatives.push_back(other);
      if (symbol == "!") synset.antonyms.push_back({words >> 8, other, words & 0xff});
    }
    synsets_.resize(offsets.size());
    synsets_[id] = std::move(synset);
  }
}

const WordNet::Ids& WordNet::senses(std::string_view word) const {
  static const Ids none;
  const auto id = words_.find(word);
  return id ? senses_[*id] : none;
}

std::vector<WordNet::Ancestor> WordNet::ancestors(std::string_view word) const {
  std::vector<Ancestor> found;
  for (const auto sense : senses(word)) found.push_back({sense, 0});
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const auto above : synsets_[found[i].synset].hypernyms) {
      if (std::ranges::find(found, above, &Ancestor::synset) == found.end()) {
        found.push_back({above, found[i].steps + 1});
      }
    }
  }
  return found;
}

bool WordNet::has_derivative(std::string_view a, std::string_view b) const {
  const Ids& targets = senses(b);
  return std::ranges::any_of(senses(a), [&](std::uint32_t sense) {
    const Ids& links = synsets_[sense].derivatives;
    return std::ranges::find_first_of(links, targets) != links.end();
  });
}

double WordNet::similarity(std::string_view a, std::string_view b) const {
  double best = 0;
  const auto above_b = ancestors(b);
  for (const auto& x : ancestors(a)) {
    const auto y = std::ranges::find(above_b, x.synset, &Ancestor::synset);
    if (y == above_b.end()) continue;
    const double shared = 2.0 * synsets_[x.synset].depth;
    best = std::max(best, shared / (shared + x.steps + y->steps));
  }
  return best;
}

bool WordNet::implies(std::string_view a, std::string_view b) const {
  const Ids& targets = senses(b);
  if (targets.empty()) return false;
  return has_derivative(a, b) || has_derivative(b, a) ||
         std::ranges::any_of(ancestors(a), [&](const Ancestor& x) {
           return x.steps <= 2 && std::ranges::find(targets, x.synset) != targets.end();
         });
}

bool WordNet::are_antonyms(std::string_view a, std::string_view b) const {
  const auto is_word = [&](std::string_view key, std::uint32_t synset, std::uint32_t number) {
    const Ids& words = synsets_[synset].words;
    for (std::uint32_t w = 0; w < words.size(); ++w) {
      if ((number == 0 || number == w + 1) && words_[words[w]] == key) return true;
    }
    return false;
  };
  return std::ranges::any_of(senses(a), [&](std::uint32_t sense) {
    return std::ranges::any_of(synsets_[sense].antonyms, [&](const Antonymy& link) {
      return is_word(a, sense, link.word) && is_word(b, link.other_synset, link.other_word);
    });
  });
}

}  // namespace syntagma
