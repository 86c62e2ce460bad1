#include "syntagma/job/sources.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <thread>

#include "core/shared_folder.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/hash.hpp"
#include "syntagma/store/records.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

/// A file's times move in ticks, so a write in the same tick as the one before leaves no trace.
/// Waiting for the tick to pass makes every later write show in the stamp.
void await_next_tick(const fs::path& path) {
  using namespace std::chrono;
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return;
  const nanoseconds tick = status.st_ctim.tv_nsec == 0 ? seconds(2) : milliseconds(12);
  const auto age = system_clock::now().time_since_epoch() - seconds(status.st_ctim.tv_sec) -
                   nanoseconds(status.st_ctim.tv_nsec);
  if (abs(age) < tick) std::this_thread::sleep_for(tick - age);
}

void copy_pipe(const fs::path& pipe, const fs::path& copy) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> input(
      pipe == "-" ? ::fdopen(::dup(STDIN_FILENO), "r") : std::fopen(pipe.c_str(), "re"),
      std::fclose);
  std::string block(1 << 16, '\0');
  write_text(copy, [&](const TextSink& write) {
    while (const std::size_t n = input ? std::fread(block.data(), 1, block.size(), input.get()) : 0)
      write({block.data(), n});
    if (!input || std::ferror(input.get()) != 0)
      throw InputError({pipe}, fmt::format("cannot be read: {}", std::strerror(errno)), "");
  });
}

}  // namespace

std::uint64_t file_stamp(const fs::path& path) {
  struct stat status {};
  bool found = false;
  retry_if_stale([&] {
    // Opening makes a network file system ask its server, which a plain stat need not do.
    const int file = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    found = file >= 0 && ::fstat(file, &status) == 0;
    const int error = errno;
    if (file >= 0) ::close(file);
    if (!found && error != ENOENT)
      throw std::system_error(error, std::generic_category(), "cannot read " + path.native());
  });
  if (!found) return 0;
  std::uint64_t stamp = hash_bytes(path.native(), status.st_ino);
  for (const std::int64_t fact : {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                  status.st_ctim.tv_sec, status.st_ctim.tv_nsec}) {
    stamp = combine(stamp, static_cast<std::uint64_t>(fact));
  }
  return stamp;
}

InputError changed_file(const fs::path& path) {
  return {{path},
          "was changed or removed while it was in use",
          "leave inputs alone until the work ends, and run the same command again"};
}

std::optional<std::uint64_t> SourceIndex::content_of(const fs::path& path,
                                                     std::uint64_t stamp) const {
  if (stamp == 0) return std::nullopt;
  if (const auto found = contents_.find(stamp); found != contents_.end()) return found->second;
  await_next_tick(path);
  const std::uint64_t content = hash_file(path);
  if (file_stamp(path) != stamp) return std::nullopt;
  return contents_[stamp] = content;
}

const Source& SourceIndex::file(const fs::path& path, const Location& where) {
  if (const auto found = files_.find(path); found != files_.end()) return found->second;
  std::error_code unknown;
  const fs::file_status status = fs::status(path, unknown);
  const auto refuse = [&](std::string_view cause, std::string_view remedy) {
    throw InputError(where, fmt::format("{} {}", path.native(), cause), remedy);
  };
  if (!fs::exists(status)) refuse("does not exist", "check the path");
  if (fs::is_directory(status)) refuse("is a folder", "name its files, as in folder/*");
  if (!fs::is_regular_file(status)) {
    refuse("is a pipe or a device, which ranks cannot share or read twice", "save it as a file");
  }
  if (::access(path.c_str(), R_OK) != 0) refuse("cannot be read", "check its permissions");

  const std::uint64_t stamp = file_stamp(path);
  changed_ = changed_ || !contents_.contains(stamp);
  const auto content = content_of(path, stamp);
  if (!content) throw changed_file(path);
  first_stamps_[path] = stamp;
  return files_[path] = {path, fs::file_size(path), *content};
}

const Source& SourceIndex::file_or_pipe(const fs::path& path, const fs::path& folder) {
  if (copies_.contains(path)) {
    exists_now(copies_[path]);  // a network file system may not yet show what rank 0 made
  } else if (is_stream(path)) {
    make_folder(folder);
    const fs::path fresh = folder / fmt::format("pipe-{}", ::getpid());
    copy_pipe(path, fresh);
    // Named by its content, so that a command that is still reading another copy keeps it.
    const std::uint64_t content = hash_file(fresh);
    const fs::path copy = folder / ("pipe-" + to_hex(combine(content, copies_.size())));
    if (!fs::exists(copy) || hash_file(copy) != content) fs::rename(fresh, copy);
    fs::remove(fresh);
    copies_[path] = copy;
  }
  return file(copies_.contains(path) ? fs::path(copies_[path]) : path, {});
}

std::string SourceIndex::naming_pipes(std::string message) const {
  for (const auto& [pipe, copy] : copies_) {
    for (std::size_t at = 0; (at = message.find(copy, at)) != std::string::npos;)
      message.replace(at, copy.size(), pipe);
  }
  return message;
}

std::uint64_t SourceIndex::confirm(const Source& source) const {
  constexpr int kTries = 3;  // a touch during the reading is no change
  for (int tries = 0; tries < kTries; ++tries) {
    const std::uint64_t stamp = file_stamp(source.path);
    const auto content = content_of(source.path, stamp);
    if (content == source.content) return stamp;
    if (content) break;
  }
  throw changed_file(source.path);
}

void SourceIndex::confirm_untouched() const {
  for (const auto& [path, stamp] : first_stamps_) {
    if (file_stamp(path) != stamp) throw changed_file(path);
  }
}

std::vector<std::string> SourceIndex::pipes() const {
  std::vector<std::string> names;
  for (const auto& [pipe, copy] : copies_) names.insert(names.end(), {pipe, copy});
  return names;
}

void SourceIndex::learn_pipes(std::span<const std::string> pipes) {
  for (std::size_t i = 0; i + 1 < pipes.size(); i += 2) copies_[pipes[i]] = pipes[i + 1];
}

const Sources& SourceIndex::files(const Paths& paths, const Location& where) {
  if (const auto found = sets_.find(paths.patterns); found != sets_.end()) return found->second;
  Sources sources;
  for (const std::string& pattern : paths.patterns) {
    const std::vector<fs::path> matches = match_files(pattern);
    if (matches.empty()) {
      throw InputError(where, "no file matches " + pattern,
                       "check the path; a relative one starts at the job file's folder");
    }
    for (const fs::path& path : matches) {
      const Source& source = sources.files.emplace_back(file(path, where));
      sources.bytes += source.bytes;
      sources.content = combine(sources.content, source.content);
    }
  }
  return sets_[paths.patterns] = std::move(sources);
}

std::string SourceIndex::known() const {
  std::string text;
  for (const auto& [stamp, content] : contents_) {
    text += to_record({to_hex(stamp), to_hex(content), to_hex(combine(stamp, content))});
  }
  return text;
}

// The third field checks the other two, so a damaged line costs only a second reading of its file.
void SourceIndex::learn(std::string_view known) {
  for (const Texts& record : parse_records(known)) {
    if (record.size() != 3) continue;
    const std::uint64_t stamp = std::strtoull(record[0].c_str(), nullptr, 16);
    const std::uint64_t content = std::strtoull(record[1].c_str(), nullptr, 16);
    if (record[2] == to_hex(combine(stamp, content))) contents_[stamp] = content;
  }
}

}  // namespace syntagma
