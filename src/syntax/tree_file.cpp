#include "syntagma/syntax/tree_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "syntagma/formats/text_file.hpp"
#include "syntagma/syntax/brackets.hpp"
#include "syntax/conllu_trees.hpp"
#include "syntax/lexicalizer.hpp"

namespace syntagma {
namespace {

void read_penn(LineReader& lines, const TreeSettings& settings, const NotedTreeSink& sink) {
  PennReader reader(lines);
  UnknownLabels unknown;
  for (std::vector<Bracket> brackets; reader.next(brackets);) {
    sink(read_bracketed_tree(brackets, settings, reader.location(), {.unknown = &unknown}),
         {.id = reader.id()});
  }
  unknown.warn_about(lines.location().file);
}

std::string_view choose_view(const TreeExample& example, const std::string& view,
                             const Location& where) {
  if (view.empty() && example.views.size() == 1) return example.views[0].brackets;
  std::vector<std::string> choices;
  std::vector<std::string_view> found;
  for (std::size_t v = 0; v < example.views.size(); ++v) {
    const auto& [name, brackets] = example.views[v];
    const std::string number = std::to_string(v + 1);
    if (!view.empty() && (view == name || view == number)) found.push_back(brackets);
    choices.push_back(name.empty() ? number : fmt::format("{} or {}", name, number));
  }
  if (found.size() == 1) return found[0];
  throw InputError(where,
                   view.empty()
                       ? fmt::format("this example has {} trees", example.views.size())
                       : fmt::format("this example has {} trees called {}", found.size(), view),
                   fmt::format("choose one with --view: {}", fmt::join(choices, ", ")));
}

void read_examples(LineReader& lines, TreeSettings settings, const NotedTreeSink& sink) {
  settings.raw_labels = true;  // their authors chose the labels, such as REL-NP, for the kernel
  for (std::string_view line; lines.next(line);) {
    const Location where = lines.location();
    if (is_tree_comment(line)) continue;
    const TreeExample example = parse_tree_example(line, where);
    sink(parse_brackets(choose_view(example, settings.view, where), settings, where),
         {.label = example.label});
  }
}

TreeNotes notes_of(const ConlluSentence& sentence, bool documents) {
  TreeNotes notes{.id = documents ? sentence.document_id : "", .text = sentence.text};
  for (const auto& [name, value] : sentence.comments) {
    if (!documents && name == "sent_id") notes.id = value;
  }
  return notes;
}

void read_dependencies(ConlluReader reader, const TreeSettings& settings,
                       const NotedTreeSink& sink) {
  reader.follow(settings.scheme());
  UnknownLabels unknown;
  std::optional<Tree> text;
  TreeNotes notes;
  for (ConlluSentence sentence; reader.next(sentence);) {
    Tree tree = sentence_tree(sentence, settings, reader.location(sentence.line), unknown);
    if (tree.empty() && !sentence.has_heads && !sentence.tokens.empty()) {
      throw InputError(reader.location(sentence.line), "this sentence has no heads, so no tree",
                       "parse the text with `syntagma parse`");
    }
    if (settings.documents && !text && !sentence.starts_document) {
      throw InputError(reader.location(sentence.line), "this sentence is in no document",
                       "put \"# newdoc\" before it, or leave --documents out");
    }
    if (text && settings.documents && !sentence.starts_document) {
      text->append(tree);
      if (sentence.text.empty()) notes.text.clear();
      if (!notes.text.empty()) notes.text += " " + sentence.text;
    } else {
      TreeNotes earlier = std::exchange(notes, notes_of(sentence, settings.documents));
      if (text) sink(std::move(*text), std::move(earlier));
      text = std::move(tree);
    }
    check_tree_size(*text, reader.location(sentence.line));
  }
  if (text) sink(std::move(*text), std::move(notes));
  unknown.warn_about(reader.location(0).file);
}

void read_any_trees(LineReader lines, const TreeSettings& settings, const NotedTreeSink& sink) {
  switch (detect_tree_format(lines, settings)) {
    case TreeFormat::examples:
      return read_examples(lines, settings, sink);
    case TreeFormat::brackets:
      return read_penn(lines, settings, sink);
    case TreeFormat::conllu:
      return read_dependencies(ConlluReader(std::move(lines)), settings, sink);
  }
}

}  // namespace

void read_trees(LineReader lines, const TreeSettings& settings, const TreeSink& sink) {
  read_any_trees(std::move(lines), settings,
                 [&](Tree tree, const TreeNotes& notes) { sink(std::move(tree), notes.label); });
}

void read_noted_trees(const std::filesystem::path& path, const TreeSettings& settings,
                      const NotedTreeSink& sink) {
  std::size_t number = 0;
  read_any_trees(LineReader(path, {settings.encoding, settings.english}), settings,
                 [&](Tree tree, TreeNotes notes) {
                   ++number;
                   if (notes.id.empty()) notes.id = std::to_string(number);
                   sink(std::move(tree), std::move(notes));
                 });
}

std::string text_of(const Tree& tree, const TreeNotes& notes) {
  if (!notes.text.empty()) return notes.text;
  std::string text;
  for (const std::uint32_t word : tree.text_order())
    text.append(text.empty() ? "" : " ").append(tree.words()[word].form);
  return text;
}

void read_tree_file(const std::filesystem::path& path, const TreeSettings& settings,
                    const TreeSink& sink) {
  read_trees(LineReader(path, {settings.encoding, settings.english}), settings, sink);
}

std::vector<Tree> read_tree_file(const std::filesystem::path& path, const TreeSettings& settings) {
  std::vector<Tree> trees;
  read_tree_file(path, settings,
                 [&](Tree tree, std::string_view) { trees.push_back(std::move(tree)); });
  return trees;
}

std::vector<std::string> read_tree_labels(const std::filesystem::path& path, std::size_t trees) {
  std::vector<std::string> labels;
  for (const std::string& line : read_text_file(path).lines) {
    if (!is_blank(line)) labels.emplace_back(trimmed(line));
  }
  if (labels.size() != trees) {
    throw InputError({path}, fmt::format("has {} lines for {} trees", labels.size(), trees),
                     "give one line for each tree, and no header");
  }
  return labels;
}

}  // namespace syntagma
