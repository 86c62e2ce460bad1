#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "syntagma/formats/line_reader.hpp"
#include "syntagma/formats/word_vectors.hpp"

namespace syntagma {
namespace {

using WantedKeys = std::function<bool(std::string_view)>;

constexpr std::size_t kVectorBlockBytes = 1 << 16;
constexpr std::string_view kFastTextModelMark = "\xBA\x16\x4F\x2F";
constexpr std::string_view kCheckDownload = "check that the file is whole, or export it again";

struct VectorHeader {
  std::size_t rows = 0, dimensions = 0;
};

/// Splits at spaces and tabs only: a no-break space is part of a word.
void split_vector_line(std::string_view line, std::vector<std::string_view>& fields) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
  fields.clear();
  for (auto at = line.begin(); (at = std::find_if_not(at, line.end(), blank)) != line.end();) {
    const auto end = std::find_if(at, line.end(), blank);
    fields.emplace_back(at, end);
    at = end;
  }
}

template <class T>
std::optional<T> parse_vector_field(std::string_view field) {
  if (field.starts_with('+')) field.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
  if (error != std::errc() || end != field.data() + field.size()) return {};
  return value;
}

std::optional<float> parse_component(std::string_view field) {
  if (const auto value = parse_vector_field<float>(field)) return value;
  // Files written in double precision have numbers too small for a float.
  if (const auto value = parse_vector_field<double>(field)) return static_cast<float>(*value);
  return {};
}

std::optional<VectorHeader> parse_vector_header(std::span<const std::string_view> fields,
                                                const Location& where) {
  if (fields.size() != 2) return {};
  const auto rows = parse_vector_field<std::size_t>(fields[0]);
  const auto dimensions = parse_vector_field<std::size_t>(fields[1]);
  if (!rows || !dimensions) return {};
  if (*dimensions == 0 || *dimensions > kMaxWordVectorDimensions) {
    throw InputError(where, fmt::format("the header gives {} dimensions", *dimensions),
                     fmt::format("vectors may have 1 to {}", kMaxWordVectorDimensions));
  }
  return VectorHeader{*rows, *dimensions};
}

/// The rows of a file, checked as they come.
class VectorRows {
 public:
  VectorRows(const std::filesystem::path& path, const WantedKeys& wanted)
      : path_(path), wanted_(wanted) {}

  std::size_t seen() const { return seen_; }

  /// `line` is 0 in a binary file.
  void add(std::string_view key, std::span<const float> row, std::size_t line) {
    ++seen_;
    dimensions_ = row.size();
    if (!std::ranges::all_of(row, [](float value) { return std::isfinite(value); })) {
      throw InputError({path_, line},
                       fmt::format("the vector of \"{}\" has a number that is not finite", key),
                       "remove that row, or train the vectors again");
    }
    if (wanted_ && !wanted_(key)) return;
    const std::uint32_t next = labels_.size();
    if (labels_.intern(key) == next) {
      values_.insert(values_.end(), row.begin(), row.end());
    } else if (!std::exchange(warned_, true)) {
      warn({path_, line},
           fmt::format("\"{}\" has a second vector; of each word, the first is used", key));
    }
  }

  Space finish(const std::optional<VectorHeader>& header) && {
    if (header && header->rows != seen_) {
      throw InputError(
          {path_},
          fmt::format("the header gives {} rows, but the file has {}", header->rows, seen_),
          kCheckDownload);
    }
    if (seen_ == 0) throw InputError({path_}, "the file has no vectors", kCheckDownload);
    const std::size_t rows = labels_.size();
    return {std::move(labels_), Matrix(rows, dimensions_, std::move(values_))};
  }

 private:
  std::string path_;
  const WantedKeys& wanted_;
  StringIndex labels_;
  std::vector<float> values_;
  std::size_t seen_ = 0, dimensions_ = 0;
  bool warned_ = false;
};

Space read_text_vectors(const std::filesystem::path& path, const WantedKeys& wanted) {
  LineReader lines(path);
  VectorRows rows(path, wanted);
  std::optional<VectorHeader> header;
  std::size_t dimensions = 0;
  std::vector<std::string_view> fields;
  std::vector<float> row;
  for (std::string_view line; lines.next(line);) {
    split_vector_line(line, fields);
    if (fields.empty()) continue;
    if (dimensions == 0 && (header = parse_vector_header(fields, lines.location()))) {
      dimensions = header->dimensions;
      continue;
    }
    // The numbers are counted from the right, because a word may have spaces in it.
    row.clear();
    for (std::optional<float> value; fields.size() > 1 && (value = parse_component(fields.back()));
         fields.pop_back()) {
      row.push_back(*value);
    }
    std::ranges::reverse(row);
    if (dimensions == 0) dimensions = row.size();
    if (row.empty() || (row.size() < dimensions && fields.size() + row.size() > dimensions)) {
      throw InputError(lines.location(),
                       fmt::format("found \"{:.40}\" where a number should be", fields.back()),
                       "each line must have a word and then its numbers, with decimal points");
    }
    if (row.size() != dimensions) {
      throw InputError(
          lines.location(),
          fmt::format("the row of \"{:.40}\" has {} numbers, but the {} has {}", fields.front(),
                      row.size(), header ? "header" : "first row", dimensions),
          kCheckDownload);
    }
    rows.add({fields.front().begin(), fields.back().end()}, row, lines.line_number());
  }
  return std::move(rows).finish(header);
}

/// A stream, read a block at a time.
class VectorBytes {
 public:
  explicit VectorBytes(const std::filesystem::path& path) : stream_(path) {}

  /// The next `count` bytes, or all that are left; valid until the next call.
  std::string_view peek(std::size_t count) {
    if (buffer_.size() - at_ < count) {
      buffer_.erase(0, std::exchange(at_, 0));
      const std::size_t kept = buffer_.size();
      buffer_.resize(count + kVectorBlockBytes);
      buffer_.resize(kept + stream_.read(std::span(buffer_).subspan(kept)));
    }
    return std::string_view(buffer_).substr(at_, count);
  }
  void skip(std::size_t count) { at_ += count; }

 private:
  InputStream stream_;
  std::string buffer_;
  std::size_t at_ = 0;
};

/// Whether what follows a header is raw numbers. Text has no control bytes; a sample too small to
/// have any by chance is told by the bytes where its first row's last number would be.
bool has_raw_numbers(std::string_view rows) {
  const auto control = [](unsigned char c) {
    return c < ' ' && c != '\t' && c != '\n' && c != '\r';
  };
  if (std::ranges::any_of(rows, control)) return true;
  std::vector<std::string_view> fields;
  split_vector_line(rows.substr(0, rows.find('\n')), fields);
  return rows.size() < kVectorBlockBytes / 2 && fields.size() > 1 &&
         std::ranges::any_of(fields.back(), [](unsigned char c) { return c > '~'; });
}

/// Takes the header if the file is binary.
std::optional<VectorHeader> take_binary_header(VectorBytes& bytes, const std::string& file) {
  const std::string_view start = bytes.peek(kVectorBlockBytes);
  if (start.starts_with(kFastTextModelMark)) {
    throw InputError({file}, "this is a fastText model, not a list of vectors",
                     "give the .vec file that comes with it");
  }
  const std::size_t end = start.find('\n');
  if (end == std::string_view::npos) return {};
  std::vector<std::string_view> fields;
  split_vector_line(start.substr(0, end), fields);
  const auto header = parse_vector_header(fields, {file, 1});
  if (!header || !has_raw_numbers(start.substr(end + 1))) return {};
  bytes.skip(end + 1);
  return header;
}

/// word2vec cuts long words at a byte, which may be inside a character. Returns whether it did.
bool mend_cut_characters(std::string& word) {
  bool mended = false;
  for (std::size_t at = 0; at < word.size();) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&word[at]),
                                         static_cast<utf8proc_ssize_t>(word.size() - at), &code);
    if (length > 0) {
      at += static_cast<std::size_t>(length);
    } else {
      word.replace(at, 1, "\uFFFD");
      mended = true;
    }
  }
  return mended;
}

Space read_binary_vectors(const std::filesystem::path& path, VectorBytes& bytes,
                          VectorHeader header, const WantedKeys& wanted) {
  static_assert(std::endian::native == std::endian::little);
  VectorRows rows(path, wanted);
  std::vector<float> row(header.dimensions);
  const std::size_t row_bytes = row.size() * sizeof(float);
  bool warned = false;
  while (true) {
    while (bytes.peek(1) == "\n") bytes.skip(1);
    const std::string_view next = bytes.peek(kVectorBlockBytes + row_bytes);
    if (next.empty()) return std::move(rows).finish(header);
    const std::size_t space = next.find(' ');
    if (space == std::string_view::npos || next.size() - space - 1 < row_bytes) {
      throw InputError({path},
                       fmt::format("binary row {} of the header's {} has fewer than {} numbers",
                                   rows.seen() + 1, header.rows, header.dimensions),
                       kCheckDownload);
    }
    std::string word(next.substr(0, space));
    if (mend_cut_characters(word) && !std::exchange(warned, true)) {
      warn({path}, fmt::format("the word \"{}\" is not whole UTF-8; such words are kept", word));
    }
    next.copy(reinterpret_cast<char*>(row.data()), row_bytes, space + 1);
    rows.add(word, row, 0);
    bytes.skip(space + 1 + row_bytes);
  }
}

}  // namespace

Space read_word_vectors(const std::filesystem::path& path, const WantedKeys& wanted) {
  if (std::error_code unreadable; std::filesystem::is_regular_file(path, unreadable)) {
    VectorBytes bytes(path);
    if (const auto header = take_binary_header(bytes, path)) {
      return read_binary_vectors(path, bytes, *header, wanted);
    }
  }
  return read_text_vectors(path, wanted);
}

}  // namespace syntagma
