// What the searches for fragments need of a kernel.
#pragma once

#include <set>

#include "kernels/families.hpp"
#include "kernels/symbols.hpp"
#include "syntagma/kernels/fragments.hpp"

namespace syntagma {

class FragmentKernel {
 public:
  /// Throws InputError for bad settings, or a kernel whose fragments cannot be listed.
  FragmentKernel(KernelSettings settings, SharedSpace space);

  double lambda() const { return settings_.lambda; }
  bool smoothed() const { return smoothing_ != Smoothing::none; }

  Symbols productions(const Tree& tree) const {
    return production_symbols(tree, label_symbols(tree, settings_.tags_as_leaves));
  }

  /// What normalizing multiplies each tree by.
  std::vector<double> scales(Trees trees) const;

  /// Of two nodes' head words.
  double similarity(const Tree& a, Tree::Node in_a, const Tree& b, Tree::Node in_b);

  /// The fragment at `root` in which just the nodes `expanded` have their children.
  std::string text(const Tree& tree, Tree::Node root, const std::set<Tree::Node>& expanded) const;

 private:
  KernelSettings settings_;
  SharedSpace space_;
  Smoothing smoothing_;
  WordTable words_;
};

/// The largest weights first, for or against.
void sort_by_weight(std::vector<Fragment>& fragments);

}  // namespace syntagma
