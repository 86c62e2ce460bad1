// A job from text that is not in a file, such as the /job of a results file.
#pragma once

#include "syntagma/pipeline/job.hpp"

namespace syntagma {

/// As read_job(). `file` names the job, and is where its errors and relative paths point.
Job parse_job(std::string_view text, const std::filesystem::path& file,
              const std::vector<std::string>& overrides = {});

}  // namespace syntagma
