#include "syntagma/store/artifact.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "core/shared_folder.hpp"
#include "store/slices.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/store/records.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestName = "manifest.tsv";
constexpr const char* kResultName = "result.h5";
constexpr std::string_view kWarningsPrefix = "warnings-of-";
constexpr const char* kRoundSize = "parts_in_round";

std::string part_name(PartId id) { return fmt::format("part-{}-{}.h5", id.round, id.index); }

std::optional<PartId> part_named(const std::string& name) {
  PartId id;
  if (std::sscanf(name.c_str(), "part-%zu-%zu", &id.round, &id.index) != 2) return std::nullopt;
  if (name != part_name(id)) return std::nullopt;  // such as a user's part-0-1.h5.bak
  return id;
}

Manifest::File describe_file(const fs::path& folder, const std::string& name) {
  const std::string path = folder.native() + "/" + name;
  const auto status = status_now(path);
  if (!status) throw DamagedFile(path);
  return {name, static_cast<std::uint64_t>(status->st_size),
          status->st_mtim.tv_sec * 1'000'000'000 + status->st_mtim.tv_nsec};
}

bool is_sealed_name(const std::string& name) { return name == kResultName || part_named(name); }

H5Reader open_sealed(const fs::path& path) {
  try {
    verify_seal(path);
  } catch (const DamagedFile&) {
    // A job checks only the files whose time has changed, so touch this one for the next job.
    ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
    throw;
  }
  return H5Reader(path);
}

/// A part says how many its round has, so that a lost one is never taken for a shorter round.
std::size_t stated_parts(const Artifact& artifact, PartId id) {
  return static_cast<std::size_t>(artifact.part(id.index, id.round).integer(kRoundSize));
}

/// The first part that is missing from a round of which `present` has some.
std::optional<PartId> missing_part(const Artifact& artifact, const std::vector<PartId>& present,
                                   std::size_t round) {
  const auto first = std::ranges::find(present, round, &PartId::round);
  if (first == present.end()) return std::nullopt;
  for (std::size_t i = 0, count = stated_parts(artifact, *first); i < count; ++i) {
    if (!std::ranges::binary_search(present, PartId{round, i})) return PartId{round, i};
  }
  return std::nullopt;
}

void add_new_warning(Texts& warnings, const std::string& warning) {
  if (warnings.size() == kMaxStageWarnings || std::ranges::count(warnings, warning) > 0) return;
  warnings.push_back(warning);
}

void publish_sealed(const fs::path& path, const std::function<void(H5Writer&)>& fill) {
  make_folder(path.parent_path());
  PendingFile pending(path);
  H5Writer file = H5Writer::create(pending.path(), kSealBytes);
  fill(file);
  if (file.empty()) return;
  const bool synced = !file.has_attribute(kUnsynced);
  seal(file);
  synced ? pending.publish() : fs::rename(pending.path(), path);
}

}  // namespace

Artifact Artifact::open(const fs::path& folder) {
  if (fs::is_directory(folder)) {
    Artifact artifact(fs::canonical(folder));
    if (artifact.manifest()) return artifact;
  }
  throw InputError(
      {folder}, "is not a finished artifact",
      "name a folder under OUT/artifacts; `syntagma export OUT --table artifacts` lists them");
}

std::string Artifact::stage() const {
  const std::string whole = name();
  return whole.substr(0, whole.rfind('-'));
}

fs::path Artifact::path_of(PartId id) const { return folder_ / part_name(id); }

H5Reader Artifact::part(std::size_t index, std::size_t round) const {
  return open_sealed(path_of({round, index}));
}

H5Reader Artifact::result() const { return open_sealed(folder_ / kResultName); }

std::size_t Artifact::parts(std::size_t round) const {
  if (const auto finished = manifest()) {
    for (const Manifest::File& file : finished->files) {
      if (const auto id = part_named(file.name); id && id->round == round)
        return stated_parts(*this, *id);
    }
    return 0;
  }
  if (!exists_now(folder_)) throw DamagedFile(folder_ / kManifestName);
  for (const PartId id : existing_parts()) {
    if (id.round == round) return stated_parts(*this, id);
  }
  return 0;
}

std::optional<Manifest> Artifact::manifest() const {
  if (!exists_now(folder_ / kManifestName)) return std::nullopt;
  try {
    return read_manifest(folder_.native() + "/" + kManifestName);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;
    throw;
  }
}

std::vector<Artifact> Artifact::parents() const {
  const auto finished = manifest();
  if (!finished) throw DamagedFile(folder_ / kManifestName);
  std::vector<Artifact> parents;
  for (const std::string& name : finished->parents)
    parents.emplace_back(folder_.parent_path() / name);
  return parents;
}

void Artifact::write_part(PartId id, std::size_t tasks,
                          const std::function<void(H5Writer&)>& fill) const {
  publish_sealed(path_of(id), [&](H5Writer& file) {
    fill(file);
    file.set_integer(kRoundSize, static_cast<std::int64_t>(tasks));
  });
}

void Artifact::write_result(const std::function<void(H5Writer&)>& fill) const {
  publish_sealed(folder_ / kResultName, fill);
}

std::vector<PartId> Artifact::existing_parts() const {
  std::vector<PartId> ids;
  for (const std::string& name : names_in(folder_)) {
    if (const auto id = part_named(name)) ids.push_back(*id);
  }
  std::ranges::sort(ids);
  return ids;
}

bool Artifact::has_all_parts(std::size_t round) const {
  const std::vector<PartId> present = existing_parts();
  return std::ranges::count(present, round, &PartId::round) > 0 &&
         !missing_part(*this, present, round);
}

void Artifact::add_warnings(const std::string& step, const Texts& warnings) const {
  std::string text;
  for (const std::string& warning : warnings) text += to_record({warning});
  if (!text.empty()) write_file(folder_ / (std::string(kWarningsPrefix) + step), text);
}

void Artifact::complete(Manifest manifest, const std::function<bool(std::size_t)>& kept) const {
  const std::vector<PartId> parts = existing_parts();
  std::optional<std::size_t> checked;
  for (const PartId id : parts) {
    if (!kept(id.round)) continue;
    if (std::exchange(checked, id.round) != id.round) {
      if (const auto lost = missing_part(*this, parts, id.round)) throw DamagedFile(path_of(*lost));
    }
    manifest.files.push_back(describe_file(folder_, part_name(id)));
  }
  Texts warnings, to_remove;
  for (const std::string& name : names_in(folder_)) {
    const auto id = part_named(name);
    if (name == kResultName) manifest.files.push_back(describe_file(folder_, name));
    if ((id && !kept(id->round)) || PendingFile::is_pending(name)) to_remove.push_back(name);
    if (!name.starts_with(kWarningsPrefix)) continue;
    for (const Texts& record : parse_records(read_file(folder_ / name)))
      add_new_warning(warnings, record[0]);
    to_remove.push_back(name);
  }
  for (const std::string& warning : manifest.warnings) add_new_warning(warnings, warning);
  manifest.warnings = std::move(warnings);
  write_file(folder_ / kManifestName, to_text(manifest));
  for (const std::string& name : to_remove) fs::remove(folder_ / name);
}

void Artifact::verify(const Manifest& manifest) const {
  for (const Manifest::File& file : manifest.files) {
    const Manifest::File now = describe_file(folder_, file.name);
    if (now.bytes != file.bytes || now.modified != file.modified) verify_seal(folder_ / file.name);
  }
}

bool Artifact::remove_damage() const {
  const auto is_damaged = [](const auto& check) {
    try {
      check();
      return false;
    } catch (const DamagedFile&) {
      return true;
    }
  };
  Texts bad = names_in(folder_);
  std::erase_if(bad, [&](const std::string& name) {
    return !is_sealed_name(name) || !is_damaged([&] { verify_seal(folder_ / name); });
  });
  std::optional<Manifest> finished;
  const bool incomplete = is_damaged([&] {
    finished = manifest();
    if (!finished) return;
    verify(*finished);
    for (const Manifest::File& file : finished->files) {
      if (const auto id = part_named(file.name); id && id->index == 0 && !has_all_parts(id->round))
        throw DamagedFile(folder_);
    }
  });
  if (bad.empty() && !incomplete) return false;
  if (finished) add_warnings("all", finished->warnings);
  fs::remove(folder_ / kManifestName);
  for (const std::string& name : bad) fs::remove(folder_ / name);
  return true;
}

std::vector<fs::path> Artifact::own_files() const {
  std::vector<fs::path> files;
  for (const std::string& name : names_in(folder_)) {
    if (name == kManifestName || is_sealed_name(name) || name.starts_with(kWarningsPrefix) ||
        PendingFile::is_pending(name))
      files.push_back(folder_ / name);
  }
  return files;
}

void Artifact::remove() const {
  if (!fs::is_symlink(folder_)) {  // the artifact of another output folder stays whole
    fs::remove(folder_ / kManifestName);
    for (const fs::path& file : own_files()) fs::remove(file);
  }
  std::error_code not_empty;
  fs::remove(folder_, not_empty);
}

}  // namespace syntagma
