#include "syntagma/trees/kernel.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(KernelSettings& self) {
  static_assert(copies<KernelSettings>);
  makes<KernelSettings>({});
  makes<KernelSettings>({.kind = field<std::string>(self.kind),
                         .lambda = field<double>(self.lambda),
                         .mu = field<double>(self.mu),
                         .terminal_factor = field<double>(self.terminal_factor),
                         .threshold = field<double>(self.threshold),
                         .tags_as_leaves = field<bool>(self.tags_as_leaves),
                         .as_kelp = field<bool>(self.as_kelp),
                         .dimensions = field<std::size_t>(self.dimensions),
                         .seed = field<std::uint64_t>(self.seed),
                         .normalize = field<bool>(self.normalize)});
  makes<KernelSettings>({like(self.kind), like(self.lambda), like(self.mu),
                         like(self.terminal_factor), like(self.threshold),
                         like(self.tags_as_leaves), like(self.as_kelp), like(self.dimensions),
                         like(self.seed), like(self.normalize)});
}

struct LeastTreeKernel : TreeKernel {
  MatrixD gram(Trees, Trees) const override { return {}; }
  std::vector<double> pairs(Trees, Trees) const override { return {}; }
};

struct FullestTreeKernel : LeastTreeKernel {
  std::size_t block_size() const override { return {}; }
  std::size_t feature_count() const override { return {}; }
  Matrix features(Trees) const override { return {}; }
};

void use(TreeKernel&, const TreeKernel& view) {
  is<MatrixD>(view.gram(arg<Trees>(), arg<Trees>()));
  is<std::size_t>(view.block_size());
  is<std::vector<double>>(view.pairs(arg<Trees>(), arg<Trees>()));
  is<std::size_t>(view.feature_count());
  is<Matrix>(view.features(arg<Trees>()));
  makes<LeastTreeKernel>({});
  makes<FullestTreeKernel>({});
}

void use_trees_kernel() {
  static_assert(KernelReads::kReadsVectors == 1);
  static_assert(kReadsVectors == 1);
  static_assert(KernelReads::kReadsLambda == 2);
  static_assert(kReadsLambda == 2);
  static_assert(KernelReads::kReadsMu == 4);
  static_assert(kReadsMu == 4);
  static_assert(KernelReads::kReadsThreshold == 8);
  static_assert(kReadsThreshold == 8);
  static_assert(KernelReads::kReadsLeaves == 16);
  static_assert(kReadsLeaves == 16);
  static_assert(KernelReads::kReadsAsKelp == 32);
  static_assert(kReadsAsKelp == 32);
  static_assert(KernelReads::kReadsDimensions == 64);
  static_assert(kReadsDimensions == 64);
  is<std::vector<std::string>>(kernel_names());
  is<unsigned int>(kernel_reads(arg<std::string_view>()));
  is<unsigned int>(kernel_reads(arg<std::string_view>(), arg<const Location&>()));
  is<std::string>(exact_kind(arg<std::string>()));
  is<std::unique_ptr<TreeKernel>>(make_kernel(arg<const KernelSettings&>()));
  is<std::unique_ptr<TreeKernel>>(
      make_kernel(arg<const KernelSettings&>(), arg<std::shared_ptr<const Space>>()));
}

}  // namespace api
