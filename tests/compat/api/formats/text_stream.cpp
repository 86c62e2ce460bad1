#include "syntagma/formats/text_stream.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TextOptions& self) {
  static_assert(copies<TextOptions>);
  makes<TextOptions>({});
  makes<TextOptions>(
      {.encoding = field<std::string>(self.encoding), .english = field<bool>(self.english)});
  makes<TextOptions>({like(self.encoding), like(self.english)});
}

void use(TextPiece& self) {
  static_assert(copies<TextPiece>);
  makes<TextPiece>({});
  makes<TextPiece>({.range = field<ByteRange>(self.range), .start = field<Location>(self.start)});
  makes<TextPiece>({like(self.range), like(self.start)});
}

void use(TextStream& self, const TextStream& view) {
  static_assert(moves<TextStream>);
  makes<TextStream>(TextStream(arg<const std::filesystem::path&>()));
  makes<TextStream>(TextStream(arg<const std::filesystem::path&>(), arg<const TextOptions&>(),
                               arg<const std::optional<TextPiece>&>()));
  makes<TextStream>({arg<InputStream>(), arg<const std::filesystem::path&>()});
  makes<TextStream>(
      {arg<InputStream>(), arg<const std::filesystem::path&>(), arg<const TextOptions&>()});
  makes<TextStream>({arg<TextStream&&>()});
  is<bool>(self.append_to(arg<std::string&>()));
  is<const Location&>(view.location());
  is<bool>(view.verbatim());
}

void use_formats_text_stream() { is<std::size_t>(count_line_ends(arg<std::string_view>())); }

}  // namespace api
