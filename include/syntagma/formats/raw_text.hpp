// Text that is yet to be parsed: plain, JSON Lines, or either output of WikiExtractor.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "syntagma/formats/text_stream.hpp"

namespace syntagma {

struct RawTextOptions {
  TextOptions text;
  std::string field = "text";  ///< the member of a JSON object that has its text
  bool wrapped = false;        ///< a paragraph runs to a blank line; else it is one line
};

/// Calls `sink` with each paragraph. A file whose first line starts with `{"` is JSON Lines.
/// Throws InputError as LineReader does, and for an object without the field.
void read_paragraphs(const std::filesystem::path& path, const RawTextOptions& options,
                     const std::function<void(std::string_view)>& sink);

}  // namespace syntagma
