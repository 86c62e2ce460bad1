// The stage "encoder-space".
#include "syntagma/model_files/spaces.hpp"
#include "syntagma/stages/encoding/encoder.hpp"

namespace syntagma {
namespace {

class EncoderSpaceStage : public Stage {
 public:
  static constexpr std::string_view kName = "encoder-space";
  static constexpr int kVersion = 1;

  /// `dimensions` are those of ready-made vectors, or 0 for the encoder's.
  EncoderSpaceStage(Planner& planner, std::size_t dimensions)
      : encoder_(dimensions == 0 ? plan_encoder(planner) : Encoder{.dimensions = dimensions}) {}

  void finish(H5Writer& result) const override {
    // A user's program shows the length of its vectors by making one.
    const std::size_t width = encoder_.dimensions > 0
                                  ? encoder_.dimensions
                                  : encoder_.encode(std::vector<Texts>{{"a"}}).words.cols();
    write_space(result, {{}, Matrix(0, width), encoder_.name()});
  }

  Estimate estimate() const override {
    return {.seconds = 0.1, .width = static_cast<double>(encoder_.dimensions)};
  }

 private:
  Encoder encoder_;
};

}  // namespace

std::filesystem::path first_vector_file(const Job& job) {
  for (const Benchmark& benchmark : job.benchmarks) {
    for (const Key<Paths>* key : {&kTrainVectors, &kTestVectors}) {
      for (const std::string& pattern : benchmark.settings.get(*key).patterns) {
        if (const auto files = match_files(pattern); !files.empty()) return files.front();
      }
    }
  }
  return {};
}

const Stage& plan_encoder_space(Planner& planner, const std::filesystem::path& file) {
  const auto path = has_encoder(planner) ? ""
                    : file.empty()       ? first_vector_file(planner.job())
                                         : file;
  return planner.stage<EncoderSpaceStage>(
      *planner.once("vector-width", hash_bytes(path.native()),
                    [&] { return path.empty() ? 0 : TokenVectorFile(path).dimensions(); }));
}

}  // namespace syntagma
