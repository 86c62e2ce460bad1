// The part of ConlluReader that follows a scheme: its columns, its tags and its particles.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "formats/text_pieces.hpp"
#include "syntagma/formats/conllu.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

/// parse_tag(), and TreeTagger's variants of Penn's tags. In a tree some of those are phrases.
Upos parse_word_tag(std::string_view tag) {
  if (const Upos known = parse_tag(tag); known != Upos::none) return known;
  static const LabelMap kTreeTagger(
      "np=nnp nps=nnps pp=prp pp$=prp$ sent=. in/that=sconj vv=vb vvd=vb vvg=vb vvn=vb vvp=vb "
      "vvz=vb vh=vb vhd=vb vhg=vb vhn=vb vhp=vb vhz=vb");
  return parse_tag(kTreeTagger(tag));
}

}  // namespace

bool is_loose_particle(const ConlluToken& word, const ConlluToken& verb) {
  if ((word.deprel != "compound:prt" && word.deprel != "prt") || verb.upos != Upos::verb) {
    return false;
  }
  // Some treebanks give "kündigt" the lemma "ankündigen", or "gave" the lemma "give_up".
  const std::string particle = lower_case(word.form), lemma = lower_case(verb.lemma);
  return !(lemma.starts_with(particle) && !lower_case(verb.form).starts_with(particle)) &&
         !lemma.ends_with('_' + particle) && !lemma.ends_with(' ' + particle);
}

void ConlluReader::follow(const ConllScheme& scheme, std::string_view header) {
  columns_given_ = !scheme.columns.empty();
  if (columns_given_ || !header.empty()) read_header(columns_given_ ? scheme.columns : header);
  tag_map_ = LabelMap::of_tags(scheme.tag_map);
  relation_map_ = LabelMap(scheme.relation_map);
  particles_ = scheme.particles;
}

void ConlluReader::join_particles(ConlluSentence& sentence) {
  for (const ConlluToken& word : sentence.tokens) {
    if (word.head == 0) continue;
    ConlluToken& verb = sentence.tokens[word.head - 1];
    if (!is_loose_particle(word, verb) || verb.lemma.size() > kMaxWordBytes) continue;
    const std::string particle = lower_case(word.form), lemma(verb.lemma);
    std::string& joined = rewritten_.emplace_back(
        particles_ == Particles::prefix ? particle + lemma : lemma + '_' + particle);
    const std::size_t size = joined.size();
    verb.lemma = std::string_view(joined.append(kTextPadding, '\0')).substr(0, size);
  }
}

// Where no number comes first, a line may begin with the word "#".
bool ConlluReader::is_comment(std::string_view line) const {
  return !named_ || named_->numbers_words() || line.find(" = ") != line.npos ||
         named_->split(line).empty();
}

void ConlluReader::read_header(std::string_view names) {
  std::optional<ConllColumns> columns = ConllColumns(names, lines_.location());
  if (columns->is_standard()) columns.reset();
  // A later piece of the file is read by its first header.
  if ((columns_ != 0 || named_) && columns != named_) {
    throw InputError(lines_.location(), "the columns change in the middle of the file",
                     "give each layout a file of its own");
  }
  named_ = columns;
}

ConlluReader::TagFacts ConlluReader::read_tags(std::string_view coarse, std::string_view fine) {
  constexpr std::size_t kMostReported = 30;
  const auto is_given = [](std::string_view tag) { return !tag.empty() && tag != "_"; };
  // A tag that the user renames wins over the other column.
  const bool renamed = is_given(fine) && tag_map_(fine).data() != fine.data();
  std::string_view tag = tag_map_(renamed || !is_given(coarse) ? fine : coarse);
  if (parse_word_tag(tag) == Upos::none && is_given(fine)) tag = tag_map_(fine);
  const Upos upos = parse_word_tag(tag);
  if (upos == Upos::none && is_given(tag) && unknown_tags_.size() < kMostReported) {
    unknown_tags_.emplace(tag.substr(0, 20));
  }
  return {upos, upos == Upos::verb && lower_case(renamed ? tag : coarse) != "verb",
          has_small_letter(fine)};
}

void ConlluReader::warn_of_unknown_tags() {
  warn(location(0), fmt::format("these tags are not known, so their words are neither nouns nor "
                                "verbs: {}; rename them with corpus.tag_map or --tag-map",
                                fmt::join(std::exchange(unknown_tags_, {}), " ")));
}

}  // namespace syntagma
