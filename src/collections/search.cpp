#include "syntagma/collections/search.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "collections/best_matches.hpp"

namespace syntagma {
namespace {

constexpr double kScoreSteps = 1e12;

bool is_better(const TreeMatch& a, const TreeMatch& b) {
  return std::tie(b.score, a.query, a.tree) < std::tie(a.score, b.query, b.tree);
}

std::vector<TreeBlock> tree_blocks(Trees trees, std::size_t length) {
  std::vector<TreeBlock> blocks;
  for (std::size_t first = 0; first < trees.size(); first += length)
    blocks.push_back({trees.subspan(first, std::min(length, trees.size() - first)), first});
  return blocks;
}

}  // namespace

void BestMatches::add(TreeMatch match) {
  if (std::abs(match.score) < 1000)
    match.score = std::round(match.score * kScoreSteps) / kScoreSteps;
  if (heap_.size() == count_) {
    if (count_ == 0 || !is_better(match, heap_.front())) return;
    std::ranges::pop_heap(heap_, is_better);
    heap_.pop_back();
  }
  heap_.push_back(match);
  std::ranges::push_heap(heap_, is_better);
  if (heap_.size() == count_) floor_ = heap_.front().score - 1 / kScoreSteps;
}

void BestMatches::offer(std::size_t query, std::size_t first_tree, std::span<const double> scores) {
  for (std::size_t j = 0; j < scores.size(); ++j) offer({query, first_tree + j, scores[j]});
}

std::vector<TreeMatch> BestMatches::sorted() const {
  std::vector<TreeMatch> matches = heap_;
  std::ranges::sort(matches, is_better);
  return matches;
}

void offer_nearest(const TreeKernel& kernel, TreeBlock queries, TreeBlock trees,
                   std::span<BestMatches> best) {
  const MatrixD scores = kernel.gram(queries.trees, trees.trees);
  for (std::size_t q = 0; q < scores.rows(); ++q)
    best[q].offer(queries.first + q, trees.first, scores.row(q));
}

void offer_pairs(const TreeKernel& kernel, TreeBlock earlier, TreeBlock later,
                 std::size_t min_nodes, BestMatches& best) {
  const MatrixD scores = kernel.gram(earlier.trees, later.trees);
  for (std::size_t i = 0; i < scores.rows(); ++i) {
    if (earlier.trees[i].size() < min_nodes) continue;
    for (std::size_t j = earlier.first == later.first ? i + 1 : 0; j < scores.cols(); ++j) {
      if (later.trees[j].size() >= min_nodes)
        best.offer({earlier.first + i, later.first + j, scores(i, j)});
    }
  }
}

std::vector<TreeMatch> joined_matches(std::span<const BestMatches> best) {
  std::vector<TreeMatch> matches;
  for (const BestMatches& own : best) {
    for (const TreeMatch& match : own.sorted()) matches.push_back(match);
  }
  return matches;
}

std::vector<TreeMatch> nearest_trees(const TreeKernel& kernel, Trees queries, Trees trees,
                                     std::size_t count) {
  std::vector<BestMatches> best(queries.size(), BestMatches(count));
  for (const TreeBlock& rows : tree_blocks(queries, kernel.block_size())) {
    for (const TreeBlock& columns : tree_blocks(trees, kernel.block_size()))
      offer_nearest(kernel, rows, columns, std::span(best).subspan(rows.first));
  }
  return joined_matches(best);
}

std::vector<TreeMatch> similar_pairs(const TreeKernel& kernel, Trees trees, std::size_t count,
                                     std::size_t min_nodes) {
  BestMatches best(count);
  const auto blocks = tree_blocks(trees, kernel.block_size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    for (std::size_t j = i; j < blocks.size(); ++j)
      offer_pairs(kernel, blocks[i], blocks[j], min_nodes, best);
  }
  return best.sorted();
}

}  // namespace syntagma
