// Trees from text, nested sequences and files.
#include "python/nested_trees.hpp"
#include "python/work.hpp"
#include "syntagma/core/row_selection.hpp"
#include "syntagma/syntax/brackets.hpp"
#include "syntagma/syntax/tree_file.hpp"
#include "syntax/lexicalizer.hpp"

namespace syntagma::python {
namespace {

/// The sentences of CoNLL-U, as one forest.
Tree conllu_forest(std::string_view text, const TreeSettings& settings) {
  Tree forest;
  if (text.empty()) return forest;
  read_trees(LineReader("", {}, TextPiece{{.copy = text}, {"", 1}}), settings,
             [&](const Tree& tree, std::string_view) { forest.append(tree); });
  check_tree_size(forest, {});
  return forest;
}

/// A tree as it is taken from Python, to be read without the GIL: a string has brackets, and bytes
/// have CoNLL-U.
struct TreeSource {
  std::string text;
  std::vector<Bracket> nested;
  bool conllu = false;

  explicit TreeSource(nb::handle item) : conllu(nb::isinstance<nb::bytes>(item)) {
    if (conllu) {
      text.assign(nb::borrow<nb::bytes>(item).c_str(), nb::len(item));
    } else if (!nb::try_cast(item, text)) {
      nested = nested_brackets(item);
    }
  }

  Tree read(const TreeSettings& settings) const {
    if (conllu) return conllu_forest(text, settings);
    if (settings.needs_dependencies()) {
      throw InputError("the settings ask for dependencies, and this tree has constituents",
                       "leave projection and parse at their defaults");
    }
    return nested.empty() ? parse_brackets(text, settings)
                          : read_bracketed_tree(nested, settings, {}, {.single_words = true});
  }
};

TreeList make_trees(const nb::list& items, const TreeSettings& settings, std::string_view name,
                    const std::vector<std::size_t>& numbers, const Work& work) {
  std::vector<TreeSource> sources;
  for (const nb::handle item : items)
    sources.push_back(naming(name, numbers.at(sources.size()), [&] { return TreeSource(item); }));
  TreeList trees(sources.size());
  work.run(trees.size(), [&](std::size_t t) {
    trees[t] = naming(name, numbers[t], [&] { return sources[t].read(settings); });
  });
  return trees;
}

auto read_labelled_trees(const std::filesystem::path& path, TreeSettings settings, std::string view,
                         bool documents, std::string encoding) {
  settings.view = std::move(view);
  settings.documents = documents;
  settings.encoding = std::move(encoding);
  return computed([&] {
    std::pair<TreeList, std::vector<std::string>> read;
    read_tree_file(path, settings, [&](Tree tree, std::string_view label) {
      read.first.push_back(std::move(tree));
      read.second.emplace_back(label);
    });
    return read;
  });
}

// Python sees words and their vectors in the order of the text.
Tree with_vectors(Tree tree, const Rows<const float>& rows, std::vector<float> text) {
  Matrix words = copy_of(rows);
  const auto order = tree.text_order();
  for (std::size_t i = 0; order.size() == words.rows() && i < order.size(); ++i)
    std::ranges::copy(view_of(rows).row(i), words.row(order[i]).begin());
  tree.set_vectors(std::move(words), std::move(text));
  return tree;
}

nb::object vectors_of(const Tree& tree) {
  if (tree.word_vectors() == nullptr) return nb::none();
  const auto text = tree.text_vector();
  return nb::make_tuple(to_numpy(gather_rows(*tree.word_vectors(), tree.text_order())),
                        std::vector<float>(text.begin(), text.end()));
}

nb::list nodes_of(const Tree& tree) {
  nb::list nodes;
  for (Tree::Node n = 0; n < tree.size(); ++n)
    nodes.append(nb::make_tuple(tree.label(n), tree.children(n).size(), tree.is_word(n)));
  return nodes;
}

nb::list words_of(const Tree& tree) {
  nb::list words;
  for (const std::uint32_t w : tree.text_order())
    words.append(nb::make_tuple(tree.words()[w].form, tree.words()[w].key));
  return words;
}

}  // namespace

void bind_trees(nb::module_& module) {
  nb::class_<Tree>(module, "Tree")
      .def_prop_ro("size", &Tree::size)
      .def_prop_ro("width",
                   [](const Tree& self) {
                     return self.word_vectors() != nullptr ? self.word_vectors()->cols() : 0;
                   })
      .def("brackets", to_brackets)
      .def("equals", [](const Tree& self, const Tree& other) { return self == other; })
      .def("nodes", nodes_of)
      .def("words", words_of)
      .def("vectors", vectors_of)
      .def("with_vectors", with_vectors)
      .def("pack", [](const Tree& self) {
        PackedTrees packed = pack_trees({&self, 1});
        return nb::make_tuple(packed.strings, packed.codes, packed.positions);
      });
  module.def("unpack_tree", [](std::vector<std::string> strings, std::vector<std::uint32_t> codes,
                               std::vector<std::uint32_t> positions) {
    return unpack_trees({std::move(strings), std::move(codes), std::move(positions)}).at(0);
  });
  module.def("nested_content", nested_content);
  module.def("make_trees", make_trees);
  module.def("read_trees", read_labelled_trees);
}

}  // namespace syntagma::python
