// The small algebra of block Lanczos on G = AᵀA. The basis Q has orthonormal rows, kPanelWidth to a
// block, and T = Q G Qᵀ is block tridiagonal.
#pragma once

#include <optional>

#include "syntagma/core/random.hpp"
#include "syntagma/vectors/svd.hpp"

namespace syntagma {

inline constexpr double kSvdTolerance = 0.02;

/// The sizes of T at which convergence is tested. Each test costs an eigendecomposition, so the
/// first comes about when it may pass.
inline std::size_t first_test_size(std::size_t k) { return 2 * k + 6 * kPanelWidth; }
inline std::size_t next_test_size(std::size_t size) { return size + size / 6; }

/// The Gaussian vectors of `width` numbers that truncated_svd() starts from, as the columns of a
/// panel: `count` of its rows, from `first` on.
Matrix random_start(std::uint64_t seed, std::size_t width, std::size_t first, std::size_t count);

struct BlockTridiagonal {
  std::vector<Matrix> diagonal;
  /// One for each diagonal block. The last is what G sends out of the space: 0 if that is whole.
  std::vector<Matrix> below;

  std::size_t size() const { return diagonal.size() * kPanelWidth; }
};

/// The k leading singular values, with their vectors as weights on the rows of Q; or nothing if a
/// residual is above the `tolerance` of truncated_svd().
std::optional<TruncatedSvd> converged_pairs(const BlockTridiagonal& t, std::size_t k,
                                            double tolerance);

/// Either sign of a singular vector is right. Making its largest number positive lets spaces from
/// different seeds be compared.
void fix_signs(Matrix& basis);

/// The inner products of a panel W, whose columns are to become the next block. Those of several
/// slices of W's rows add up.
struct PanelProducts {
  Matrix with_basis;    ///< QW
  MatrixD with_itself;  ///< WᵀW

  /// Of one slice: `basis` has the columns of Q that go with these rows of W.
  static PanelProducts of(MatrixView<const float> basis, const Matrix& w);
};

/// Makes W orthonormal, and orthogonal to Q, by a Cholesky factor: W − QᵀQW = X R. It needs only
/// the products, so that each slice can be done apart.
class Orthonormalizer {
 public:
  explicit Orthonormalizer(PanelProducts whole);

  const MatrixD& factor() const { return factor_; }  ///< R
  /// If not, rounding has left X short of orthonormal, and it must be the W of another pass.
  bool is_accurate() const { return accurate_; }
  /// One slice of X. A column that has vanished starts afresh at random.
  Matrix apply(MatrixView<const float> basis, Matrix w, Random random) const;

 private:
  Matrix overlap_;
  MatrixD factor_{kPanelWidth, kPanelWidth}, inverse_{kPanelWidth, kPanelWidth};
  bool accurate_ = true;
};

}  // namespace syntagma
