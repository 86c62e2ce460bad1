// Refusing a job that cannot fit, before any work.
#pragma once

#include "syntagma/engine/job_plan.hpp"

namespace syntagma {

extern const Key<std::string> kSlurmMemory;

/// The bytes that a key such as "4G" stands for, if it is set. Throws InputError.
std::optional<double> size_setting(const Settings& settings, const Key<std::string>& key);

/// The memory of a rank here: Slurm's allowance within a Slurm job, else the machine's memory.
double available_memory();

/// Throws InputError, with the setting to change, if a stage that is not finished is expected to
/// need more than limits.memory, or without that key more than `available` bytes.
void check_memory(const JobPlan& plan, const StageReports& reports, double available);

}  // namespace syntagma
