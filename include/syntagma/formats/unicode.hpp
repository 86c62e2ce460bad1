// One spelling for each word, whatever its case and however its accents were typed. Bytes that are
// not UTF-8 pass through unchanged.
#pragma once

#include <string>
#include <string_view>

namespace syntagma {

/// In UTF-8. Readers of text drop it wherever it stands.
inline constexpr std::string_view kByteOrderMark = "\uFEFF";

/// `text` in Unicode's composed form (NFC).
std::string to_nfc(std::string_view text);

/// `text` in lower case and NFC.
std::string lower_case(std::string_view text);

/// The same, appended to `out`: a loop can then reuse one string.
void append_lower_case(std::string& out, std::string_view text);

/// `text` with U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(std::string_view text);

/// Whether `text` has a letter of any script.
bool has_letter(std::string_view text);

}  // namespace syntagma
