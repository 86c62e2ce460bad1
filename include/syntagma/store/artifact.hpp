// A stage's output: a folder of immutable, checksummed HDF5 parts, and a manifest written last.
#pragma once

#include <optional>
#include <utility>

#include "syntagma/store/sealed.hpp"

namespace syntagma {

struct Manifest {
  struct File {
    std::string name;
    std::uint64_t bytes = 0;
    std::int64_t modified = 0;  ///< nanoseconds
  };

  std::string stage;
  /// The job keys that the stage read, defaults included, with their values in TOML.
  std::vector<std::pair<std::string, std::string>> settings;
  Texts parents;  ///< names of folders beside this one
  Texts warnings;
  double seconds = 0;  ///< summed over the tasks
  double imbalance = 1;
  std::uint64_t peak_bytes = 0;
  std::vector<File> files;
  /// The least time on any number of ranks: each round's planning and its longest task, and the
  /// finish. Release 0.1 did not record it.
  std::optional<double> chain_seconds;
  std::uint64_t bytes_read = 0;
};

/// A manifest as lines of tab-separated fields, the last its checksum, and back. Reading throws
/// DamagedFile, or InputError for a newer format.
std::string to_text(const Manifest& manifest);
Manifest read_manifest(const std::filesystem::path& path);

/// The most warnings that a stage shows and keeps.
inline constexpr std::size_t kMaxStageWarnings = 20;

/// Names a part: the one written by task `index` of a round.
struct PartId {
  std::size_t round = 0, index = 0;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the implicit comparison with 0
  auto operator<=>(const PartId&) const = default;
};

class Artifact {
 public:
  Artifact() = default;
  explicit Artifact(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// An artifact that the user named. Throws InputError unless the folder is a finished one.
  static Artifact open(const std::filesystem::path& folder);

  const std::filesystem::path& folder() const { return folder_; }
  /// "<stage>-<key>".
  std::string name() const { return folder_.filename(); }
  std::string stage() const;

  /// What a task wrote, and what the stage's finish() wrote. Both throw DamagedFile.
  H5Reader part(std::size_t index, std::size_t round = 0) const;
  H5Reader result() const;
  /// The number of parts of a finished round.
  std::size_t parts(std::size_t round = 0) const;

  /// Empty while the artifact is unfinished. Throws DamagedFile, or InputError for a newer format.
  std::optional<Manifest> manifest() const;
  /// The artifacts that a finished one was made from, in the order its stage asked for them.
  std::vector<Artifact> parents() const;

  // The rest is for the scheduler.

  /// `tasks` is the number of parts that the round will have.
  void write_part(PartId id, std::size_t tasks, const std::function<void(H5Writer&)>& fill) const;
  void write_result(const std::function<void(H5Writer&)>& fill) const;
  /// The parts that exist now, sorted.
  std::vector<PartId> existing_parts() const;
  /// Whether a round has parts, and as many as they say that it should.
  bool has_all_parts(std::size_t round) const;
  /// Keeps a step's warnings until complete() puts them in the manifest. `step` names it.
  void add_warnings(const std::string& step, const Texts& warnings) const;
  /// Lists the result and the parts of the rounds that `kept` accepts in the manifest, writes it,
  /// and removes the other parts. Throws DamagedFile if a round lacks one.
  void complete(Manifest manifest, const std::function<bool(std::size_t round)>& kept) const;
  /// Checks the files of `manifest`, reading those whose size or time changed. Throws DamagedFile.
  void verify(const Manifest& manifest) const;
  std::filesystem::path path_of(PartId id) const;
  /// Makes it unfinished again, without the files that fail their checksums, if any is damaged or
  /// missing. Returns whether it did.
  bool remove_damage() const;
  /// The files in the folder that the store wrote.
  std::vector<std::filesystem::path> own_files() const;
  /// Removes those, and then the folder unless it holds something else. The manifest goes first, so
  /// that no reader takes the rest for finished.
  void remove() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace syntagma
