#include "syntagma/engine/graph.hpp"

#include "syntagma/core/hash.hpp"

namespace syntagma {

std::optional<std::uint32_t> Graph::find(std::uint64_t digest) const {
  const auto found = by_digest_.find(digest);
  if (found == by_digest_.end()) return std::nullopt;
  return found->second;
}

std::uint32_t Graph::add(std::uint64_t digest, StageNode node) {
  node.stage->digest_ = digest;
  node.stage->artifact_ =
      Artifact(out_.native() + "/artifacts/" + std::string(node.name) + "-" + to_hex(digest));
  const auto place = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back(std::move(node));
  by_digest_[digest] = place;
  return place;
}

}  // namespace syntagma
