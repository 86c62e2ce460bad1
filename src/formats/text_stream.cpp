#include "syntagma/formats/text_stream.hpp"

#include <fmt/core.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "core/interrupt.hpp"
#include "formats/blocks.hpp"
#include "syntagma/core/simd.hpp"
#include "syntagma/formats/text_memo.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

/// NUL, CR, or a byte that is not ASCII: one that cannot simply be copied.
bool is_special_byte(char c) { return (static_cast<signed char>(c) <= 0) | (c == '\r'); }

/// The number of leading bytes that are not special.
SYNTAGMA_VECTORIZED std::size_t ordinary_prefix(const char* text, std::size_t size) {
  std::size_t i = 0;
  for (; i + 64 <= size; i += 64) {
    unsigned char found = 0;
    for (std::size_t j = 0; j < 64; ++j)
      found |= static_cast<unsigned char>(is_special_byte(text[i + j]));
    if (found != 0) break;
  }
  while (i < size && !is_special_byte(text[i])) ++i;
  return i;
}

SYNTAGMA_VECTORIZED std::size_t count_line_feeds(const char* text, std::size_t size) {
  std::size_t count = 0, i = 0;
  for (; i + 128 <= size; i += 128) {
    unsigned char found = 0;
    for (std::size_t j = 0; j < 128; ++j) found += static_cast<unsigned char>(text[i + j] == '\n');
    count += found;
  }
  for (; i < size; ++i) count += static_cast<std::size_t>(text[i] == '\n');
  return count;
}

std::size_t line_ends_from(const std::string& text, std::size_t start) {
  return count_line_feeds(text.data() + start, text.size() - start);
}

bool is_web_page(std::string_view start) {
  const std::string opening = lower_case(start.substr(0, 14));
  return opening.starts_with("<!doctype html") || opening.starts_with("<html");
}

bool is_tar(std::string_view start) {
  constexpr std::size_t kMagicOffset = 257;
  return start.size() > kMagicOffset && start.substr(kMagicOffset).starts_with("ustar");
}

}  // namespace

/// Turns another encoding into UTF-8.
class TextStream::Converter {
 public:
  explicit Converter(const std::string& name, const Location& where = {})
      : encoding(name), iconv_(iconv_open("UTF-8", name.c_str())) {
    if (reinterpret_cast<std::intptr_t>(iconv_) == -1) {
      throw InputError({where.file}, fmt::format("the encoding '{}' is unknown", name),
                       "set `encoding` to a name that `iconv -l` lists");
    }
  }
  ~Converter() { iconv_close(iconv_); }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  /// Converts `text` from `start` on, in place, as far as it is valid; false if that is not all.
  /// A character that is cut off waits for the next call, unless this is the `last`.
  bool convert(std::string& text, std::size_t start = 0, bool last = true) {
    unconverted_.append(text, start);
    char* in = unconverted_.data();
    std::size_t in_left = unconverted_.size(), out_left = 4 * in_left;
    text.resize(start + out_left);
    char* out = text.data() + start;
    const bool failed = iconv(iconv_, &in, &in_left, &out, &out_left) == SIZE_MAX;
    const bool invalid = failed && (errno == EILSEQ || last);
    text.resize(text.size() - out_left);
    unconverted_.erase(0, unconverted_.size() - in_left);
    return !invalid;
  }

  const std::string encoding;

 private:
  std::string unconverted_;
  iconv_t iconv_;
};

TextStream::TextStream(const std::filesystem::path& path, const TextOptions& options,
                       const std::optional<TextPiece>& piece)
    : input_(path, piece ? piece->range : ByteRange{}),
      options_(options),
      next_(piece ? piece->start : Location{path.native(), 1}),
      is_piece_(piece.has_value()) {}

TextStream::TextStream(InputStream input, const std::filesystem::path& path,
                       const TextOptions& options)
    : input_(std::move(input)), options_(options), next_{path.native(), 1} {}

TextStream::~TextStream() = default;

TextStream::TextStream(TextStream&&) noexcept = default;

void TextStream::choose_encoding() {
  std::string encoding = options_.encoding;
  // A byte-order mark tells the encoding: it is the one in which the first bytes read as a mark.
  if (!pending_.empty() && is_special_byte(pending_[0])) {
    for (const char* unicode : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
      std::string start = pending_.substr(0, 4);
      Converter(unicode).convert(start);
      if (start.starts_with(kByteOrderMark)) encoding = unicode;
    }
  }
  const std::string name = lower_case(encoding);
  if (name.empty() || name == "utf-8" || name == "utf8") return;
  converter_ = std::make_unique<Converter>(encoding, next_);
}

void TextStream::read_block() {
  const std::size_t kept = pending_.size();
  pending_.resize(kept + kReadBlockBytes);
  const std::size_t n = input_.read({pending_.data() + kept, kReadBlockBytes});
  pending_.resize(kept + n);
  ended_ = n < kReadBlockBytes;
  if (!std::exchange(started_, true)) choose_encoding();
  if (converter_ && !converter_->convert(pending_, kept, ended_)) {
    throw InputError({next_.file, next_.line + count_line_ends(pending_)},
                     fmt::format("the text is not valid {}", converter_->encoding),
                     "check the `encoding` key, and that the file is whole");
  }
}

void TextStream::read_stray_byte(unsigned char byte, std::size_t line, std::string& text) {
  altered_ = true;
  if (!warned_) {
    const Location where{next_.file, line};
    const std::string cause = fmt::format("the byte 0x{:02X} is not UTF-8", byte);
    if (!options_.english || !options_.encoding.empty()) {
      throw InputError(where, cause, "name the file's encoding with the `encoding` key");
    }
    warn(where, cause + "; such bytes are read as Windows-1252");
    warned_ = true;
  }
  thread_local std::array<std::string, 256> characters;
  // The five bytes that Windows-1252 leaves undefined are control characters, as in Latin-1.
  for (const char* encoding : {"WINDOWS-1252", "ISO-8859-1"}) {
    if (!characters[byte].empty()) break;
    Converter(encoding).convert(characters[byte] = static_cast<char>(byte));
  }
  text += characters[byte];
}

// Appends `block` to `text` as valid UTF-8 with LF line ends.
// Returns the number of bytes used. The last few wait for the next block, which may continue them.
std::size_t TextStream::clean(std::string_view block, std::string& text) {
  const std::size_t start = text.size();
  const std::size_t limit = ended_ ? block.size() : block.size() - std::min(block.size(), 3UL);
  text.reserve(start + block.size() + kTextPadding);
  const auto line = [&] { return next_.line + line_ends_from(text, start); };
  std::size_t i = 0;
  while (i < limit) {
    const std::size_t run = ordinary_prefix(block.data() + i, limit - i);
    text.append(block, i, run);
    i += run;
    while (i < limit && is_special_byte(block[i])) {
      const std::string_view rest = block.substr(i, 4);
      if (rest[0] == '\0') {
        if (is_tar(block)) {
          throw InputError({next_.file}, "this is a tar archive",
                           "unpack it, and name the files that you want");
        }
        throw InputError({next_.file, line()}, "a NUL byte shows that this is not UTF-8 text",
                         "unpack it if it is an archive, or name its `encoding`");
      }
      if (rest[0] == '\r') {  // CR CR LF is what translating line ends twice leaves
        text += '\n';
        altered_ = true;
        i += rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : 1;
        continue;
      }
      utf8proc_int32_t code = 0;
      const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()),
                                         static_cast<utf8proc_ssize_t>(rest.size()), &code);
      if (size < 0) {
        read_stray_byte(static_cast<unsigned char>(block[i++]), warned_ ? 0 : line(), text);
        continue;
      }
      // Joining files leaves marks in the middle.
      altered_ |= code == 0xfeff;
      if (code != 0xfeff) text.append(rest, 0, static_cast<std::size_t>(size));
      i += static_cast<std::size_t>(size);
    }
  }
  return i;
}

bool TextStream::append_to(std::string& text) {
  const std::size_t start = text.size();
  while (text.size() == start && !ended_) {
    interruption_point();
    read_block();
    pending_.erase(0, clean(pending_, text));
  }
  next_.line += line_ends_from(text, start);
  if (blank_ && !is_piece_) {
    const std::size_t first = text.find_first_not_of(" \t\n", start);
    blank_ = first == std::string::npos;
    if (blank_ && ended_) throw InputError({next_.file}, "the file is empty", "check the path");
    if (!blank_ && is_web_page(std::string_view(text).substr(first))) {
      throw InputError({next_.file}, "this is an HTML page, as a failed download leaves",
                       "download the file itself");
    }
  }
  return text.size() > start;
}

std::size_t count_line_ends(std::string_view text) {
  return count_line_feeds(text.data(), text.size());
}

}  // namespace syntagma
