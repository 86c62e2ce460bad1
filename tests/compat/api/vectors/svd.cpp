#include "syntagma/vectors/svd.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TruncatedSvd& self) {
  static_assert(copies<TruncatedSvd>);
  makes<TruncatedSvd>({});
  makes<TruncatedSvd>({.singular_values = field<std::vector<double>>(self.singular_values),
                       .basis = field<Matrix>(self.basis)});
  makes<TruncatedSvd>({like(self.singular_values), like(self.basis)});
}

void use_vectors_svd() {
  is<TruncatedSvd>(truncated_svd(arg<std::span<const SparseWeights>>(), arg<std::size_t>(),
                                 arg<std::size_t>(), arg<std::uint64_t>()));
  is<TruncatedSvd>(truncated_svd(arg<std::span<const SparseWeights>>(), arg<std::size_t>(),
                                 arg<std::size_t>(), arg<std::uint64_t>(), arg<double>()));
}

}  // namespace api
