#include "syntagma/syntax/morphology.hpp"

#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "syntagma/core/error.hpp"
#include "syntagma/core/string_index.hpp"
#include "syntagma/formats/line_reader.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

struct Detachment {
  std::string_view suffix, ending;
};

// WordNet's rules, in its order, so that "hoped" is "hope" before it is "hop".
constexpr Detachment kNounEndings[] = {{"s", ""},      {"ses", "s"},   {"xes", "x"},
                                       {"zes", "z"},   {"ches", "ch"}, {"shes", "sh"},
                                       {"men", "man"}, {"ies", "y"}};
constexpr Detachment kVerbEndings[] = {{"s", ""},   {"ies", "y"}, {"es", "e"},  {"es", ""},
                                       {"ed", "e"}, {"ed", ""},   {"ing", "e"}, {"ing", ""}};
constexpr Detachment kDegreeEndings[] = {{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}};

/// One part of speech.
class Lexicon {
 public:
  Lexicon(const std::string& name, std::span<const Detachment> endings) : endings_(endings) {
    const std::filesystem::path folder = wordnet_folder();
    if (folder.empty()) return;
    std::string_view line;
    for (LineReader index(folder / ("index." + name)); index.next(line);) {
      lemmas_.intern(line.substr(0, line.find(' ')));
    }
    for (LineReader exceptions(folder / (name + ".exc")); exceptions.next(line);) {
      const std::size_t space = line.find(' ');
      if (irregular_.intern(line.substr(0, space)) < bases_.size()) continue;
      line.remove_prefix(space + 1);
      bases_.emplace_back(line.substr(0, line.find(' ')));
    }
  }

  bool has(std::string_view lemma) const { return lemmas_.find(lemma).has_value(); }

  std::string lemma(std::string word) const {
    if (lemmas_.size() == 0) {
      warn({},
           "WordNet was not found, so trees without lemmas use their lower-cased words; install "
           "wordnet-base or set WNSEARCHDIR");
    }
    if (const auto found = irregular_.find(word)) return bases_[*found];
    for (const auto& [suffix, ending] : endings_) {
      if (!word.ends_with(suffix) || word.size() <= suffix.size()) continue;
      std::string base = word.substr(0, word.size() - suffix.size()).append(ending);
      if (lemmas_.find(base)) return base;
    }
    return word;
  }

 private:
  std::span<const Detachment> endings_;
  StringIndex lemmas_, irregular_;
  std::vector<std::string> bases_;
};

/// Each is read when it is first needed.
const Lexicon& lexicon_of(char tag) {
  if (tag == 'n') {
    static const Lexicon nouns("noun", kNounEndings);
    return nouns;
  }
  if (tag == 'v') {
    static const Lexicon verbs("verb", kVerbEndings);
    return verbs;
  }
  if (tag == 'j') {
    static const Lexicon adjectives("adj", kDegreeEndings);
    return adjectives;
  }
  static const Lexicon adverbs("adv", kDegreeEndings);
  return adverbs;
}

/// What WordNet does not list.
std::optional<std::string_view> contraction_lemma(std::string_view word, std::string_view tag) {
  if (word == "n't" || word == "n’t") return "not";
  if (!tag.starts_with("VB")) return std::nullopt;
  for (const std::string_view apostrophe : {"'", "’"}) {
    if (!word.starts_with(apostrophe)) continue;
    word.remove_prefix(apostrophe.size());
    return word == "ve" || word == "d" ? "have" : "be";
  }
  if (word == "does") return "do";
  return std::nullopt;
}

}  // namespace

std::filesystem::path wordnet_folder() {
  std::vector<std::filesystem::path> folders;
  if (const char* folder = std::getenv("WNSEARCHDIR")) folders.emplace_back(folder);
  if (const char* home = std::getenv("WNHOME"))
    folders.push_back(std::filesystem::path(home) / "dict");
  folders.emplace_back("/usr/share/wordnet");
  folders.emplace_back("/usr/local/WordNet-3.0/dict");
  for (const auto& folder : folders) {
    std::error_code ignored;
    if (std::filesystem::exists(folder / "index.noun", ignored)) return folder;
  }
  return {};
}

std::vector<std::filesystem::path> lemma_files() {
  const std::filesystem::path folder = wordnet_folder();
  if (folder.empty()) return {};
  std::vector<std::filesystem::path> files;
  for (const std::string name : {"noun", "verb", "adj", "adv"})
    files.insert(files.end(), {folder / ("index." + name), folder / (name + ".exc")});
  // Each is read only when a word needs it.
  std::erase_if(files, [](const auto& file) { return !std::filesystem::exists(file); });
  return files;
}

std::string english_lemma(std::string_view form, std::string_view tag) {
  std::string word = lower_case(form);
  if (const auto lemma = contraction_lemma(word, tag)) return std::string(*lemma);
  if (tag == "NNS") return lexicon_of('n').lemma(std::move(word));
  if (tag == "VBP") return word == "am" || word == "are" ? "be" : word;
  if (tag.starts_with("VB") && tag != "VB") return lexicon_of('v').lemma(std::move(word));
  if (tag == "JJR" || tag == "JJS") return lexicon_of('j').lemma(std::move(word));
  if (tag == "RBR" || tag == "RBS") return lexicon_of('r').lemma(std::move(word));
  return word;
}

bool is_english_lemma(std::string_view lemma, char tag) { return lexicon_of(tag).has(lemma); }

}  // namespace syntagma
