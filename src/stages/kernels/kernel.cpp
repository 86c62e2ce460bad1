#include "syntagma/stages/kernels/kernel.hpp"

#include "syntagma/formats/unicode.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {

const Key<std::string> kKernelKind{"kernel.kind", "tk",
                                   "tk, stk0, stk+1, dtk, dstk0, dstk+1, subtree, partial, "
                                   "smoothed-partial, add or multiply; or a "
                                   "weighted sum, as in \"0.7 stk+1 + 0.3 add\"."};
const Key<double> kKernelLambda{
    "kernel.lambda",
    0.4,
    "Decay with a fragment's size; in partial trees, with the children it skips.",
    {.min = 1e-6, .max = 1}};
const Key<double> kKernelMu{
    "kernel.mu", 0.4, "Decay with a partial tree's size.", {.min = 1e-6, .max = 1}};
const Key<double> kKernelTerminalFactor{
    "kernel.terminal_factor", 1, "Weight of a partial tree's leaves.", {.min = 0, .max = 1e6}};
const Key<double> kKernelThreshold{
    "kernel.threshold",
    0.01,
    "In smoothed partial trees, words with a lower cosine do not match.",
    {.min = -1, .max = 1}};
const Key<std::string> kKernelLeaves{"kernel.leaves",
                                     "words",
                                     "With \"tags\" a production leaves its word out, so that "
                                     "different words match through their vectors.",
                                     {.choices = [] {
                                       return Texts{"words", "tags"};
                                     }}};
const Key<bool> kKernelAsKelp{"kernel.as_kelp", false,
                              "Compute tk, subtree and smoothed-partial as KeLP does."};
const Key<std::size_t> kKernelDimensions{
    "kernel.dimensions", 1024, "Length of a distributed tree.", {.min = 8, .max = 65536}};
const Key<std::size_t> kKernelSeed{
    "kernel.seed", 1, "Seeds distributed trees and the choice of landmarks.", {.inherits = "seed"}};
const Key<std::size_t> kKernelLandmarks{
    "kernel.landmarks",
    0,
    "Replace an exact kernel by Nystrom features from this many training trees; 0 keeps it.",
    {.max = 16384}};

namespace {

/// Reads only the keys that `kind` uses, so that a sweep over the others collapses.
template <class Keys>
KernelSettings kernel_settings_from(Keys& keys, const std::string& kind) {
  KernelSettings settings{kind};
  const unsigned reads = kernel_reads(kind);
  if (reads & kReadsLambda) settings.lambda = keys.get(kKernelLambda);
  if (reads & kReadsMu) settings.mu = keys.get(kKernelMu);
  if (reads & kReadsMu) settings.terminal_factor = keys.get(kKernelTerminalFactor);
  if (reads & kReadsThreshold) settings.threshold = keys.get(kKernelThreshold);
  if (reads & kReadsLeaves) settings.tags_as_leaves = keys.get(kKernelLeaves) == "tags";
  if (reads & kReadsAsKelp) settings.as_kelp = keys.get(kKernelAsKelp);
  if (reads & kReadsDimensions) settings.dimensions = keys.get(kKernelDimensions);
  if (reads & kReadsDimensions) settings.seed = keys.get(kKernelSeed);
  return settings;
}

class KernelStage : public Stage {
 public:
  static constexpr std::string_view kName = "kernel";
  static constexpr int kVersion = 2;

  /// With `training`, it has landmarks.
  KernelStage(Planner& planner, const std::string& kind, const Stage* words, const Stage* training,
              bool normalize)
      : settings_(kernel_settings_from(planner, kind)), words_(words), training_(training) {
    settings_.normalize = normalize;
    if (training == nullptr) return;
    landmarks_ = planner.get(kKernelLandmarks);
    settings_.seed = planner.get(kKernelSeed);
  }

  void finish(H5Writer& result) const override {
    KernelModel model{settings_};
    if (training_ != nullptr) {
      // A large set is thinned first, by an odd step so that both texts of pairs are met.
      const std::size_t step = TreeSlice(*training_).size() / (16 * landmarks_) | 1;
      const auto exact = make_kernel(settings_, words_ ? load_space(words_->artifact()) : nullptr);
      model.nystrom =
          fit_nystrom(*exact, TreeSlice(*training_, 0, step).load(), landmarks_, settings_.seed);
    }
    write_kernel_model(result, model);
    if (words_ != nullptr) result.set_text("words", words_->artifact().name());
  }

  /// Its size is the seconds that one pair of trees takes.
  Estimate estimate() const override {
    const unsigned reads = kernel_reads(settings_.kind);
    const bool smoothed = (reads & kReadsVectors) != 0;
    const auto landmarks = static_cast<double>(landmarks_);
    return {.memory = 40 * landmarks * landmarks,
            .disk = 4 * landmarks * landmarks,
            .seconds = 1e-9 * landmarks * landmarks * landmarks,
            .knob = "kernel.landmarks",
            .size = smoothed && (reads & kReadsDimensions) != 0 ? 1.5e-5
                    : smoothed                                  ? 6e-7
                                                                : 2e-7};
  }

 private:
  KernelSettings settings_;
  const Stage *words_, *training_;
  std::size_t landmarks_ = 0;
};

unsigned reads_of_run(Planner& planner) {
  return kernel_reads(planner.get(kKernelKind), planner.where(kKernelKind));
}

bool run_has_landmarks(Planner& planner) {
  return (reads_of_run(planner) & kReadsDimensions) == 0 && planner.get(kKernelLandmarks) > 0;
}

const Stage* words_if_read(Planner& planner, const Stage* words) {
  if (!kernel_reads_vectors(planner)) return nullptr;
  if (words == nullptr) make_kernel({planner.get(kKernelKind)});  // refuses, and says why
  return words;
}

}  // namespace

KernelSettings kernel_settings(const Settings& settings) {
  return kernel_settings_from(settings, settings.get(kKernelKind));
}

bool kernel_reads_vectors(Planner& planner) { return (reads_of_run(planner) & kReadsVectors) != 0; }

const Stage& plan_kernel(Planner& planner, const Stage* words, const Stage* training,
                         bool normalize) {
  const bool landmarks = run_has_landmarks(planner);
  if (landmarks && training == nullptr) {
    throw InputError(planner.where(kKernelLandmarks),
                     "landmarks are drawn from training trees, and there are none",
                     "give the benchmark a training set");
  }
  return planner.stage<KernelStage>(lower_case(planner.get(kKernelKind)),
                                    words_if_read(planner, words), landmarks ? training : nullptr,
                                    normalize);
}

const Stage* plan_exact_kernel(Planner& planner, const Stage* words) {
  if (!run_has_landmarks(planner) && (reads_of_run(planner) & kReadsDimensions) == 0)
    return nullptr;
  return &planner.stage<KernelStage>(exact_kind(lower_case(planner.get(kKernelKind))),
                                     words_if_read(planner, words),
                                     static_cast<const Stage*>(nullptr), true);
}

}  // namespace syntagma
