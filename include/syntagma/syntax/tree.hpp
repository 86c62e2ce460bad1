// Lexicalized trees as flat arrays, so that no algorithm recurses on a tree's depth.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// A word of a tree.
struct TreeWord {
  std::string form;  ///< as in the text: "Dogs"
  std::string key;   ///< lemma and class, which name its vector: "dog::n"
  /// In its sentence, where the tree has the words in another order. See Tree::text_order().
  std::uint32_t position = 0;
  bool operator==(const TreeWord& other) const { return form == other.form && key == other.key; }
};

struct PackedTrees;

/// One text: a tree, a forest with a root for each sentence, or nothing if its parse failed.
/// Nodes are numbered in post-order, so children come before their parent. Words are nodes too:
/// the leaves of a parse, or any node of a tree in KeLP's lexical form.
class Tree {
 public:
  using Node = std::uint32_t;
  static constexpr std::uint32_t kNoWord = UINT32_MAX;

  /// Adds a word over the last `children` roots; it is its own head.
  void add_word(std::string label, TreeWord word, std::size_t children = 0);

  /// Adds a node over the last `children` roots, with the head word of number `head_child` of them.
  void add_node(std::string label, std::size_t children, std::size_t head_child);

  /// Makes room for about so many nodes.
  void reserve(std::size_t nodes);

  /// Adds the roots of `other` after this tree's, without its vectors.
  void append(const Tree& other);

  Node size() const { return static_cast<Node>(nodes_.size()); }
  bool empty() const { return nodes_.empty(); }
  std::span<const Node> roots() const { return roots_; }
  const std::string& label(Node n) const { return nodes_[n].label; }
  std::span<const Node> children(Node n) const {
    return {children_.data() + nodes_[n].first_child, nodes_[n].child_count};
  }
  bool is_word(Node n) const { return nodes_[n].is_word; }

  /// In post-order, which for a parse is the order of the text.
  std::span<const TreeWord> words() const { return words_; }

  /// Places in words(), in the order of the text: root by root, and then by position.
  std::vector<std::uint32_t> text_order() const;

  /// Gives each of words() a vector of its own, which kernels read in place of its key's. `text` is
  /// the whole text's; by default the sum of the rows. All are scaled to unit length. No word can
  /// be added afterwards. Throws InputError if the shapes disagree or a number is not finite.
  void set_vectors(Matrix words, std::vector<float> text = {});
  /// Null, and empty, without set_vectors(). Copies of a tree share them.
  const Matrix* word_vectors() const { return vectors_.own ? &vectors_.own->words : nullptr; }
  std::span<const float> text_vector() const {
    return vectors_.own ? vectors_.own->text : std::span<const float>();
  }

  /// Whether words()[word] is a number: digits without letters, or a word tagged CD or NUM.
  bool is_number(std::uint32_t word) const;

  /// The head's place in words(), or kNoWord.
  std::uint32_t head(Node n) const { return nodes_[n].head; }

  /// The head's key; the node's own label if it has no head.
  const std::string& head_key(Node n) const {
    return head(n) == kNoWord ? label(n) : words_[head(n)].key;
  }

  bool operator==(const Tree&) const = default;

 private:
  /// It builds in place, since moving a short string costs as much as copying it.
  friend std::vector<Tree> unpack_trees(const PackedTrees& packed);

  struct Entry {
    template <class Label>
    Entry(Label&& text, std::uint32_t first, std::uint32_t count)
        : label(std::forward<Label>(text)), first_child(first), child_count(count) {}

    std::string label;
    std::uint32_t first_child, child_count, head = kNoWord;
    bool is_word = false;
    bool operator==(const Entry&) const = default;
  };
  struct Vectors {
    struct Values {
      Matrix words;
      std::vector<float> text;
      bool operator==(const Values&) const = default;
    };
    std::shared_ptr<const Values> own;
    bool operator==(const Vectors& other) const {
      return own == other.own || (own && other.own && *own == *other.own);
    }
  };
  template <class Label>
  void adopt(Label&& label, std::size_t children);
  /// These say what the node is that was adopted last.
  void make_word(TreeWord&& word);
  void take_head(std::size_t head_child);

  std::vector<Entry> nodes_;
  std::vector<Node> children_, roots_, word_nodes_;
  std::vector<TreeWord> words_;
  Vectors vectors_;
};

using Trees = std::span<const Tree>;

/// Penn brackets on one line. With `heads` a label carries its head, as in (NP[dog::n] ...), which
/// the reader accepts. A forest gets an unlabelled outer bracket, and an empty tree is "(())".
/// With `verbatim` they are as TreeSettings::verbatim reads them: no word has brackets of its own,
/// and a backslash stands before a bracket or space in one.
std::string to_brackets(const Tree& tree, bool heads = false, bool verbatim = false);

/// Trees as arrays, for storage, without their vectors.
struct PackedTrees {
  std::vector<std::string> strings;
  std::vector<std::uint32_t> codes;
  /// Of all words; empty if they are in the order of the text.
  std::vector<std::uint32_t> positions;
};

PackedTrees pack_trees(Trees trees);

/// Throws std::out_of_range if the arrays are not those of pack_trees().
std::vector<Tree> unpack_trees(const PackedTrees& packed);

}  // namespace syntagma
