#include "syntagma/trees/nystrom.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Nystrom& self) {
  static_assert(copies<Nystrom>);
  makes<Nystrom>({});
  makes<Nystrom>({.landmarks = field<std::vector<Tree>>(self.landmarks),
                  .projection = field<Matrix>(self.projection)});
  makes<Nystrom>({like(self.landmarks), like(self.projection)});
}

void use_trees_nystrom() {
  is<Nystrom>(fit_nystrom(arg<const TreeKernel&>(), arg<Trees>(), arg<std::size_t>(),
                          arg<std::uint64_t>()));
  is<std::unique_ptr<TreeKernel>>(
      make_nystrom_kernel(arg<std::unique_ptr<TreeKernel>>(), arg<Nystrom>(), arg<bool>()));
}

}  // namespace api
