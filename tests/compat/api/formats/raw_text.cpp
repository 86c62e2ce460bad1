#include "syntagma/formats/raw_text.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(RawTextOptions& self) {
  static_assert(copies<RawTextOptions>);
  makes<RawTextOptions>({});
  makes<RawTextOptions>({.text = field<TextOptions>(self.text),
                         .field = field<std::string>(self.field),
                         .wrapped = field<bool>(self.wrapped)});
  makes<RawTextOptions>({like(self.text), like(self.field), like(self.wrapped)});
}

void use_formats_raw_text() {
  read_paragraphs(arg<const std::filesystem::path&>(), arg<const RawTextOptions&>(),
                  arg<const std::function<void(std::string_view)>&>());
}

}  // namespace api
