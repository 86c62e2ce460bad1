#include "syntagma/external/fetch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "syntagma/cli/command.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

std::vector<const PublicBenchmark*> benchmarks_named(const std::vector<std::string>& names) {
  std::vector<const PublicBenchmark*> chosen;
  for (const std::string& written : names) {
    const std::string name = lower_case(written);
    std::vector<std::string> known{"all"};
    for (const PublicBenchmark& benchmark : public_benchmarks()) {
      known.push_back(benchmark.name);
      if (name == "all" || name == benchmark.name) chosen.push_back(&benchmark);
    }
    if (name == "smt") {
      throw InputError("the SMT set of STS 2013 is licensed by the LDC and cannot be fetched",
                       "if you have it, put STS.input.SMT.txt and STS.gs.SMT.txt in eval/sts2013");
    }
    check_choice("benchmark", name, known);
  }
  return chosen;
}

class FetchCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("NAMES", &names_, "Benchmarks, or all; without any they are listed");
    arguments.optional("--out", &out_, "The folder of benchmarks; by default $SYNTAGMA_DATA/eval");
    arguments.optional("--from", &mirror_,
                       "The address of a copy of that folder, to be used alone");
  }

  int run(const World& /*world*/) override {
    if (names_.empty()) std::ranges::for_each(public_benchmarks(), print_citation);
    for (const PublicBenchmark* benchmark : benchmarks_named(names_)) {
      print_citation(*benchmark);
      for (const PublicFile& file : benchmark->files) {
        const auto path = folder() / file.path;
        const auto addresses =
            mirror_.empty()
                ? benchmark->addresses(file)
                : std::vector{mirror_ + (mirror_.ends_with('/') ? "" : "/") + file.path};
        fmt::print("  {} {}\n", fetch_file(addresses, file.sha256, path) ? "fetched" : "have",
                   path.native());
      }
    }
    return 0;
  }

 private:
  static void print_citation(const PublicBenchmark& benchmark) {
    fmt::print("{:<13} {}; licence: {}\n", benchmark.name, benchmark.citation, benchmark.licence);
  }

  std::filesystem::path folder() const {
    if (!out_.empty()) return out_;
    const char* data = std::getenv("SYNTAGMA_DATA");
    if (data == nullptr) throw InputError("SYNTAGMA_DATA is not set", "set it, or give --out");
    return std::filesystem::path(data) / "eval";
  }

  std::vector<std::string> names_;
  std::string out_, mirror_;
};

}  // namespace

std::unique_ptr<Command> fetch_command() { return std::make_unique<FetchCommand>(); }

}  // namespace syntagma
