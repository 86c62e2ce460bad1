// Kernels between trees, exact and distributed, behind one interface. docs/trees.md has their
// formulas.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/core/error.hpp"
#include "syntagma/core/matrix.hpp"
#include "syntagma/core/parameter.hpp"
#include "syntagma/core/space.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

struct KernelSettings {
  /// One of kernel_names(), or a weighted sum of them such as "0.7 stk+1 + 0.3 add".
  std::string kind = "tk";
  double lambda = 0.4;               ///< decay with a fragment's size; with gaps, in partial trees
  double mu = 0.4;                   ///< decay with a partial tree's size
  double terminal_factor = 1;        ///< weight of a partial tree's leaves
  double threshold = 0.01;           ///< in smoothed partial trees, less similar words do not match
  bool tags_as_leaves = false;       ///< productions leave words out
  bool as_kelp = false;              ///< tk and subtree as KeLP computes them
  std::size_t dimensions = 1024;     ///< of a distributed tree
  std::uint64_t seed = 1;            ///< of a distributed tree
  bool normalize = true;             ///< k(x,y) / sqrt(k(x,x) k(y,y)), and 0 for an empty tree
  bool zero_function_words = false;  ///< words of the class x, numbers apart, have no vector
  double gamma = 2;                  ///< of the kernel of texts' vectors
  std::size_t iterations = 2;        ///< of wl
  std::size_t repeats = 16;  ///< a compact smoothed tree joins this many vectors of `dimensions`
};

/// A row for each field.
const Parameters<KernelSettings>& kernel_parameters();

/// Every call throws InputError if a value that is not normalized is too large to represent.
class TreeKernel {
 public:
  virtual ~TreeKernel() = default;

  /// k(rows[i], columns[j]). If both are the same span, only half of the work is done.
  virtual MatrixD gram(Trees rows, Trees columns) const = 0;

  /// How many trees a side of gram() should have, to be fast in a few hundred megabytes.
  virtual std::size_t block_size() const { return 2048; }

  /// k(a[i], b[i]); pairs(a, a) gives the self-kernels.
  virtual std::vector<double> pairs(Trees a, Trees b) const = 0;

  /// The length of features(); 0 if the kernel has none.
  virtual std::size_t feature_count() const { return 0; }

  /// One row for each tree, such that inner products of rows are the kernel. A distributed smoothed
  /// tree is laid out as dimensions x word dimensions. Throws InputError if the kernel has none.
  virtual Matrix features(Trees trees) const;
};

/// What a kernel reads besides the trees: a set of these flags. A parameter needs no flag.
enum KernelReads : unsigned {
  kReadsVectors = 1U << 0,
  kReadsLambda = 1U << 1,
  kReadsMu = 1U << 2,  ///< and terminal_factor
  kReadsThreshold = 1U << 3,
  kReadsLeaves = 1U << 4,
  kReadsAsKelp = 1U << 5,
  kReadsDimensions = 1U << 6,  ///< and seed
};

std::vector<std::string> kernel_names();

/// The KernelReads of a kernel or a sum. Throws InputError, at `where`, if `kind` is neither.
unsigned kernel_reads(std::string_view kind, const Location& where = {});

bool reads_parameter(std::string_view kind, const Parameter<KernelSettings>& parameter);

/// Whether any term of `kind` is an estimate of an exact kernel.
bool is_approximate(std::string_view kind);

/// A lower-case `kind` with each distributed kernel replaced by the exact one that it estimates.
std::string exact_kind(std::string kind);

/// `words` is labelled by TreeWord::key, and may be null unless the kernel reads vectors. A word
/// that it lacks gets a random unit vector seeded by its key, and so matches itself. A tree's own
/// vectors come first; if all have them, `words` needs their length and no rows. The terms of a
/// normalized sum are each normalized, and their weights scaled to add up to 1.
/// Throws InputError if a setting is out of range.
std::unique_ptr<TreeKernel> make_kernel(const KernelSettings& settings,
                                        std::shared_ptr<const Space> words = nullptr);

}  // namespace syntagma
