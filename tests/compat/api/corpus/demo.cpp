#include "syntagma/corpus/demo.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_corpus_demo() {
  write_demo_data(arg<const std::filesystem::path&>(), arg<std::size_t>(), arg<std::uint64_t>());
}

}  // namespace api
