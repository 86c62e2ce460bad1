#include <fmt/ranges.h>

#include <sstream>
#include <utility>

#include "cli/file_arguments.hpp"
#include "cli/shipped_jobs.hpp"
#include "syntagma/cli/command.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/job/key.hpp"

namespace syntagma {
namespace {

// In these jobs each key, set or commented out, gets its help as a comment.
constexpr std::string_view kVerbJob =
    R"(# Word vectors and verb tensors from a parsed corpus, scored on two benchmarks of phrases.
# `syntagma parse` makes such a corpus, and `syntagma fetch gs11 ks14` gets the benchmarks.

[corpus]
files = "corpus/*.conllu*"
# on_error = "skip"

# These suit millions of tokens. For billions, remove them.
[triples]
patterns = "rich"
min_count = 1
min_noun_count = 20

[vectors]
# method = "pv"
dimensions = 100
weighting = "ppmi"
smoothing = 0.75
exponent = 0.5

[verbs]
# train = "benchmarks"
# held_out = 0.1

[phrases]
# adjectives = "full"

[[benchmark]]
name = "gs11"
test = "${SYNTAGMA_DATA}/eval/gs11/GS2011data.txt"

[[benchmark]]
name = "ks14"
test = "${SYNTAGMA_DATA}/eval/ks14/svo_diff_emnlp2013_turk.txt"

# A run for each combination. Only cp has a rank, so these are five.
[sweep]
"verbs.model" = ["add", "cp", "full"]
"verbs.rank" = [5, 20, 50]
)";

constexpr std::string_view kTreeJob =
    R"(# A classifier of texts from their parse trees, on TREC's questions.
# `syntagma-install-parser spacy` gets the parser, and `syntagma fetch trec` the questions.

[parser]
name = "spacy"

# Kernels such as stk0 compare words by their vectors, from a corpus or from a file.
[corpus]
files = "corpus/*.conllu*"

[vectors]
# method = "file"
# path = "glove.txt"
weighting = "ppmi"

[kernel]
lambda = 0.4
heads = "semantic"

[learner]
c = 10

[[benchmark]]
name = "trec"
train = "${SYNTAGMA_DATA}/eval/trec/train_5500.label"
test = "${SYNTAGMA_DATA}/eval/trec/TREC_10.label"
# columns = { a = "question", label = "topic" }

# A run for each value. Keys under [tune] are instead chosen by cross-validation on `train`.
[sweep]
"kernel.kind" = ["tk", "stk0"]
)";

constexpr std::string_view kSlurmSection = R"(
# For `syntagma submit`. `syntagma keys` lists the other keys of every section.
[slurm]
# partition = "compute"
# time = "4:00:00"
# ranks = 32
)";

std::string as_comment(std::string_view help) {
  constexpr std::size_t kWidth = 100;
  std::string text, line = "#";
  std::istringstream words{std::string(help)};
  for (std::string word; words >> word; line += " " + word) {
    if (line.size() + word.size() >= kWidth) text += std::exchange(line, "#") + "\n";
  }
  return text + line + "\n";
}

/// The key that a line sets or would set; null if it is another kind of line.
const AnyKey* key_of_line(std::string line, const std::string& section) {
  if (line.starts_with("# ")) line.erase(0, 2);
  const std::size_t end = line.find(" = ");
  if (end == std::string::npos) return nullptr;
  const std::string name =
      section == "sweep" ? line.substr(1, end - 2) : section + "." + line.substr(0, end);
  const AnyKey* key = find_key(name);
  if (key == nullptr) throw std::logic_error("init writes the unknown key " + name);
  return key;
}

std::string with_help(const std::string& job) {
  std::string text, section;
  std::istringstream lines(job);
  for (std::string line; std::getline(lines, line); text += line + "\n") {
    if (line.starts_with('[')) {
      const std::size_t start = line.find_first_not_of('[');
      section = line.substr(start, line.find(']') - start);
    } else if (const AnyKey* key = key_of_line(line, section)) {
      text += as_comment(key->help);
    }
  }
  return text;
}

class InitCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("KIND", &kind_, fmt::format("One of {}", fmt::join(kinds(), ", ")));
    arguments.optional(
        "--train", &train_,
        "With encoder-trec, encoder-pairs, ranking or relations: your own table, with labels");
    arguments.optional("--test", &test_,
                       "The same for testing; by default --train is cross-validated");
    arguments.optional("-o,--output", &output_, "The new file; by default KIND.toml");
  }

  int run(const World& /*world*/) override {
    check_choice("kind of job", kind_, kinds());
    const std::filesystem::path file = output_.empty() ? kind_ + ".toml" : output_;
    check_output_file(file);
    if (!is_stream(file) && std::filesystem::exists(file)) {
      throw InputError({file}, "this exists already", "give -o another name");
    }
    write_file(file, job() + with_help(std::string(kSlurmSection)));
    if (is_stream(file)) return 0;
    fmt::print(stderr, "syntagma: wrote {0}; edit it, then `syntagma run {0}`\n", file.native());
    return 0;
  }

 private:
  static std::vector<std::string> kinds() {
    auto names = shipped_job_names();
    names.insert(names.begin(), {"verbs", "trees"});
    return names;
  }

  std::string job() const {
    if (!train_.empty() && (kind_ == "encoder-trec" || kind_ == "encoder-pairs"))
      return on_own_data(shipped_job(kind_), train_, test_, R"(a = "question", label = "topic")");
    if (!train_.empty() && (kind_ == "ranking" || kind_ == "relations")) {
      const char* columns = kind_ == "ranking"
                                ? R"(group = "qid", a = "question", b = "answer", label = "right")"
                                : R"(a = "sentence", label = "relation")";
      return on_own_data(shipped_job(kind_), train_, test_, columns) + "task = \"" + kind_ + "\"\n";
    }
    if (!train_.empty() || !test_.empty()) {
      throw InputError(
          train_.empty() ? "--test needs --train" : "the job " + kind_ + " takes no --train",
          "use `init KIND --train FILE` with encoder-trec, encoder-pairs, ranking or relations");
    }
    if (kind_ != "verbs" && kind_ != "trees") return shipped_job(kind_);
    return with_help(std::string(kind_ == "verbs" ? kVerbJob : kTreeJob));
  }

  std::string kind_ = "verbs", train_, test_, output_;
};

}  // namespace

std::unique_ptr<Command> init_command() { return std::make_unique<InitCommand>(); }

}  // namespace syntagma
