// How processes that share an output folder, on any hosts, know of each other.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>

#include "syntagma/store/table.hpp"

namespace syntagma {

/// A file in OUT/running that a thread writes again every few seconds. One that is not renewed
/// counts as left by a killed process. Its first record is the host, the process and the log.
class Heartbeat {
 public:
  enum class Of { job, collector };

  Heartbeat(const std::filesystem::path& out, Of kind, const std::string& log = "");
  ~Heartbeat();
  /// The further records of the next beat.
  void set(std::string records);

  /// The records of each live one.
  static std::vector<std::vector<Texts>> live(const std::filesystem::path& out, Of kind);
  /// Removes the others.
  static void remove_stale(const std::filesystem::path& out);

 private:
  std::filesystem::path path_;
  std::string first_record_, records_;
  std::mutex mutex_;
  std::condition_variable_any stopped_;
  std::jthread thread_;
};

/// Writes a status file, and its folder. They are advice, so a failure is ignored.
void write_status_file(const std::filesystem::path& path, const std::string& text);
/// Empty unless the file is one: it may vanish at any moment, or be someone else's.
std::vector<Texts> read_status_file(const std::filesystem::path& path);

}  // namespace syntagma
