// A user's table of triples, such as `syntagma triples` prints.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "syntagma/formats/text_stream.hpp"

namespace syntagma {

struct ListedTriple {
  std::string subject, verb, object;  ///< as written; only the verb cannot be empty
  std::uint32_t count = 1;
  std::size_t line = 0;
};

/// The columns are subject, verb, object and, if there is a fourth, count; under a header with
/// those names they may be in any order. Throws InputError.
std::vector<ListedTriple> read_triple_table(const std::filesystem::path& path,
                                            const TextOptions& options);

/// Whether most of the first lines of a file are rows of such a table.
bool looks_like_triple_table(std::string_view opening);

}  // namespace syntagma
