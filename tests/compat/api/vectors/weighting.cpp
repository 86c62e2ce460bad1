#include "syntagma/vectors/weighting.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Weighting& self) {
  static_assert(copies<Weighting>);
  makes<Weighting>({});
  makes<Weighting>({.scheme = field<std::string>(self.scheme),
                    .smoothing = field<double>(self.smoothing),
                    .shift = field<double>(self.shift),
                    .keep = field<std::size_t>(self.keep),
                    .normalize = field<bool>(self.normalize)});
  makes<Weighting>({like(self.scheme), like(self.smoothing), like(self.shift), like(self.keep),
                    like(self.normalize)});
}

void use_vectors_weighting() {
  is<std::vector<std::string>>(weighting_schemes());
  is<bool>(weighting_uses_smoothing(arg<std::string_view>()));
  is<bool>(weighting_uses_shift(arg<std::string_view>()));
  is<SparseWeights>(weigh(arg<const SparseCounts&>(), arg<std::span<const std::uint64_t>>(),
                          arg<const Weighting&>()));
}

}  // namespace api
