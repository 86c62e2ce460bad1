// Files of jobs/, as `syntagma init` offers them.
#pragma once

#include <string>
#include <vector>

namespace syntagma {

std::vector<std::string> shipped_job_names();

/// It parses its texts itself, and reads the user's corpus if it reads one.
std::string shipped_job(const std::string& name);

/// `job` with one model and no baselines, on the user's own table. Without `test` it is scored by
/// cross-validation.
std::string on_own_data(const std::string& job, const std::string& train, const std::string& test,
                        const std::string& columns);

}  // namespace syntagma
