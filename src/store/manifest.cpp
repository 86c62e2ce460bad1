#include <fmt/core.h>

#include <cstdlib>

#include "syntagma/core/files.hpp"
#include "syntagma/core/hash.hpp"
#include "syntagma/store/artifact.hpp"
#include "syntagma/store/records.hpp"

namespace syntagma {
namespace {

constexpr std::string_view kManifestStart = "syntagma-artifact\t";

std::string checksum_record(std::string_view body) {
  return to_record({"checksum", to_hex(hash_bytes(body))});
}

}  // namespace

std::string to_text(const Manifest& manifest) {
  std::string text = fmt::format("{}{}\n", kManifestStart, kFormatVersion);
  text += to_record({"stage", manifest.stage});
  for (const auto& [key, value] : manifest.settings) text += to_record({"setting", key, value});
  for (const std::string& parent : manifest.parents) text += to_record({"parent", parent});
  for (const std::string& warning : manifest.warnings) text += to_record({"warning", warning});
  text += fmt::format("work\t{:.6f}\t{:.4f}\t{}\n", manifest.seconds, manifest.imbalance,
                      manifest.peak_bytes);
  if (manifest.chain_seconds)
    text += fmt::format("chain\t{:.6f}\t{}\n", *manifest.chain_seconds, manifest.bytes_read);
  for (const Manifest::File& file : manifest.files) {
    text += fmt::format("file\t{}\t{}\t{}\n", file.name, file.bytes, file.modified);
  }
  return text + checksum_record(text);
}

Manifest read_manifest(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  if (!text.starts_with(kManifestStart)) throw DamagedFile(path);
  require_known_format(path, std::strtol(text.c_str() + kManifestStart.size(), nullptr, 10));
  const std::string_view body = std::string_view(text).substr(0, text.rfind("checksum\t"));
  if (text.substr(body.size()) != checksum_record(body)) throw DamagedFile(path);

  Manifest manifest;
  for (Texts& record : parse_records(body)) {
    const std::string& kind = record[0];
    if (kind == "setting") {
      manifest.settings.emplace_back(std::move(record.at(1)), std::move(record.at(2)));
    } else if (kind == "stage") {
      manifest.stage = record.at(1);
    } else if (kind == "parent") {
      manifest.parents.push_back(record.at(1));
    } else if (kind == "warning") {
      manifest.warnings.push_back(record.at(1));
    } else if (kind == "work") {
      manifest.seconds = std::stod(record.at(1));
      manifest.imbalance = std::stod(record.at(2));
      manifest.peak_bytes = std::stoull(record.at(3));
    } else if (kind == "chain") {
      manifest.chain_seconds = std::stod(record.at(1));
      manifest.bytes_read = std::stoull(record.at(2));
    } else if (kind == "file") {
      manifest.files.push_back({record.at(1), std::stoull(record.at(2)), std::stoll(record.at(3))});
    }
  }
  return manifest;
}

}  // namespace syntagma
