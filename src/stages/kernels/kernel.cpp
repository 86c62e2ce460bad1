#include "syntagma/stages/kernels/kernel.hpp"

#include "stages/kernels/needs.hpp"
#include "store/named_artifacts.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {

const Key<std::string> kKernelKind{
    "kernel.kind", "tk",
    "tk, stk0, stk+1, dtk, dstk0, dstk+1, cstk0, cstk+1, subtree, partial, "
    "smoothed-partial, wl, add, multiply or text; or a "
    "weighted sum, as in \"0.7 stk+1 + 0.3 add\"."};
const Key<std::size_t> kKernelLandmarks{
    "kernel.landmarks",
    0,
    "Replace an exact kernel by Nystrom features from this many training trees; 0 keeps it.",
    {.max = 16384}};

namespace {

// At namespace scope, this also declares all the kernels' keys before a job is read.
const Key<std::size_t>& kLandmarkSeed = kernel_keys().key<std::size_t>("kernel.seed");

/// Reads only the keys that `kind` uses, so that a sweep over the others collapses. `source` is a
/// Planner or Settings.
KernelSettings kernel_settings_from(auto& source, const std::string& kind) {
  KernelSettings settings{kind};
  kernel_keys().for_each([&](auto& parameter, auto& key) {
    if (!reads_parameter(kind, parameter)) return;
    parameter.set(settings, source.get(key));
    if constexpr (requires { source.where(key); }) parameter.check(settings, source.where(key));
  });
  return settings;
}

class KernelStage : public Stage {
 public:
  static constexpr std::string_view kName = "kernel";
  static constexpr int kVersion = 3;

  /// With `training`, it has landmarks.
  KernelStage(Planner& planner, const std::string& kind, const Stage* words, const Stage* training,
              bool normalize)
      : settings_(kernel_settings_from(planner, kind)), words_(words), training_(training) {
    settings_.normalize = normalize;
    if (training == nullptr) return;
    landmarks_ = planner.get(kKernelLandmarks);
    settings_.seed = planner.get(kLandmarkSeed);
  }

  /// The same kernel and landmarks, on other words.
  KernelStage(Planner& planner, const KernelStage& fitted, const Stage& words)
      : KernelStage(planner, fitted.settings_.kind, &words, fitted.training_,
                    fitted.settings_.normalize) {
    fitted_ = &fitted;
  }

  void finish(H5Writer& result) const override {
    KernelModel model{settings_};
    if (fitted_ != nullptr) {
      model.nystrom = read_kernel_model(fitted_->artifact().result()).nystrom;
    } else if (training_ != nullptr) {
      const std::size_t step = landmark_step(TreeSlice(*training_).size(), landmarks_);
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
    const TreeCounts drawn = landmark_counts();
    const double landmarks = drawn.trees;
    const double candidates =
        training_ != nullptr ? TreeCounts::of(*training_).block(32 * landmarks + 1).bytes() : 0;
    return {.memory =
                landmarks > 0 ? 28 * landmarks * landmarks + candidates + loaded_bytes(words_) : 0,
            .disk = 4 * landmarks * landmarks,
            .seconds = 1e-9 * landmarks * landmarks * landmarks,
            .knob = "kernel.landmarks",
            .size = settings_.kind == "wl"                        ? 1e-8
                    : smoothed && (reads & kReadsDimensions) != 0 ? 1.5e-5
                    : smoothed                                    ? 6e-7
                    : settings_.kind == "tk"                      ? 5e-8
                                                                  : 2e-7};
  }

  bool has_landmarks() const { return training_ != nullptr; }

  /// The kernel without landmarks, and with no words but of the right length.
  std::unique_ptr<TreeKernel> stand_in() const {
    constexpr std::size_t kUsualDimensions = 300;
    const auto width = words_ != nullptr ? static_cast<std::size_t>(words_->estimate().width) : 0;
    return make_kernel(settings_, std::make_shared<Space>(
                                      Space{{}, Matrix(0, width > 0 ? width : kUsualDimensions)}));
  }

  KernelNeeds needs() const {
    const auto kernel = stand_in();
    KernelNeeds needs{.held = loaded_bytes(words_),
                      .per_word = 200,  // posting lists
                      .features = static_cast<double>(kernel->feature_count()),
                      .block = static_cast<double>(kernel->block_size())};
    const bool smoothed = words_ != nullptr;
    if (smoothed) needs.per_word += 0.2 * 8 * words_->estimate().width;  // a fifth are distinct
    if (has_landmarks()) {
      const TreeCounts drawn = landmark_counts();
      needs.features = drawn.trees;
      needs.held += 4 * drawn.trees * drawn.trees + needs.per_word * drawn.words + drawn.bytes();
      needs.per_tree = 12 * drawn.trees;
      needs.knob = kKernelLandmarks.name;
    } else if (is_approximate(settings_.kind)) {
      // A vector for each tree, or each head word of it; and spectra of subtrees that will recur.
      const auto vector = static_cast<double>(sizeof(float) * settings_.dimensions);
      needs.per_tree = vector;
      needs.per_word += (smoothed ? 1 : 0.3) * vector;
      if (reads_parameter(settings_.kind, row_named(kernel_parameters(), "repeats", "parameter"))) {
        needs.per_tree += 4 * needs.features;
        needs.held += 4 * needs.features * (smoothed ? words_->estimate().width : 0);
      }
      needs.knob = smoothed ? "kernel.dimensions or vectors.dimensions" : "kernel.dimensions";
    }
    return needs;
  }

 private:
  TreeCounts landmark_counts() const {
    if (!has_landmarks()) return {};
    const TreeCounts all = TreeCounts::of(*training_);
    const double share = std::min(1.0, static_cast<double>(landmarks_) / (all.trees + 1e-9));
    return {share * all.trees, share * all.words, all.width};
  }

  KernelSettings settings_;
  const Stage *words_, *training_, *fitted_ = nullptr;
  std::size_t landmarks_ = 0;
};

/// In lower case. Throws InputError, with the job's line, if it is not a kernel.
std::string kind_of_run(Planner& planner) {
  kernel_reads(planner.get(kKernelKind), planner.where(kKernelKind));
  return lower_case(planner.get(kKernelKind));
}

bool run_has_landmarks(Planner& planner) {
  return !is_approximate(kind_of_run(planner)) && planner.get(kKernelLandmarks) > 0;
}

const Stage* words_if_read(Planner& planner, const Stage* words) {
  if (!kernel_reads_vectors(planner)) return nullptr;
  if (words == nullptr) make_kernel({planner.get(kKernelKind)});  // refuses, and says why
  return words;
}

}  // namespace

const ParameterKeys<KernelSettings>& kernel_keys() {
  static const ParameterKeys keys("kernel", kernel_parameters());
  return keys;
}

KernelNeeds KernelNeeds::of(const Stage& kernel) {
  const auto* stage = dynamic_cast<const KernelStage*>(&kernel);
  return stage != nullptr ? stage->needs() : KernelNeeds();
}

void require_features(const Stage& kernel) {
  const auto* stage = dynamic_cast<const KernelStage*>(&kernel);
  if (stage != nullptr && stage->needs().features == 0 && !stage->has_landmarks())
    stage->stand_in()->features({});  // refuses, and says why
}

KernelSettings kernel_settings(const Settings& settings) {
  return kernel_settings_from(settings, settings.get(kKernelKind));
}

bool kernel_reads_vectors(Planner& planner) {
  return (kernel_reads(planner.get(kKernelKind), planner.where(kKernelKind)) & kReadsVectors) != 0;
}

const Stage& plan_kernel(Planner& planner, const Stage* words, const Stage* training,
                         bool normalize) {
  const bool landmarks = run_has_landmarks(planner);
  if (landmarks && training == nullptr) {
    throw InputError(planner.where(kKernelLandmarks),
                     "landmarks are drawn from training trees, and there are none",
                     "give the benchmark a training set");
  }
  return planner.stage<KernelStage>(kind_of_run(planner), words_if_read(planner, words),
                                    landmarks ? training : nullptr, normalize);
}

const Stage& plan_kernel_on(Planner& planner, const Stage& kernel, const Stage& words) {
  return planner.stage<KernelStage>(dynamic_cast<const KernelStage&>(kernel), words);
}

const Stage* plan_exact_kernel(Planner& planner, const Stage* words) {
  if (!run_has_landmarks(planner) && !is_approximate(kind_of_run(planner))) return nullptr;
  return &planner.stage<KernelStage>(exact_kind(kind_of_run(planner)),
                                     words_if_read(planner, words),
                                     static_cast<const Stage*>(nullptr), true);
}

KernelModel load_kernel_model(const Artifact& kernel) {
  KernelModel model = read_kernel_model(kernel.result());
  if (const auto words = named_artifact(kernel, "words")) model.words = load_space(*words);
  return model;
}

std::shared_ptr<const TreeKernel> load_kernel(const Artifact& kernel) {
  return *cached_on_rank(kernel, "kernel", [&] {
    return std::shared_ptr<const TreeKernel>(load_kernel_model(kernel).make());
  });
}

}  // namespace syntagma
