#include "syntax/conllu_trees.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/formats/text_file.hpp"
#include "syntagma/syntax/dependencies.hpp"
#include "syntax/lexicalizer.hpp"

namespace syntagma {
namespace {

bool is_comment_or_markup(std::string_view line) {
  return is_tree_comment(line) || is_markup_line(line);
}

TreeFormat format_of_line(std::string_view line, const Location& where) {
  if (line.find("|BT") != line.npos) return TreeFormat::examples;
  if (line[0] == '(' || (line[0] == '<' && line.find('(') != line.npos) ||
      tree_id_length(line) > 0) {
    return TreeFormat::brackets;
  }
  const std::size_t bracket = line.find('(');
  if (bracket != line.npos && line.ends_with("))")) {
    throw InputError(
        where,
        fmt::format("\"{:.40}\" stands before the tree, or the line has several columns",
                    trimmed(line.substr(0, bracket))),
        "keep only the tree, or an id, a tab and the tree");
  }
  if (line[0] >= '0' && line[0] <= '9') return TreeFormat::conllu;
  throw InputError(where, fmt::format("\"{:.40}\" does not begin a tree", line),
                   "give Penn brackets, CoNLL-U, or examples of SVM-light-TK or KeLP; name other "
                   "columns with kernel.columns or --columns; `syntagma parse` parses plain text");
}

}  // namespace

TreeFormat detect_tree_format(LineReader& lines, const TreeSettings& settings) {
  const std::string_view opening = lines.opening(is_comment_or_markup);
  std::string_view rest = opening, first;
  Location where = lines.location();
  for (; is_comment_or_markup(first) && !rest.empty(); ++where.line) first = take_line(rest);
  if (is_comment_or_markup(first)) {
    if (opening.find("# newdoc") != opening.npos) return TreeFormat::conllu;  // of failed parses
    throw InputError({where.file}, "there is no tree", "check the file's name");
  }
  first = trimmed(first.substr(first.find_first_not_of(" \t\f\v\r")));
  const bool named = !settings.columns.empty() || !declared_columns(opening).empty();
  const bool bracket_first = first[0] == '(' && first.find('\t') == first.npos;
  const TreeFormat format =
      named && !bracket_first ? TreeFormat::conllu : format_of_line(first, where);
  if (format != TreeFormat::conllu && settings.needs_dependencies()) {
    throw InputError(where, "the settings ask for dependencies, and this file has brackets",
                     "give CoNLL-U, or leave the projection and the parse at their defaults; "
                     "--view chooses among an example's trees");
  }
  return format;
}

Tree sentence_tree(const ConlluSentence& sentence, const TreeSettings& settings,
                   const Location& where, UnknownLabels& unknown) {
  const auto comment = std::ranges::find(sentence.comments, "constituency",
                                         &std::pair<std::string, std::string>::first);
  const bool has_brackets = comment != sentence.comments.end();
  const bool wants_brackets = settings.parse == ParseChoice::constituency;
  if (wants_brackets && settings.needs_dependencies()) {
    throw InputError("the projections grct, lct and dependency cannot be made from constituents",
                     "leave kernel.parse or --parse out");
  }
  if (has_brackets && !settings.needs_dependencies()) {
    std::vector<std::string> lemmas;
    std::vector<Upos> tags;
    for (const ConlluToken& token : sentence.tokens) {
      lemmas.emplace_back(token.lemma);
      tags.push_back(token.upos);
    }
    return read_bracketed_forest(comment->second, settings, where, {lemmas, tags, &unknown});
  }
  if (!has_brackets && !sentence.has_heads) return {};
  if (wants_brackets || !sentence.has_heads) {
    throw InputError(where,
                     wants_brackets ? "this sentence has no \"# constituency\" comment"
                                    : "this sentence has no heads",
                     "leave kernel.parse and kernel.projection, or their flags, at their defaults "
                     "to read the parse that it has");
  }
  const bool relations =
      settings.projection == Projection::grct || settings.projection == Projection::lct;
  if (relations && std::ranges::all_of(sentence.tokens, [](auto& t) { return t.deprel == "_"; })) {
    throw InputError(where, "this sentence has no relations, which grct and lct need",
                     "choose another projection");
  }
  return project_dependencies(sentence, settings);
}

}  // namespace syntagma
