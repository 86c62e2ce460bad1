// The status files that launches leave in the output folder: what is running, and what has failed.
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <map>

#include "syntagma/core/files.hpp"
#include "syntagma/engine/survey.hpp"
#include "syntagma/store/records.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;
using StageState = StageReport::State;

constexpr std::chrono::seconds kHeartbeatLife{60};

// The records of each note in a folder, by the note's file name. A note may vanish at any moment.
std::map<std::string, std::vector<Texts>> notes_in(const fs::path& folder, bool fresh_only) {
  std::map<std::string, std::vector<Texts>> notes;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    if (PendingFile::is_pending(entry.path())) continue;
    Failure::of([&] {
      if (fresh_only && fs::file_time_type::clock::now() - entry.last_write_time() > kHeartbeatLife)
        return;
      auto records = parse_records(read_file(entry.path()));
      if (!records.empty() && records[0].size() == 3)
        notes[entry.path().filename()] = std::move(records);
    });
  }
  return notes;
}

// A heartbeat is a record of host, process and log, then one for each running artifact.
std::map<std::string, std::vector<Texts>> live_heartbeats(const fs::path& out) {
  auto notes = notes_in(out / "running", true);
  std::erase_if(notes, [](const auto& note) {
    const Texts& launch = note.second[0];
    return launch[0] == host_name() && ::kill(std::atoi(launch[1].c_str()), 0) != 0 &&
           errno == ESRCH;
  });
  return notes;
}

void write_note(const fs::path& path, const std::string& text) {
  Failure::of([&] {
    fs::create_directories(path.parent_path());
    write_file(path, text);
  });
}

std::string log_path() {
  if (const char* named = std::getenv("SYNTAGMA_LOG")) return named;
  std::error_code unknown;
  const fs::path target = fs::read_symlink("/proc/self/fd/2", unknown);
  return fs::is_regular_file(target, unknown) ? target.native() : "";
}

// Gives each waiting stage the failure of a failed parent.
void spread_failures(const Graph& graph, StageReports& reports) {
  for (std::size_t i = 0; i < reports.size(); ++i) {
    for (const std::uint32_t parent : graph.nodes()[i].parents) {
      if (reports[i].state != StageState::waiting || !reports[parent].failure) continue;
      reports[i].state = StageState::failed;
      reports[i].failure = reports[parent].failure;
      reports[i].log = reports[parent].log;
    }
  }
}

}  // namespace

std::string host_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

void read_status_files(const Graph& graph, StageReports& reports) {
  const auto failures = notes_in(graph.out() / "failures", false);
  std::map<std::string, std::string> running;
  for (const auto& [name, records] : live_heartbeats(graph.out())) {
    for (std::size_t i = 1; i < records.size(); ++i) running[records[i][0]] = records[0][2];
  }
  for (std::size_t i = 0; i < reports.size(); ++i) {
    StageReport& report = reports[i];
    if (report.finished()) continue;
    const std::string name = graph.nodes()[i].stage->artifact().name();
    if (const auto live = running.find(name); live != running.end()) {
      report.state = StageState::running;
      report.log = live->second;
    } else if (const auto note = failures.find(name); note != failures.end()) {
      const Texts& record = note->second[0];
      report.state = StageState::failed;
      report.failure = {record[0] == "2" ? 2 : 1, record[1]};
      report.log = record[2];
    }
  }
  spread_failures(graph, reports);
}

bool has_live_job(const fs::path& out) { return !live_heartbeats(out).empty(); }

StatusFiles::StatusFiles(const Graph& graph)
    : graph_(graph),
      heartbeat_(graph.out() / "running" / fmt::format("{}-{}", host_name(), ::getpid())),
      log_(log_path()) {}

StatusFiles::~StatusFiles() {
  std::error_code absent;
  fs::remove(heartbeat_, absent);
}

void StatusFiles::running(const StageReports& reports) const {
  std::string text = to_record({host_name(), std::to_string(::getpid()), log_});
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (reports[i].state == StageState::running)
      text += to_record({graph_.nodes()[i].stage->artifact().name()});
  }
  write_note(heartbeat_, text);
}

void StatusFiles::failed(std::uint32_t stage, const Failure& failure) const {
  write_note(graph_.out() / "failures" / graph_.nodes()[stage].stage->artifact().name(),
             to_record({std::to_string(failure.status), failure.message, log_}));
}

void StatusFiles::retrying(const StageReports& reports) const {
  const fs::path folder = graph_.out() / "failures";
  std::error_code absent;
  if (!fs::exists(folder, absent)) return;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (reports[i].state == StageState::waiting)
      fs::remove(folder / graph_.nodes()[i].stage->artifact().name(), absent);
  }
}

}  // namespace syntagma
