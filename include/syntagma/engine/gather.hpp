// From a job's artifacts to its results.h5.
#pragma once

#include "syntagma/engine/job_plan.hpp"
#include "syntagma/engine/results.hpp"

namespace syntagma {

/// The ranks that did the work.
struct Launch {
  int ranks = 1;
  std::string hosts;  ///< distinct names, joined by commas
};

/// The state of a run: "done", "failed", "running" or "waiting"; and the stage that says why.
std::pair<std::string_view, const StageReport*> run_status(const Run& run,
                                                           const StageReports& reports);

/// Writes the job's results.h5, with the scores of the stages that are done. Readers see the old
/// file or the new one. Throws DamagedFile.
void write_job_results(const JobPlan& plan, const StageReports& reports, const Launch& launch,
                       const TableDeriver& derive);

/// The same, and makes it the output folder's latest.
void gather_results(const JobPlan& plan, const StageReports& reports, const Launch& launch,
                    const TableDeriver& derive);

}  // namespace syntagma
