#include "python/nested_trees.hpp"

#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/syntax/brackets.hpp"

namespace syntagma::python {
namespace {

bool is_sequence(nb::handle node) { return PyTuple_Check(node.ptr()) || PyList_Check(node.ptr()); }

/// The method `label` of an NLTK tree; None for any other sequence.
nb::object nltk_label(nb::handle node) {
  static const nb::handle kName = PyUnicode_InternFromString("label");
  if (!PyList_Check(node.ptr()) || PyList_CheckExact(node.ptr())) return nb::none();
  return nb::getattr(node, kName, nb::none());
}

/// Numbers and NLTK's nonterminals serve as labels and words too.
std::string text_of(nb::handle value) {
  if (std::string text; nb::try_cast(value, text)) return text;
  if (nb::isinstance<nb::str>(value))
    throw InputError("a label or word is not valid Unicode", "decode the text properly");
  if (PyLong_Check(value.ptr()) || PyFloat_Check(value.ptr()) || nb::hasattr(value, "symbol"))
    return nb::str(value).c_str();
  throw InputError(fmt::format("a label or word is of type {}", nb::inst_name(value).c_str()),
                   "write a node as (label, child, ...), and a word as a string");
}

}  // namespace

std::vector<Bracket> nested_brackets(nb::handle root) {
  constexpr std::size_t kUsualNodes = 32;
  struct Open {
    nb::tuple items;
    std::size_t next;
    std::uint32_t bracket;
    bool nltk;
  };
  std::vector<Bracket> brackets;
  std::vector<Open> path;
  brackets.reserve(kUsualNodes);
  path.reserve(kUsualNodes);
  const auto open = [&](nb::handle node, bool under_nltk) {
    const auto place = static_cast<std::uint32_t>(brackets.size());
    if (!path.empty()) brackets[path.back().bracket].children.push_back(place);
    if (!is_sequence(node)) return brackets.push_back({.label = text_of(node), .bare = true});
    const nb::object label_of = nltk_label(node);
    const bool nltk = !label_of.is_none();
    auto items = nltk ? nb::steal<nb::tuple>(PyList_AsTuple(node.ptr())) : nb::tuple(node);
    if (!items.is_valid()) throw nb::python_error();
    // NLTK's chunkers leave (word, tag) at the leaves.
    if (under_nltk && !nltk && items.size() == 2) items = nb::make_tuple(items[1], items[0]);
    std::string label = nltk ? text_of(label_of()) : items.empty() ? "" : text_of(items[0]);
    const bool spaced = nltk || items.size() > 1;
    brackets.push_back({.label = std::move(label), .spaced = spaced});
    brackets.back().children.reserve(items.size());
    path.push_back({std::move(items), nltk ? 0U : 1U, place, nltk});
  };
  for (open(root, false); !path.empty();) {
    if (brackets.size() > kMaxTreeNodes) {
      throw InputError(
          fmt::format("the tree has more than {} nodes, or contains itself", kMaxTreeNodes),
          "split it");
    }
    if (Open& last = path.back(); last.next < last.items.size()) {
      open(nb::object(last.items[last.next++]), last.nltk);
    } else {
      path.pop_back();
    }
  }
  return brackets;
}

Tree nested_tree(std::span<const Bracket> brackets, const TreeSettings& settings) {
  if (!settings.verbatim || std::ranges::all_of(brackets, &std::string::empty, &Bracket::label))
    return lexicalize(brackets, settings, {});
  Tree tree;
  for (std::vector<std::pair<std::uint32_t, std::size_t>> path{{0, 0}}; !path.empty();) {
    const Bracket& bracket = brackets[path.back().first];
    const std::size_t children = bracket.children.size();
    if (const std::size_t next = path.back().second++; next < children) {
      path.emplace_back(bracket.children[next], 0);
      continue;
    }
    path.pop_back();
    const std::string text = to_nfc(bracket.label);
    if (bracket.bare) {
      tree.add_word(text, {text, word_key(text, '\0')});
    } else {
      tree.add_node(text, children, settings.heads == HeadRule::right ? children - 1 : 0);
    }
  }
  return tree;
}

}  // namespace syntagma::python
