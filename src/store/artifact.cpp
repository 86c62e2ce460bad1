#include "syntagma/store/artifact.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>

#include "syntagma/core/error.hpp"
#include "syntagma/core/files.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestName = "manifest.tsv";
constexpr const char* kResultName = "result.h5";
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
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) throw DamagedFile(path);
  return {name, static_cast<std::uint64_t>(status.st_size),
          status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

H5Reader open_sealed(const fs::path& path) {
  verify_seal(path);
  return H5Reader(path);
}

void publish_sealed(const fs::path& path, const std::function<void(H5Writer&)>& fill) {
  fs::create_directories(path.parent_path());
  PendingFile pending(path);
  H5Writer file = H5Writer::create(pending.path(), kSealBytes);
  fill(file);
  if (file.empty()) return;
  seal(file);
  pending.publish();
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
    return static_cast<std::size_t>(std::ranges::count_if(finished->files, [&](const auto& file) {
      const auto id = part_named(file.name);
      return id && id->round == round;
    }));
  }
  // A part says how many there are, so that a lost one is never taken for a shorter round.
  if (!fs::exists(folder_)) throw DamagedFile(folder_ / kManifestName);
  for (const PartId id : existing_parts()) {
    if (id.round == round)
      return static_cast<std::size_t>(part(id.index, round).integer(kRoundSize));
  }
  return 0;
}

std::optional<Manifest> Artifact::manifest() const {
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
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder_, absent)) {
    if (const auto id = part_named(entry.path().filename())) ids.push_back(*id);
  }
  std::ranges::sort(ids);
  return ids;
}

void Artifact::complete(Manifest manifest, const std::function<bool(std::size_t)>& kept) const {
  for (const PartId id : existing_parts()) {
    if (kept(id.round)) manifest.files.push_back(describe_file(folder_, part_name(id)));
  }
  if (fs::exists(folder_ / kResultName))
    manifest.files.push_back(describe_file(folder_, kResultName));
  write_file(folder_ / kManifestName, to_text(manifest));

  for (const auto& entry : fs::directory_iterator(folder_)) {
    const auto id = part_named(entry.path().filename());
    if ((id && !kept(id->round)) || PendingFile::is_pending(entry.path())) fs::remove(entry.path());
  }
}

void Artifact::verify(const Manifest& manifest) const {
  for (const Manifest::File& file : manifest.files) {
    const Manifest::File now = describe_file(folder_, file.name);
    if (now.bytes != file.bytes || now.modified != file.modified) verify_seal(folder_ / file.name);
  }
}

void Artifact::remove() const {
  fs::remove(folder_ / kManifestName);
  std::error_code busy;  // another job may be writing there; what it leaves is whole
  fs::remove_all(folder_, busy);
}

}  // namespace syntagma
