#include "syntagma/syntax/tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/string_index.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

/// Which child gives node `n` its head.
std::uint32_t head_child_of(const Tree& tree, Tree::Node n) {
  const auto children = tree.children(n);
  const auto found =
      std::ranges::find_if(children, [&](Tree::Node c) { return tree.head(c) == tree.head(n); });
  return static_cast<std::uint32_t>(found - children.begin());
}

void append_escaped(std::string& out, std::string_view text, bool in_head) {
  for (const char c : text) {
    if (c == '(') {
      out += "-LRB-";
    } else if (c == ')') {
      out += "-RRB-";
    } else if (in_head && (c == '[' || c == ']')) {
      out += c == '[' ? "-LSB-" : "-RSB-";
    } else {
      out += in_head && c == ' ' ? '_' : c;
    }
  }
}

/// As TreeSettings::verbatim reads it back.
void append_verbatim(std::string& out, std::string_view text, bool is_word) {
  for (const char c : text) {
    if (c == '(' || c == ')' || (c == ' ' && is_word)) out += '\\';
    out += c;
  }
}

void append_brackets(std::string& out, const Tree& tree, Tree::Node root, bool heads,
                     bool verbatim) {
  struct Step {
    Tree::Node node;
    std::size_t next_child = 0;
    bool bare = false;  ///< an only child that is a word needs no brackets
  };
  std::vector<Step> path{{root}};
  while (!path.empty()) {
    Step& step = path.back();
    const auto children = tree.children(step.node);
    if (step.next_child == 0) {
      if (!step.bare) out += '(';
      if (verbatim) {
        append_verbatim(out, tree.label(step.node), step.bare);
      } else {
        append_escaped(out, tree.label(step.node), false);
      }
      if (heads && !tree.is_word(step.node) && tree.head(step.node) != Tree::kNoWord) {
        out += '[';
        append_escaped(out, tree.head_key(step.node), true);
        // The colons tell a head from a feature, as in S[dcl], even if its word has no tag.
        out += tree.head_key(step.node).find("::") == std::string::npos ? "::]" : "]";
      }
    }
    if (step.next_child == children.size()) {
      if (!step.bare) out += ')';
      path.pop_back();
      continue;
    }
    const Tree::Node child = children[step.next_child++];
    out += ' ';
    path.push_back({child, 0,
                    (verbatim || children.size() == 1) && tree.is_word(child) &&
                        tree.children(child).empty()});
  }
}

}  // namespace

template <class Label>
void Tree::adopt(Label&& label, std::size_t children) {
  if (children > roots_.size()) throw std::out_of_range("a node has more children than exist");
  const auto first = static_cast<std::uint32_t>(children_.size());
  for (const Node child : std::span(roots_).last(children)) children_.push_back(child);
  roots_.resize(roots_.size() - children);
  roots_.push_back(size());
  nodes_.emplace_back(std::forward<Label>(label), first, static_cast<std::uint32_t>(children));
}

void Tree::make_word(TreeWord&& word) {
  nodes_.back().is_word = true;
  nodes_.back().head = static_cast<std::uint32_t>(words_.size());
  words_.push_back(std::move(word));
  word_nodes_.push_back(size() - 1);
}

void Tree::take_head(std::size_t head_child) {
  Entry& node = nodes_.back();
  if (node.child_count == 0) return;
  if (head_child >= node.child_count)
    throw std::out_of_range("a node's head is not among its children");
  node.head = head(children_[node.first_child + head_child]);
}

void Tree::add_word(std::string label, TreeWord word, std::size_t children) {
  if (vectors_.own) throw std::logic_error("a word is added to a tree that has its vectors");
  adopt(std::move(label), children);
  make_word(std::move(word));
}

std::vector<std::uint32_t> Tree::text_order() const {
  std::vector<std::uint32_t> order(words_.size());
  std::iota(order.begin(), order.end(), 0);
  auto first = order.begin();
  for (const Node root : roots_) {
    const auto end =
        order.begin() + (std::ranges::upper_bound(word_nodes_, root) - word_nodes_.begin());
    std::stable_sort(first, end,
                     [&](auto x, auto y) { return words_[x].position < words_[y].position; });
    first = end;
  }
  return order;
}

void Tree::set_vectors(Matrix words, std::vector<float> text) {
  if (words.rows() != words_.size() || (!text.empty() && text.size() != words.cols())) {
    throw InputError(
        fmt::format("a tree of {} words got {} vectors of {} numbers, and a text's vector of {}",
                    words_.size(), words.rows(), words.cols(), text.size()),
        "give a row for each word, all of one length");
  }
  if (text.empty()) {
    text.resize(words.cols());
    for (std::size_t i = 0; i < words.rows(); ++i) add_scaled(text, 1, words.row(i));
  }
  // A unit vector keeps its bits, so that storing a tree does not change it.
  const auto to_unit = [](std::span<float> vector) {
    const double square = dot(vector, vector);
    if (!std::isfinite(square))
      throw InputError("a word's vector has a number that is not finite",
                       "remove NaN and infinity");
    if (std::abs(square - 1) > 1e-6) normalize(vector);
  };
  for (std::size_t i = 0; i < words.rows(); ++i) to_unit(words.row(i));
  to_unit(text);
  vectors_.own =
      std::make_shared<Vectors::Values>(Vectors::Values{std::move(words), std::move(text)});
}

bool Tree::is_number(std::uint32_t word) const {
  const std::string& form = words_[word].form;
  if (!has_letter(form)) return form.find_first_of("0123456789") != std::string::npos;
  const auto is_number_tag = [&](Node n) {
    return label(n) == "CD" || label(n) == "NUM" || label(n) == "POS##CD" || label(n) == "POS##NUM";
  };
  // The tag is among the word's children (lct), its own label (dependency) or its parent.
  const Node n = word_nodes_[word];
  if (label(n).starts_with("LEX##") && !children(n).empty()) {
    return std::ranges::any_of(children(n), is_number_tag);
  }
  if (label(n) != form && is_number_tag(n)) return true;
  return n + 1 < size() && !is_word(n + 1) && is_number_tag(n + 1);
}

void Tree::add_node(std::string label, std::size_t children, std::size_t head_child) {
  adopt(std::move(label), children);
  take_head(head_child);
}

void Tree::reserve(std::size_t nodes) {
  nodes_.reserve(nodes);
  children_.reserve(nodes);
  roots_.reserve(std::min<std::size_t>(nodes, 16));
  words_.reserve(nodes / 3 + 1);
  word_nodes_.reserve(nodes / 3 + 1);
}

void Tree::append(const Tree& other) {
  for (Node n = 0; n < other.size(); ++n) {
    if (other.is_word(n)) {
      add_word(other.label(n), other.words_[other.head(n)], other.children(n).size());
    } else {
      add_node(other.label(n), other.children(n).size(), head_child_of(other, n));
    }
  }
}

std::string to_brackets(const Tree& tree, bool heads, bool verbatim) {
  if (tree.empty()) return "(())";
  const bool forest = tree.roots().size() > 1;
  std::string out = forest ? "(" : "";
  for (const Tree::Node root : tree.roots()) {
    if (forest) out += ' ';
    append_brackets(out, tree, root, heads, verbatim);
  }
  return forest ? out + ')' : out;
}

// A tree is its number of nodes, then for each node its label, its number of children, and its head
// child or else kNoWord, a form and a key.
PackedTrees pack_trees(Trees trees) {
  StringIndex strings;
  std::vector<std::uint32_t> codes, positions;
  bool in_order = true;
  for (const Tree& tree : trees) {
    for (const TreeWord& word : tree.words()) positions.push_back(word.position);
    in_order = in_order && (std::ranges::is_sorted(tree.words(), {}, &TreeWord::position) ||
                            std::ranges::is_sorted(tree.text_order()));
    codes.push_back(tree.size());
    for (Tree::Node n = 0; n < tree.size(); ++n) {
      codes.push_back(strings.intern(tree.label(n)));
      codes.push_back(static_cast<std::uint32_t>(tree.children(n).size()));
      codes.push_back(tree.is_word(n) ? Tree::kNoWord : head_child_of(tree, n));
      if (!tree.is_word(n)) continue;
      codes.push_back(strings.intern(tree.words()[tree.head(n)].form));
      codes.push_back(strings.intern(tree.head_key(n)));
    }
  }
  if (in_order) positions.clear();
  return {strings.strings(), std::move(codes), std::move(positions)};
}

std::vector<Tree> unpack_trees(const PackedTrees& packed) {
  std::size_t at = 0, words = 0;
  const auto position = [&] { return packed.positions.empty() ? 0 : packed.positions.at(words++); };
  const auto code = [&] { return packed.codes.at(at++); };
  const auto text = [&]() -> const std::string& { return packed.strings.at(code()); };
  std::vector<Tree> trees;
  while (at < packed.codes.size()) {
    Tree& tree = trees.emplace_back();
    const std::uint32_t size = code();
    std::size_t own_words = 0;
    for (std::size_t left = size, ahead = at; left > 0; --left) {
      const bool is_word = packed.codes.at(ahead + 2) == Tree::kNoWord;
      own_words += is_word ? 1 : 0;
      ahead += is_word ? 5 : 3;
    }
    tree.words_.reserve(own_words);
    tree.word_nodes_.reserve(own_words);
    tree.reserve(size);
    for (std::uint32_t left = size; left > 0; --left) {
      const std::string& label = text();
      tree.adopt(label, code());
      if (const std::uint32_t head_child = code(); head_child == Tree::kNoWord) {
        tree.make_word({text(), text(), position()});
      } else {
        tree.take_head(head_child);
      }
    }
  }
  return trees;
}

}  // namespace syntagma
