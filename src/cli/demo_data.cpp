#include <fmt/core.h>

#include "syntagma/cli/command.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/corpus/demo.hpp"

namespace syntagma {
namespace {

class DemoDataCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("DIR", &folder_, "A new or empty folder; the demo jobs read $SYNTAGMA_DEMO");
    arguments.optional("--sentences", &sentences_, "The size of the corpus");
    arguments.optional("--seed", &seed_, "Seeds the grammar");
  }

  int run(const World& /*world*/) override {
    namespace fs = std::filesystem;
    if (sentences_ < 100 || sentences_ > 5'000'000) {
      throw InputError(fmt::format("--sentences is {}", sentences_), "use 100 to 5000000");
    }
    // Names such as train.tsv are common, and must not replace someone's own data.
    if (fs::exists(folder_) && !fs::exists(fs::path(folder_) / "SYNTHETIC.txt") &&
        !(fs::is_directory(folder_) && fs::is_empty(folder_))) {
      throw InputError({folder_}, "this holds other data", "name a new or empty folder");
    }
    write_demo_data(folder_, sentences_, seed_);
    fmt::print(stderr, "syntagma: wrote a synthetic corpus and benchmarks to {}\n", folder_);
    return 0;
  }

 private:
  std::string folder_;
  std::size_t sentences_ = 12'000, seed_ = 1;
};

}  // namespace

std::unique_ptr<Command> demo_data_command() { return std::make_unique<DemoDataCommand>(); }

}  // namespace syntagma
