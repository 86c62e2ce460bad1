#include "syntagma/vectors/huffman.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(HuffmanTree::Step& self) {
  static_assert(copies<HuffmanTree::Step>);
  makes<HuffmanTree::Step>({});
  makes<HuffmanTree::Step>({.node = self.node, .branch = self.branch});
}

void use(HuffmanTree&, const HuffmanTree& view) {
  static_assert(copies<HuffmanTree>);
  makes<HuffmanTree>({});
  makes<HuffmanTree>(HuffmanTree(arg<std::span<const std::uint64_t>>()));
  is<std::span<const HuffmanTree::Step>>(view.path(arg<std::uint32_t>()));
}

}  // namespace api
