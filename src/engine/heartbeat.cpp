#include "engine/heartbeat.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "core/shared_folder.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/engine/survey.hpp"
#include "syntagma/store/records.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kBeatInterval{3}, kHeartbeatLife{60};

std::string heartbeat_name(const std::string& host, const std::string& process,
                           Heartbeat::Of kind) {
  return fmt::format("{}-{}{}", host, process, kind == Heartbeat::Of::job ? "" : ".gc");
}

bool is_old(const fs::path& file) {
  std::error_code gone;
  const fs::file_time_type written = fs::last_write_time(file, gone);
  return !gone && fs::file_time_type::clock::now() - written > kHeartbeatLife;
}

struct FoundHeartbeat {
  fs::path file;
  std::vector<Texts> records;
  bool live;
};

std::vector<FoundHeartbeat> find_heartbeats(const fs::path& out, Heartbeat::Of kind) {
  std::vector<FoundHeartbeat> found;
  for (const std::string& name : names_in(out / "running")) {
    const fs::path entry = out / "running" / name;
    auto records = read_status_file(entry);
    if (records.empty()) continue;
    const std::string &host = records[0][0], &process = records[0][1];
    if (name != heartbeat_name(host, process, kind)) continue;
    const bool ended =
        host == host_name() && ::kill(std::atoi(process.c_str()), 0) != 0 && errno == ESRCH;
    found.push_back({entry, std::move(records), !ended && !is_old(entry)});
  }
  return found;
}

}  // namespace

void write_status_file(const fs::path& path, const std::string& text) {
  Failure::of([&] {
    make_folder(path.parent_path());
    write_file(path, text);
  });
}

std::vector<Texts> read_status_file(const fs::path& path) {
  std::vector<Texts> records;
  Failure::of([&] {
    if (fs::is_regular_file(path)) records = parse_records(read_file(path));
  });
  if (!records.empty() && records[0].size() != 3) records.clear();
  return records;
}

Heartbeat::Heartbeat(const fs::path& out, Of kind, const std::string& log)
    : path_(out / "running" / heartbeat_name(host_name(), std::to_string(::getpid()), kind)),
      first_record_(to_record({host_name(), std::to_string(::getpid()), log})) {
  write_status_file(path_, first_record_);
  thread_ = std::jthread([this](const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!stopped_.wait_for(lock, stop, kBeatInterval, [&] { return stop.stop_requested(); })) {
      const std::string text = first_record_ + records_;
      lock.unlock();
      write_status_file(path_, text);
      lock.lock();
    }
  });
}

Heartbeat::~Heartbeat() {
  thread_ = {};  // stops it and waits
  std::error_code absent;
  fs::remove(path_, absent);
}

void Heartbeat::set(std::string records) {
  const std::scoped_lock lock(mutex_);
  records_ = std::move(records);
}

std::vector<std::vector<Texts>> Heartbeat::live(const fs::path& out, Of kind) {
  std::vector<std::vector<Texts>> records;
  for (FoundHeartbeat& found : find_heartbeats(out, kind)) {
    if (found.live) records.push_back(std::move(found.records));
  }
  return records;
}

void Heartbeat::remove_stale(const fs::path& out) try {
  std::error_code absent;
  for (const Of kind : {Of::job, Of::collector}) {
    for (const FoundHeartbeat& found : find_heartbeats(out, kind)) {
      if (!found.live) fs::remove(found.file, absent);
    }
  }
  for (const auto& entry : fs::directory_iterator(out / "running", absent)) {
    if (PendingFile::is_pending(entry) && is_old(entry)) fs::remove(entry, absent);
  }
} catch (const std::system_error&) {
  // The next launch tries again.
}

}  // namespace syntagma
