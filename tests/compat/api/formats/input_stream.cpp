#include "syntagma/formats/input_stream.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ByteRange& self) {
  static_assert(copies<ByteRange>);
  makes<ByteRange>({});
  makes<ByteRange>({.offset = field<std::uint64_t>(self.offset),
                    .length = field<std::uint64_t>(self.length),
                    .copy = field<std::string_view>(self.copy)});
  makes<ByteRange>({like(self.offset), like(self.length), like(self.copy)});
}

void use(InputStream& self, const InputStream& view) {
  static_assert(moves<InputStream>);
  makes<InputStream>(InputStream(arg<const std::filesystem::path&>()));
  makes<InputStream>(InputStream(arg<const std::filesystem::path&>(), arg<ByteRange>()));
  makes<InputStream>({arg<InputStream&&>()});
  is<std::string_view>(self.peek(arg<std::size_t>()));
  self.skip(arg<std::size_t>());
  is<std::size_t>(self.read(arg<std::span<char>>()));
  is<bool>(view.compressed());
}

}  // namespace api
