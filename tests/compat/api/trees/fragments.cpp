#include "syntagma/trees/fragments.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Fragment& self) {
  static_assert(copies<Fragment>);
  makes<Fragment>({});
  makes<Fragment>({.text = field<std::string>(self.text),
                   .weight = field<double>(self.weight),
                   .count = field<std::size_t>(self.count)});
  makes<Fragment>({like(self.text), like(self.weight), like(self.count)});
}

void use_trees_fragments() {
  is<std::vector<Fragment>>(
      shared_fragments(arg<const Tree&>(), arg<const Tree&>(), arg<const KernelSettings&>()));
  is<std::vector<Fragment>>(shared_fragments(arg<const Tree&>(), arg<const Tree&>(),
                                             arg<const KernelSettings&>(),
                                             arg<std::shared_ptr<const Space>>()));
  is<std::vector<Fragment>>(
      heaviest_fragments(arg<Trees>(), arg<std::span<const double>>(), arg<const KernelSettings&>(),
                         arg<std::shared_ptr<const Space>>(), arg<std::size_t>()));
  is<std::vector<Fragment>>(heaviest_fragments(
      arg<Trees>(), arg<std::span<const double>>(), arg<const KernelSettings&>(),
      arg<std::shared_ptr<const Space>>(), arg<std::size_t>(), arg<const Tree*>()));
}

}  // namespace api
