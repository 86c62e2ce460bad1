// The part of PhraseReader that reads words without a parse.
#include <algorithm>
#include <cmath>

#include "syntagma/corpus/word.hpp"
#include "syntagma/syntax/morphology.hpp"
#include "syntagma/verbs/composer.hpp"
#include "syntagma/verbs/phrase_reader.hpp"
#include "verbs/word_classes.hpp"

namespace syntagma {
namespace {

/// In the order of WordClass.
constexpr std::string_view kContentTags = "nvjr";
constexpr std::string_view kInflectedTags[] = {"NNS", "VBD", "JJR", "RBR"};

/// Drops the punctuation around each word, and a possessive ending, unless the model has it so.
void strip_punctuation(Phrase& typed, const Space& words) {
  constexpr std::string_view kMarks = ".,;:!?\"'()[]";
  for (std::string& word : typed) {
    if (word.find_first_of(kMarks) == word.npos || find_word(words, word)) continue;
    word.erase(word.find_last_not_of(kMarks) + 1);
    word.erase(0, word.find_first_not_of(kMarks));
    if (word.ends_with("'s")) word.resize(word.size() - 2);
  }
  std::erase(typed, "");
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

bool is_function_word(std::string_view word) {
  return std::ranges::min(function_word_costs(word)) == 0;
}

/// "does too", "did as well" and "so does" become one word, which cannot be typed.
constexpr std::string_view kEllipsisMark = "does too";

void mark_ellipses(Phrase& words) {
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    if (!is_one_of(words[i], {"do", "does", "did"})) continue;
    const auto at = words.begin() + static_cast<std::ptrdiff_t>(i);
    const bool as_well = i + 2 < words.size() && at[1] == "as" && at[2] == "well";
    if (as_well || at[1] == "too") {
      *at = kEllipsisMark;
      words.erase(at + 1, at + (as_well ? 3 : 2));
    } else if (at[-1] == "so") {
      words.erase(at - 1, at + 1);
      words.emplace_back(kEllipsisMark);
    }
  }
}

/// What the words around it say of a function word.
WordClass refined_class(const Phrase& words, std::span<const WordClass> classes, std::size_t i) {
  using enum WordClass;
  if (classes[i] == preposition && i + 1 < words.size() && classes[i + 1] == verb)
    return conjunction;  // "tried to bite"
  if (!is_one_of(words[i], {"am", "is", "are", "was", "were", "be", "been", "being"}))
    return classes[i];
  std::size_t next = i + 1;
  while (next < words.size() && (classes[next] == adverb || classes[next] == auxiliary)) ++next;
  if (next == words.size() || classes[next] != verb) return preposition;  // "the car is red"
  return words[next].ends_with("ing") ? auxiliary : passive;
}

}  // namespace

const std::array<PhraseReader::Reading, 4>& PhraseReader::readings(const std::string& word) {
  // By Zipf's law, a word's frequency is in inverse proportion to its row.
  constexpr double kRowOffset = 20, kAbsent = 3, kUnlisted = 2.5, kInflected = 0.2;
  static const bool kHasWordNet = !wordnet_folder().empty();
  const auto [found, is_new] = readings_.try_emplace(word);
  for (std::size_t t = 0; is_new && t < kContentTags.size(); ++t) {
    const auto reading_of = [&](const std::string& lemma, double extra) {
      Reading reading{word_key(lemma, kContentTags[t])};
      const auto row = find_word(*words_, reading.key);
      reading.cost = extra + std::log(kRowOffset + row.value_or(words_->labels.size())) +
                     (row ? 0 : kAbsent) +
                     (is_english_lemma(lemma, kContentTags[t]) ? 0 : kUnlisted);
      return reading;
    };
    const std::string lemma = kHasWordNet ? english_lemma(word, kInflectedTags[t]) : word;
    found->second[t] = std::min(reading_of(word, 0), reading_of(lemma, kInflected),
                                [](const Reading& a, const Reading& b) { return a.cost < b.cost; });
  }
  return found->second;
}

std::string PhraseReader::key_as(const std::string& word, char tag) {
  const auto [lemma, own_tag] = split_key(word);
  std::string key = own_tag != '\0' ? word : word_key(word, tag);
  const std::size_t t = kContentTags.find(key.back());
  if (t == kContentTags.npos || find_word(*words_, key)) return key;
  return readings(std::string(lemma))[t].key;
}

// Subject, verb and object, perhaps with an adjective before each noun.
bool PhraseReader::is_plain_clause(const Phrase& words) {
  if (words.size() != 3 && words.size() != 5) return false;
  const std::string_view tags = words.size() == 3 ? "nvn" : "jnvjn";
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (split_key(words[i]).tag != '\0' || !find_word(*words_, word_key(words[i], tags[i])) ||
        (is_function_word(words[i]) && !(tags[i] == 'v' && is_one_of(words[i], {"have", "do"})))) {
      return false;
    }
  }
  return true;
}

PhraseTree PhraseReader::text(std::string_view typed, const Location& where) {
  using enum WordClass;
  Phrase words = lower_case_words(typed);
  require_phrase_length(words.size(), where);
  PhraseTree tree;
  tree.text = PhraseTree(words).text;
  strip_punctuation(words, *words_);
  if (words.size() == 1 && find_word(*words_, words[0])) {
    tree.root.key = words[0];
    return tree;
  }
  mark_ellipses(words);

  const bool plain = is_plain_clause(words);
  std::vector<ClassCosts> costs;
  for (const std::string& word : words) {
    ClassCosts& own = costs.emplace_back(function_word_costs(words.size() > 1 ? word : ""));
    if (const char tag = split_key(word).tag; tag != '\0' || plain) {
      const char fixed = plain ? (words.size() == 3 ? "nvn" : "jnvjn")[costs.size() - 1] : tag;
      own.fill(HUGE_VAL);
      own[fixed == 'x' ? 0 : kContentTags.find(fixed)] = 0;
    } else if (word == kEllipsisMark) {
      own[static_cast<std::size_t>(does_too)] = 0;
    } else if (is_one_of(word, {"has", "have", "had", "do", "does", "did"})) {
      own[static_cast<std::size_t>(verb)] = 0;
    } else if (std::ranges::min(own) > 0) {
      for (std::size_t t = 0; t < kContentTags.size(); ++t) own[t] = readings(word)[t].cost;
    }
  }
  const std::vector<WordClass> classes = cheapest_classes(costs);
  std::vector<ClassedWord> classed;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto t = static_cast<std::size_t>(classes[i]);
    if (t >= kContentTags.size()) {
      classed.push_back({refined_class(words, classes, i)});
      continue;
    }
    // "Dogs" may be a name in the corpus, so a plain clause's plurals are lemmatised all the same.
    const bool as_typed = split_key(words[i]).tag != '\0' || (plain && !words[i].ends_with('s'));
    std::string key = as_typed ? key_as(words[i], kContentTags[t]) : readings(words[i])[t].key;
    // A noun and an adjective can stand in for each other, as in "the young".
    if (!as_typed && (classes[i] == noun || classes[i] == adjective) && !find_word(*words_, key)) {
      const std::string& other = readings(words[i])[classes[i] == noun ? 2 : 0].key;
      if (find_word(*words_, other)) key = other;
    }
    classed.push_back({classes[i], std::move(key)});
  }
  tree.root = tree_of_words(classed);
  return tree;
}

PhraseTree PhraseReader::triple(std::string_view subject, std::string_view verb,
                                std::string_view object, const Location& where) {
  PhraseTree tree;
  tree.root.is_clause = true;
  const auto read = [&](std::string_view cell, char tag) {
    Phrase words = lower_case_words(cell);
    require_phrase_length(words.size(), where);
    PhraseNode node;
    for (std::size_t i = 0; i < words.size(); ++i) {
      tree.text.append(tree.text.empty() ? "" : " ").append(split_key(words[i]).lemma);
      if (i + 1 == words.size()) {
        node.key = key_as(words[i], tag);
      } else if (!is_function_word(words[i])) {
        const auto& as = readings(words[i]);
        node.dependents.push_back({key_as(words[i], as[0].cost + 2 < as[2].cost ? 'n' : 'j')});
      }
    }
    return node;
  };
  PhraseNode arguments[2] = {read(subject, 'n')};
  tree.root.key = read(verb, 'v').key;
  arguments[1] = read(object, 'n');
  arguments[0].role = PhraseRole::subject;
  arguments[1].role = PhraseRole::object;
  for (PhraseNode& argument : arguments) {
    if (!argument.key.empty()) tree.root.dependents.push_back(std::move(argument));
  }
  return tree;
}

}  // namespace syntagma
