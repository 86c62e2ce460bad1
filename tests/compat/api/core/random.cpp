#include "syntagma/core/random.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

struct Items {
  int values[2];
  std::size_t size() const { return 2; }
  int& operator[](std::size_t i) { return values[i]; }
};

void use(Random& self) {
  static_assert(copies<Random>);
  makes<Random>({arg<std::uint64_t>(), arg<std::string_view>()});
  makes<Random>({arg<std::uint64_t>(), arg<std::string_view>(), arg<std::uint64_t>()});
  is<std::uint64_t>(self.next());
  is<double>(self.uniform());
  is<std::uint64_t>(self.below(arg<std::uint64_t>()));
  is<double>(self.normal());
  self.shuffle(arg<Items&>());
}

}  // namespace api
