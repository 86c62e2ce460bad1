// Archives and compressed data, as libarchive writes them.
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <string>
#include <utility>
#include <vector>

namespace syntagma::test {

/// `files` are names with their content; a name that ends in "/" is a folder's. `format` is such as
/// "zip", "ustar" or "raw", and `filter` such as "xz", or empty.
inline std::string archived(const std::vector<std::pair<std::string, std::string>>& files,
                            const std::string& format, const std::string& filter = "",
                            const std::string& options = "") {
  std::string bytes(1 << 22, '\0');
  std::size_t size = 0;
  archive* const writer = archive_write_new();
  archive_write_set_format_by_name(writer, format.c_str());
  if (!filter.empty()) archive_write_add_filter_by_name(writer, filter.c_str());
  archive_write_set_options(writer, options.c_str());
  archive_write_set_passphrase(writer, "used if the options ask for encryption");
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &size);
  for (const auto& [name, content] : files) {
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, name.ends_with('/') ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry, std::ssize(content));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, size);
}

}  // namespace syntagma::test
