#include "syntagma/eval/parses.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Parse& self) {
  static_assert(copies<Parse>);
  makes<Parse>({});
  makes<Parse>({.tree = field<Tree>(self.tree),
                .quoted = field<std::string>(self.quoted),
                .where = field<Location>(self.where),
                .failures = field<std::size_t>(self.failures)});
  makes<Parse>({like(self.tree), like(self.quoted), like(self.where), like(self.failures)});
}

void use_eval_parses() {
  is<std::vector<Parse>>(
      read_parses(arg<const std::filesystem::path&>(), arg<const TreeSettings&>()));
  match_parses(arg<std::vector<Parse>&>(), arg<std::span<const std::string_view>>(),
               arg<const std::string&>());
}

}  // namespace api
