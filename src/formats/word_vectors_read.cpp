#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "formats/binary_keys.hpp"
#include "formats/foreign_vectors.hpp"
#include "formats/text_pieces.hpp"
#include "formats/vector_dimensions.hpp"
#include "syntagma/formats/line_reader.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/formats/word_vectors.hpp"

namespace syntagma {
namespace {

using WantedKeys = std::function<bool(std::string_view)>;

constexpr std::size_t kVectorBlockBytes = 1 << 16;
constexpr std::string_view kCheckDownload = "check that the file is whole, or export it again";

struct VectorHeader {
  std::size_t rows = 0, dimensions = 0;
};

/// Splits at spaces and tabs only: a no-break space is part of a word. Stops at twice the fields
/// that a row may have.
void split_vector_line(std::string_view line, std::vector<std::string_view>& fields) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
  fields.clear();
  for (auto at = line.begin(); (at = std::find_if_not(at, line.end(), blank)) != line.end();) {
    const auto end = std::find_if(at, line.end(), blank);
    fields.emplace_back(at, end);
    at = end;
    if (fields.size() > 2 * kMaxWordVectorDimensions) return;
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

std::size_t checked_dimensions(std::size_t count, std::string_view source, const Location& where) {
  if (count > 0 && count <= kMaxWordVectorDimensions) return count;
  throw InputError(where, fmt::format("{} {} dimensions", source, count),
                   fmt::format("vectors may have 1 to {}", kMaxWordVectorDimensions));
}

std::optional<VectorHeader> parse_vector_header(std::span<const std::string_view> fields,
                                                const Location& where) {
  if (fields.size() != 2) return {};
  const auto rows = parse_vector_field<std::size_t>(fields[0]);
  const auto dimensions = parse_vector_field<std::size_t>(fields[1]);
  if (!rows || !dimensions) return {};
  return VectorHeader{*rows, checked_dimensions(*dimensions, "the header gives", where)};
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
                       fmt::format("the vector of \"{:.40}\" has a number that is not finite", key),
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

/// A word and its numbers on each line. A word may have spaces in it, so the numbers are counted
/// from the right.
class TextVectorReader {
 public:
  TextVectorReader(LineReader lines, const WantedKeys& wanted)
      : lines_(std::move(lines)), rows_(lines_.location().file, wanted) {}

  /// Reads no further than it must.
  std::size_t dimensions() && {
    for (std::string_view line; dimensions_ == 0 && lines_.next(line);) read_line(line);
    return dimensions_ > 0 ? dimensions_ : std::move(*this).read().dimensions();
  }

  Space read() && {
    for (std::string_view line; lines_.next(line);) read_line(line);
    // Such words are rare. If they are not, it is the header or the first row that is wrong.
    if (ambiguous_rows_ > 0 && 2 * ambiguous_rows_ >= rows_.seen() + (header_ ? 1 : 0)) {
      throw InputError(first_ambiguous_, first_ambiguity_, kCheckDownload);
    }
    if (ambiguous_rows_ > 0) {
      warn(first_ambiguous_,
           first_ambiguity_ + "; in such rows the first are read as part of the word");
    }
    return std::move(rows_).finish(header_);
  }

 private:
  void read_line(std::string_view line) {
    split_vector_line(line, fields_);
    if (fields_.empty()) return;
    if (dimensions_ == 0 && (header_ = parse_vector_header(fields_, lines_.location()))) {
      dimensions_ = header_->dimensions;
    } else {
      read_row(line);
    }
  }

  std::string wrong_length(std::size_t numbers) const {
    return fmt::format("the row of \"{:.40}\" has {} numbers, but the {} has {}", fields_.front(),
                       numbers, header_ ? "header" : "first row", dimensions_);
  }

  void read_row(std::string_view line) {
    // gensim writes the row of a word that is white space like any other.
    if (fields_.size() == dimensions_ && fields_[0].data() != line.data() &&
        parse_component(fields_[0])) {
      fields_.insert(fields_.begin(), line.substr(0, 1));
    }
    row_.clear();
    for (std::optional<float> value;
         row_.size() + 1 < fields_.size() &&
         (value = parse_component(fields_[fields_.size() - 1 - row_.size()]));) {
      row_.push_back(*value);
    }
    const std::size_t first_number = fields_.size() - row_.size();
    if (dimensions_ == 0 && !row_.empty()) {
      dimensions_ = checked_dimensions(row_.size(), "the first row has", lines_.location());
    }
    if (row_.empty() || (row_.size() < dimensions_ && fields_.size() > dimensions_)) {
      throw InputError(
          lines_.location(),
          fmt::format("found \"{:.40}\" where a number should be", fields_[first_number - 1]),
          "each line must have a word and then its numbers, with decimal points");
    }
    if (row_.size() < dimensions_) {
      throw InputError(lines_.location(), wrong_length(row_.size()), kCheckDownload);
    }
    const auto word = std::span(fields_).first(fields_.size() - dimensions_);
    const std::string_view key(word.front().begin(), word.back().end());
    const bool ends_at_tab =
        word.size() > 1 && line.find('\t') == std::size_t(key.end() - line.begin());
    if (word.size() > 1 && !ends_at_tab) check_word(word, first_number);
    row_.resize(dimensions_);
    std::ranges::reverse(row_);
    rows_.add(key, row_, lines_.line_number());
  }

  /// Checks a word that has spaces. Its fields from `first_number` on look like numbers.
  void check_word(std::span<const std::string_view> word, std::size_t first_number) {
    constexpr std::size_t kMostParts = 8;
    // A numeral may end a word, as in "route 66", and need not be a number too many.
    if (!std::ranges::all_of(word.subspan(first_number), is_numeral)) {
      throw InputError(lines_.location(), wrong_length(row_.size()), kCheckDownload);
    }
    if (word.size() > std::max(dimensions_, kMostParts)) {  // two rows without a line end between
      throw InputError(lines_.location(), wrong_length(fields_.size() - 1), kCheckDownload);
    }
    if (first_number < word.size() && ambiguous_rows_++ == 0) {
      first_ambiguous_ = lines_.location();
      first_ambiguity_ = wrong_length(row_.size());
    }
  }

  LineReader lines_;
  VectorRows rows_;
  std::optional<VectorHeader> header_;
  std::size_t dimensions_ = 0;
  std::vector<std::string_view> fields_;
  std::vector<float> row_;
  std::size_t ambiguous_rows_ = 0;  ///< rows whose word seems to end in a number
  Location first_ambiguous_;
  std::string first_ambiguity_;
};

/// Whether the rows after a header are binary: the first is not a valid line of text, and there are
/// control bytes. A short file may have none, so there any non-ASCII byte in the last field counts.
bool has_raw_numbers(std::string_view rows, std::size_t dimensions) {
  std::vector<std::string_view> fields;
  split_vector_line(rows.substr(0, rows.find('\n')), fields);
  const auto is_number = [](std::string_view field) { return parse_component(field).has_value(); };
  if (fields.size() > dimensions &&
      std::ranges::all_of(std::span(fields).last(dimensions), is_number)) {
    return false;
  }
  const auto control = [](unsigned char c) {
    return c < ' ' && c != '\t' && c != '\n' && c != '\r';
  };
  return std::ranges::any_of(rows, control) ||
         (rows.size() < kVectorBlockBytes / 2 && fields.size() > 1 &&
          std::ranges::any_of(fields.back(), [](unsigned char c) { return c > '~'; }));
}

/// Takes the header if the file is binary.
std::optional<VectorHeader> take_binary_header(InputStream& bytes, const std::string& file) {
  const std::string_view start = bytes.peek(kVectorBlockBytes);
  const std::size_t end = start.find('\n');
  if (end == std::string_view::npos) return {};
  std::vector<std::string_view> fields;
  split_vector_line(start.substr(0, end), fields);
  const auto header = parse_vector_header(fields, {file, 1});
  if (!header || !has_raw_numbers(start.substr(end + 1), header->dimensions)) return {};
  bytes.skip(end + 1);
  return header;
}

Space read_binary_vectors(const std::filesystem::path& path, InputStream& bytes,
                          VectorHeader header, const WantedKeys& wanted) {
  static_assert(std::endian::native == std::endian::little);
  VectorRows rows(path, wanted);
  std::vector<float> row(header.dimensions);
  const std::size_t row_bytes = row.size() * sizeof(float);
  bool warned = false;
  while (true) {
    const bool has_lines = bytes.peek(1) == "\n";
    while (bytes.peek(1) == "\n") bytes.skip(1);
    const std::string_view next = bytes.peek(kMaxWordBytes + 1 + row_bytes);
    if (next.empty()) return std::move(rows).finish(header);
    const std::size_t space = binary_key_end(next, row_bytes, has_lines);
    if (space == std::string_view::npos || next.size() - space - 1 < row_bytes) {
      throw InputError({path},
                       fmt::format("binary row {} of the header's {} has fewer than {} numbers",
                                   rows.seen() + 1, header.rows, header.dimensions),
                       kCheckDownload);
    }
    // word2vec cuts long words at a byte, which may be inside a character.
    const std::string word = valid_utf8(next.substr(0, space));
    if (word != next.substr(0, space) && !std::exchange(warned, true)) {
      warn({path}, fmt::format("the word \"{}\" is not whole UTF-8; such words are kept", word));
    }
    next.copy(reinterpret_cast<char*>(row.data()), row_bytes, space + 1);
    rows.add(word, row, 0);
    bytes.skip(space + 1 + row_bytes);
  }
}

}  // namespace

std::size_t word_vector_dimensions(const std::filesystem::path& path) {
  InputStream bytes(path);
  refuse_foreign_vectors(bytes, path);
  if (const auto header = take_binary_header(bytes, path)) return header->dimensions;
  const WantedKeys all;
  return TextVectorReader(LineReader(TextStream(std::move(bytes), path)), all).dimensions();
}

Space read_word_vectors(const std::filesystem::path& path, const WantedKeys& wanted) {
  InputStream bytes(path);
  refuse_foreign_vectors(bytes, path);
  if (const auto header = take_binary_header(bytes, path)) {
    return read_binary_vectors(path, bytes, *header, wanted);
  }
  return TextVectorReader(LineReader(TextStream(std::move(bytes), path)), wanted).read();
}

}  // namespace syntagma
