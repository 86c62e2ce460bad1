// The status files that launches leave in the output folder: what is running, and what has failed.
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <map>

#include "engine/heartbeat.hpp"
#include "syntagma/engine/survey.hpp"
#include "syntagma/store/records.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;
using StageState = StageReport::State;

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
  std::map<std::string, Texts> failures;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(graph.out() / "failures", absent)) {
    if (const auto records = read_status_file(entry); !records.empty())
      failures[entry.path().filename()] = records[0];
  }
  std::map<std::string, std::string> running;
  for (const auto& records : Heartbeat::live(graph.out(), Heartbeat::Of::job)) {
    for (std::size_t i = 1; i < records.size(); ++i) running[records[i][0]] = records[0][2];
  }
  for (std::size_t i = 0; i < reports.size(); ++i) {
    StageReport& report = reports[i];
    if (report.finished()) continue;
    const std::string name = graph.nodes()[i].stage->artifact().name();
    if (const auto live = running.find(name); live != running.end()) {
      report.state = StageState::running;
      report.log = live->second;
    } else if (const auto failed = failures.find(name); failed != failures.end()) {
      const Texts& record = failed->second;
      report.state = StageState::failed;
      report.failure = {record[0] == "2" ? 2 : 1, record[1]};
      report.log = record[2];
    }
  }
  spread_failures(graph, reports);
}

bool has_live_job(const fs::path& out) { return !Heartbeat::live(out, Heartbeat::Of::job).empty(); }

// A job and a collector each write their own file and then look for the other's, so at least one
// of them sees the other. File locks would be simpler, but many cluster file systems have none.
CollectorLock::CollectorLock(const fs::path& out)
    : heartbeat_(std::make_unique<Heartbeat>(out, Heartbeat::Of::collector)) {
  if (has_live_job(out)) throw InputError({out}, "a job is running here", "wait until it ends");
  Heartbeat::remove_stale(out);
}

CollectorLock::~CollectorLock() = default;

StatusFiles::StatusFiles(const Graph& graph)
    : graph_(graph),
      log_(log_path()),
      heartbeat_(std::make_unique<Heartbeat>(graph.out(), Heartbeat::Of::job, log_)) {
  while (!Heartbeat::live(graph.out(), Heartbeat::Of::collector).empty())
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  Heartbeat::remove_stale(graph.out());
}

StatusFiles::~StatusFiles() { Heartbeat::remove_stale(graph_.out()); }

void StatusFiles::running(const StageReports& reports) const {
  std::string text;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (reports[i].state == StageState::running)
      text += to_record({graph_.nodes()[i].stage->artifact().name()});
  }
  heartbeat_->set(std::move(text));
}

void StatusFiles::failed(std::uint32_t stage, const Failure& failure) const {
  write_status_file(graph_.out() / "failures" / graph_.nodes()[stage].stage->artifact().name(),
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
