#include "formats/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <clocale>
#include <utility>

#include "syntagma/core/error.hpp"

namespace syntagma {

bool is_archive(std::string_view start) {
  return start.starts_with("PK\3\4") || start.starts_with("\3757zXZ") ||
         (start.starts_with("BZh") && start.size() >= 10 && start.substr(4, 6) == "1AY&SY");
}

ArchiveReader::ArchiveReader(std::string path, std::string_view start,
                             std::function<std::string_view()> next_block)
    : path_(std::move(path)),
      start_(start),
      next_block_(std::move(next_block)),
      zip_(start.starts_with("PK")),
      archive_(archive_read_new(), archive_read_free) {
  archive* const reader = archive_.get();
  const auto support = zip_                       ? archive_read_support_format_zip_streamable
                       : start.starts_with("BZh") ? archive_read_support_filter_bzip2
                                                  : archive_read_support_filter_xz;
  // Any other answer means that libarchive would start a program to do the work.
  if (support(reader) != ARCHIVE_OK) {
    throw InputError({path_}, "libarchive was built without this format", "unpack the file");
  }
  if (!zip_) archive_read_support_format_raw(reader);

  const auto give_block = [](archive*, void* context, const void** data) -> la_ssize_t {
    auto& self = *static_cast<ArchiveReader*>(context);
    try {
      const auto block = self.start_.empty() ? self.next_block_() : std::exchange(self.start_, {});
      *data = block.data();
      self.bytes_given_ += std::ssize(block);
      return std::ssize(block);
    } catch (...) {
      self.read_error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  if (archive_read_open(reader, this, nullptr, give_block, nullptr) != ARCHIVE_OK) {
    refuse(archive_error_string(reader));
  }
  if (!zip_ && archive_filter_code(reader, 0) == ARCHIVE_FILTER_NONE) refuse("bad header");
}

std::optional<std::string> ArchiveReader::next_file() {
  // libarchive drops a name that the thread's locale cannot spell.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  for (archive_entry* entry = nullptr;;) {
    const locale_t previous = uselocale(utf8);
    const int status = archive_read_next_header(archive_.get(), &entry);
    uselocale(previous);
    if (status == ARCHIVE_EOF) break;
    if (status < ARCHIVE_WARN) refuse(archive_error_string(archive_.get()));
    const char* const spelt = archive_entry_pathname(entry);
    const std::string name = spelt != nullptr ? spelt : "?";
    if (name.ends_with('/') || name.starts_with("__MACOSX/") || name.ends_with(".DS_Store")) {
      continue;
    }
    if (archive_entry_is_encrypted(entry) == 0) return name;
    throw InputError({path_}, "the zip archive is encrypted", "unpack it with its password");
  }
  // libarchive takes a bzip2 stream whose header is damaged for the end of the data.
  if (!zip_ &&
      (archive_filter_bytes(archive_.get(), -1) < bytes_given_ || !next_block_().empty())) {
    refuse("other bytes follow the last whole stream");
  }
  return {};
}

std::size_t ArchiveReader::read(std::span<char> buffer) {
  const la_ssize_t size = archive_read_data(archive_.get(), buffer.data(), buffer.size());
  if (size < 0) refuse(archive_error_string(archive_.get()));
  return static_cast<std::size_t>(size);
}

void ArchiveReader::refuse(const char* fault) const {
  if (read_error_) std::rethrow_exception(read_error_);
  const std::string_view detail = fault != nullptr ? fault : "it ends too soon";
  throw InputError({path_},
                   fmt::format("the compressed data is damaged or cut short ({})",
                               detail.substr(0, detail.find('\n'))),
                   "copy or download the file again; if another program can unpack it, do that");
}

}  // namespace syntagma
