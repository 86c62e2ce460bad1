// Words too common to say anything of their neighbours.
#pragma once

#include <filesystem>

#include "syntagma/core/string_index.hpp"
#include "syntagma/formats/text_stream.hpp"

namespace syntagma {

/// English function words, and the lightest verbs and adverbs, in lower case and without tags.
const StringIndex& english_stopwords();

/// A user's list, lower-cased: words or keys ("be::v") separated by white space or commas. A line
/// that starts with "# " is a comment. Throws InputError as LineReader does.
StringIndex read_stopwords(const std::filesystem::path& path, const TextOptions& options = {});

/// Whether the list has the key or its lemma.
bool is_stopword(const StringIndex& stopwords, std::string_view key);

}  // namespace syntagma
