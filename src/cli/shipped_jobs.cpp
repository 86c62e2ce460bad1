#include "cli/shipped_jobs.hpp"

#include <filesystem>
#include <sstream>

#include "syntagma/core/named_rows.hpp"
#include "syntagma/job/key.hpp"

namespace syntagma {
namespace {

struct ShippedJob {
  std::string_view name, text;
};

constexpr ShippedJob kShippedJobs[] = {
#include <shipped_jobs.inc>
};

/// As a job names a file.
std::string path_in_job(const std::string& path) {
  const std::string whole = std::filesystem::absolute(path);
  std::string escaped;
  for (const char c : whole) escaped.append(c == '$' ? 2 : 1, c);
  return to_toml(Value(escaped));
}

}  // namespace

std::vector<std::string> shipped_job_names() { return names_of(kShippedJobs); }

std::string shipped_job(const std::string& name) {
  std::istringstream lines(std::string(row_named(kShippedJobs, name, "job").text));
  std::string job;
  bool had_parses = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.find("_parses = ") != std::string::npos) {
      had_parses = true;
    } else {
      job += (line.starts_with("files = ") ? "files = \"corpus/*.conllu*\"" : line) + "\n";
    }
  }
  if (had_parses && job.find("\n[parser]") == std::string::npos)
    job += "\n# `syntagma-install-parser spacy` installs it.\n[parser]\nname = \"spacy\"\n";
  return job;
}

std::string on_own_data(const std::string& job, const std::string& train, const std::string& test,
                        const std::string& columns) {
  // A paragraph is a table with the comments above it; the first describes the public benchmark.
  std::string own =
      "# Run it with `syntagma run`; then `syntagma export OUT --stage learner` keeps the model.\n";
  for (std::size_t end = job.find("\n\n"); end != std::string::npos;) {
    const std::size_t begin = end + 1;
    end = job.find("\n\n", begin);
    const std::string paragraph =
        job.substr(begin, end == std::string::npos ? end : end - begin + 1);
    if (paragraph.find("\n[[") == std::string::npos &&
        paragraph.find("\n[sweep") == std::string::npos)
      own += paragraph;
  }
  return own + "\n[[benchmark]]\ntrain = " + path_in_job(train) + "\n" +
         (test.empty() ? "folds = 5" : "test = " + path_in_job(test)) +
         "\n# If the table's header does not say which column is which:\n"
         "# columns = { " +
         columns + " }\n";
}

}  // namespace syntagma
