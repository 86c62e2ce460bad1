#include "syntagma/syntax/parses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "formats/text_pieces.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/conllu.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/syntax/brackets.hpp"
#include "syntagma/syntax/dependencies.hpp"
#include "syntagma/syntax/tree_file.hpp"
#include "syntax/conllu_trees.hpp"

namespace syntagma {
namespace {

/// One node X over a pre-terminal for each word, headed by the first verb or else the first word.
Tree flat_tree(std::span<const ConlluToken> tokens, const TreeSettings& settings = {}) {
  Tree tree;
  for (const ConlluToken& token : tokens) {
    tree.add_word(lower_case(token.form),
                  {std::string(token.form), word_key(token.lemma, token.upos)});
    const bool untagged =
        token.xpos == "_" && (!settings.universal_tags || token.upos == Upos::none);
    tree.add_node(untagged ? "X" : tag_label(token, settings), 1, 0);
  }
  const auto verb = std::ranges::find(tokens, Upos::verb, &ConlluToken::upos);
  tree.add_node("X", tokens.size(),
                verb == tokens.end() ? 0 : static_cast<std::size_t>(verb - tokens.begin()));
  return tree;
}

Tree flat_tree(std::string_view text) {
  std::vector<ConlluToken> tokens;
  while (!text.empty()) {
    const std::string_view word = take_piece(text, ' ');
    tokens.push_back({.form = word, .lemma = word, .xpos = "_"});
  }
  return flat_tree(tokens);
}

void add_parsed_sentence(Parse& parse, const ConlluSentence& sentence, const TreeSettings& settings,
                         UnknownLabels& unknown) {
  parse.quoted += sentence.text;
  if (sentence.tokens.empty()) return;
  if (settings.projection != Projection::phrases) {
    for (const ConlluToken& token : sentence.tokens) parse.forms.emplace_back(token.form);
  }
  Tree tree = sentence_tree(sentence, settings, {parse.where.file, sentence.line}, unknown);
  if (tree.empty()) {
    tree = flat_tree(sentence.tokens, settings);
    ++parse.failures;
  }
  parse.tree.append(tree);
  check_tree_size(parse.tree, parse.where);
}

std::string words_of(const Parse& parse) {
  constexpr std::array kEscapes{"-lrb-", "-rrb-", "-lsb-", "-rsb-", "-lcb-", "-rcb-"};
  std::string text;
  const auto add = [&](const std::string& form) {
    if (std::ranges::find(kEscapes, lower_case(form)) == kEscapes.end()) text += form + ' ';
  };
  for (const std::string& form : parse.forms) add(form);
  if (parse.forms.empty()) {
    for (const TreeWord& word : parse.tree.words()) add(word.form);
  }
  return text;
}

/// The letters and digits in lower case: what tokenizers seldom change.
std::string letters_and_digits(std::string_view text) {
  const std::string lower = lower_case(text);
  std::string kept;
  for (std::size_t begin = 0, end = 0; begin < lower.size(); begin = end) {
    for (end = begin + 1; end < lower.size() && (lower[end] & 0xC0) == 0x80;) ++end;
    const auto character = std::string_view(lower).substr(begin, end - begin);
    if (has_letter(character) || (character[0] >= '0' && character[0] <= '9')) kept += character;
  }
  return kept;
}

/// Whether most pairs of adjacent bytes are shared, as when "del" has become "de el".
bool nearly_same(std::string_view x, std::string_view y) {
  const auto bigrams = [](std::string_view text) {
    std::vector<std::string_view> all;
    for (std::size_t i = 0; i < text.size(); ++i) all.push_back(text.substr(i, 2));
    std::ranges::sort(all);
    return all;
  };
  std::vector<std::string_view> shared;
  std::ranges::set_intersection(bigrams(x), bigrams(y), std::back_inserter(shared));
  constexpr double kLeastDice = 0.7;
  return 2 * static_cast<double>(shared.size()) >=
         kLeastDice * static_cast<double>(x.size() + y.size());
}

bool matches_nearby_text(const std::string& parsed, std::span<const std::string_view> texts,
                         std::size_t i) {
  constexpr std::size_t kReach = 2;
  for (std::size_t j = i - std::min(i, kReach); j < std::min(i + kReach + 1, texts.size()); ++j) {
    if (letters_and_digits(texts[j]) == parsed) return true;
  }
  return false;
}

}  // namespace

std::vector<Parse> read_parses(const std::filesystem::path& path, const TreeSettings& settings) {
  LineReader lines(path, {settings.encoding, settings.english});
  std::vector<Parse> parses;
  if (detect_tree_format(lines, settings) != TreeFormat::conllu) {
    read_trees(std::move(lines), settings, [&](Tree tree, std::string_view) {
      parses.push_back({.tree = std::move(tree), .where = {path}});
    });
    return parses;
  }
  ConlluReader reader(std::move(lines));
  reader.follow(settings.scheme());
  UnknownLabels unknown;
  bool documents = false;
  for (ConlluSentence sentence; reader.next(sentence);) {
    documents = documents || sentence.starts_document;
    if (sentence.starts_document || !documents)
      parses.push_back({.where = reader.location(sentence.line)});
    add_parsed_sentence(parses.back(), sentence, settings, unknown);
  }
  unknown.warn_about(path);
  return parses;
}

void match_parses(std::vector<Parse>& parses, std::span<const std::string_view> texts,
                  const std::string& source) {
  match_parses(parses, texts, source, {});
}

void match_parses(std::vector<Parse>& parses, std::span<const std::string_view> texts,
                  const std::string& source, std::span<const Location> rows) {
  const auto row_of = [&](std::string_view words, std::size_t i) {
    return i < rows.size() ? fmt::format("{} {}:{}", words, rows[i].file, rows[i].line) : "";
  };
  constexpr std::string_view kRemedy =
      "give one parse for each text, in order (a, b, a, b for pairs), with \"# newdoc\" before "
      "each in CoNLL-U";
  std::size_t inexact = 0, first_inexact = 0;
  for (std::size_t i = 0; i < std::min(parses.size(), texts.size()); ++i) {
    Parse& parse = parses[i];
    if (parse.tree.empty()) {
      parse.tree = flat_tree(texts[i]);
      check_tree_size(parse.tree, parse.where);
      ++parse.failures;
      continue;
    }
    const std::string words = words_of(parse), parsed = letters_and_digits(words),
                      wanted = letters_and_digits(texts[i]);
    if (parsed == wanted || letters_and_digits(parse.quoted) == wanted) continue;
    if (!nearly_same(parsed, wanted) || matches_nearby_text(parsed, texts, i)) {
      throw InputError(parse.where,
                       fmt::format(R"(parse {} is of "{:.80}", but that text is "{:.80}"{})", i + 1,
                                   words.substr(0, words.size() - 1), texts[i], row_of(", at", i)),
                       kRemedy);
    }
    if (inexact++ == 0) first_inexact = i;
  }
  if (parses.size() != texts.size()) {
    throw InputError({source},
                     fmt::format("there are {} parses for {} texts{}", parses.size(), texts.size(),
                                 row_of(", and none for", parses.size())),
                     kRemedy);
  }
  if (inexact > 0) {
    warn({source},
         fmt::format(
             "{} of {} parses spell their text a little differently; the first is of \"{:.80}\"",
             inexact, texts.size(), texts[first_inexact]));
  }
}

}  // namespace syntagma
