#include "syntagma/trees/tree.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TreeWord& self, const TreeWord& view) {
  static_assert(copies<TreeWord>);
  makes<TreeWord>({});
  makes<TreeWord>({.form = field<std::string>(self.form), .key = field<std::string>(self.key)});
  makes<TreeWord>({like(self.form), like(self.key)});
  is<bool>(view == self);
}

void use(Tree& self, const Tree& view) {
  static_assert(copies<Tree>);
  makes<Tree>({});
  static_assert(std::is_same_v<Tree::Node, std::uint32_t>);
  is<std::uint32_t>(Tree::kNoWord);
  self.add_word(arg<std::string>(), arg<TreeWord>());
  self.add_word(arg<std::string>(), arg<TreeWord>(), arg<std::size_t>());
  self.add_node(arg<std::string>(), arg<std::size_t>(), arg<std::size_t>());
  self.append(arg<const Tree&>());
  is<Tree::Node>(view.size());
  is<bool>(view.empty());
  is<std::span<const Tree::Node>>(view.roots());
  is<const std::string&>(view.label(arg<Tree::Node>()));
  is<std::span<const Tree::Node>>(view.children(arg<Tree::Node>()));
  is<bool>(view.is_word(arg<Tree::Node>()));
  is<std::span<const TreeWord>>(view.words());
  is<std::uint32_t>(view.head(arg<Tree::Node>()));
  is<const std::string&>(view.head_key(arg<Tree::Node>()));
  is<bool>(view == self);
}

void use(PackedTrees& self) {
  static_assert(copies<PackedTrees>);
  makes<PackedTrees>({});
  makes<PackedTrees>({.strings = field<std::vector<std::string>>(self.strings),
                      .codes = field<std::vector<std::uint32_t>>(self.codes)});
  makes<PackedTrees>({like(self.strings), like(self.codes)});
}

void use_trees_tree() {
  static_assert(std::is_same_v<Trees, std::span<const Tree>>);
  is<std::string>(to_brackets(arg<const Tree&>()));
  is<std::string>(to_brackets(arg<const Tree&>(), arg<bool>()));
  is<PackedTrees>(pack_trees(arg<Trees>()));
  is<std::vector<Tree>>(unpack_trees(arg<const PackedTrees&>()));
}

}  // namespace api
