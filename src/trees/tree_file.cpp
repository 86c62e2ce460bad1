#include "syntagma/trees/tree_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/core/files.hpp"
#include "syntagma/trees/brackets.hpp"
#include "syntagma/trees/dependencies.hpp"

namespace syntagma {
namespace {

std::string_view take_text_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  return line;
}

void read_penn(std::string_view text, const std::string& file, const TreeSettings& settings,
               const TreeSink& sink) {
  PennReader reader(text, {file, 1});
  for (std::vector<Bracket> brackets; reader.next(brackets);) {
    sink(lexicalize(brackets, settings, reader.location()), {});
  }
}

std::string_view choose_view(const TreeExample& example, const std::string& view,
                             const Location& where) {
  if (view.empty() && example.views.size() == 1) return example.views[0].brackets;
  std::string choices;
  std::vector<std::string_view> found;
  for (std::size_t v = 0; v < example.views.size(); ++v) {
    const auto& [name, brackets] = example.views[v];
    const std::string number = std::to_string(v + 1);
    if (!view.empty() && (view == name || view == number)) found.push_back(brackets);
    choices +=
        (v > 0 ? ", " : "") + (name.empty() ? number : fmt::format("{} or {}", name, number));
  }
  if (found.size() == 1) return found[0];
  throw InputError(where,
                   view.empty()
                       ? fmt::format("this example has {} trees", example.views.size())
                       : fmt::format("this example has {} trees called {}", found.size(), view),
                   "choose one with --view: " + choices);
}

void read_examples(std::string_view text, const std::string& file, TreeSettings settings,
                   const TreeSink& sink) {
  settings.raw_labels = true;  // their authors chose the labels, such as REL-NP, for the kernel
  for (Location where{file, 1}; !text.empty(); ++where.line) {
    const std::string_view line = take_text_line(text);
    if (is_tree_comment(line)) continue;
    const TreeExample example = parse_tree_example(line, where);
    sink(parse_brackets(choose_view(example, settings.view, where), settings, where),
         example.label);
  }
}

void read_dependencies(ConlluReader reader, const TreeSettings& settings, const TreeSink& sink) {
  std::optional<Tree> text;
  for (ConlluSentence sentence; reader.next(sentence);) {
    if (!sentence.has_heads && !sentence.tokens.empty()) {
      throw InputError(reader.location(sentence.line), "this sentence has no heads, so no tree",
                       "parse the text with `syntagma parse`");
    }
    if (settings.documents && !text && !sentence.starts_document) {
      throw InputError(reader.location(sentence.line), "this sentence is in no document",
                       "put \"# newdoc\" before it, or leave --documents out");
    }
    Tree tree = project_dependencies(sentence, settings);
    if (text && settings.documents && !sentence.starts_document) {
      text->append(tree);
      continue;
    }
    if (text) sink(std::move(*text), {});
    text = std::move(tree);
  }
  if (text) sink(std::move(*text), {});
}

}  // namespace

void read_tree_file(const std::filesystem::path& path, const TreeSettings& settings,
                    const TreeSink& sink) {
  const TextOptions options{settings.encoding, settings.english};
  const std::string text = read_text(path, options);
  std::string_view rest = text, first;
  Location where{path, 0};
  for (; is_tree_comment(first) && !rest.empty(); ++where.line) first = take_text_line(rest);
  if (is_tree_comment(first)) throw InputError({path}, "there is no tree", "check the file's name");
  first.remove_prefix(first.find_first_not_of(" \t\f\v\r"));

  if (first.find("|BT") != std::string_view::npos) {
    read_examples(text, path, settings, sink);
  } else if (first.front() == '(') {
    read_penn(text, path, settings, sink);
  } else if (first.front() < '0' || first.front() > '9') {
    throw InputError(where, fmt::format("\"{:.40}\" does not begin a tree", first),
                     "give Penn brackets, CoNLL-U, or examples of SVM-light-TK or KeLP; `syntagma "
                     "parse` parses plain text");
  } else if (std::filesystem::is_regular_file(path)) {
    read_dependencies(ConlluReader(path, options), settings, sink);
  } else {  // a pipe cannot be read twice
    const PendingFile copy(std::filesystem::temp_directory_path() / "syntagma-pipe");
    write_file(copy.path(), text);
    read_dependencies(ConlluReader(copy.path(), {}, TextPiece{{0, text.size()}, {path, 1}}),
                      settings, sink);
  }
}

std::vector<Tree> read_tree_file(const std::filesystem::path& path, const TreeSettings& settings) {
  std::vector<Tree> trees;
  read_tree_file(path, settings,
                 [&](Tree tree, std::string_view) { trees.push_back(std::move(tree)); });
  return trees;
}

std::vector<std::string> read_tree_labels(const std::filesystem::path& path, std::size_t trees) {
  std::vector<std::string> labels;
  std::string_view line;
  for (LineReader lines(path); lines.next(line);) {
    const std::size_t first = line.find_first_not_of(" \t");
    if (first == std::string_view::npos) continue;
    labels.emplace_back(line.substr(first, line.find_last_not_of(" \t") + 1 - first));
  }
  if (labels.size() != trees) {
    throw InputError({path}, fmt::format("has {} lines for {} trees", labels.size(), trees),
                     "give one line for each tree, and no header");
  }
  return labels;
}

}  // namespace syntagma
