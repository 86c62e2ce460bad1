#include "syntagma/formats/compress.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_formats_compress() {
  is<std::string>(compress_zstd(arg<std::string_view>()));
  is<std::string>(compress_quickly(arg<std::string_view>()));
}

}  // namespace api
