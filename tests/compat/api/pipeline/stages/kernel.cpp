#include "syntagma/pipeline/stages/kernel.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(KernelModel& self, const KernelModel& view) {
  static_assert(copies<KernelModel>);
  makes<KernelModel>({});
  makes<KernelModel>({.settings = field<KernelSettings>(self.settings),
                      .words = field<std::shared_ptr<const Space>>(self.words),
                      .nystrom = field<std::optional<Nystrom>>(self.nystrom)});
  makes<KernelModel>({like(self.settings), like(self.words), like(self.nystrom)});
  is<std::unique_ptr<TreeKernel>>(view.make());
}

void use_pipeline_stages_kernel() {
  is<Key<std::string>>(kKernelKind);
  is<Key<double>>(kKernelLambda);
  is<Key<double>>(kKernelMu);
  is<Key<double>>(kKernelTerminalFactor);
  is<Key<double>>(kKernelThreshold);
  is<Key<std::string>>(kKernelLeaves);
  is<Key<bool>>(kKernelAsKelp);
  is<Key<std::size_t>>(kKernelDimensions);
  is<Key<std::size_t>>(kKernelSeed);
  is<Key<std::size_t>>(kKernelLandmarks);
  is<KernelSettings>(kernel_settings(arg<const Settings&>()));
  is<bool>(kernel_reads_vectors(arg<Planner&>()));
  is<const Stage&>(plan_kernel(arg<Planner&>(), arg<const Stage*>(), arg<const Stage*>()));
  is<const Stage&>(
      plan_kernel(arg<Planner&>(), arg<const Stage*>(), arg<const Stage*>(), arg<bool>()));
  is<const Stage*>(plan_exact_kernel(arg<Planner&>(), arg<const Stage*>()));
  is<KernelModel>(load_kernel_model(arg<const Artifact&>()));
  is<std::shared_ptr<const TreeKernel>>(load_kernel(arg<const Artifact&>()));
  write_kernel_model(arg<H5Writer&>(), arg<const KernelModel&>());
  is<KernelModel>(read_kernel_model(arg<const H5Reader&>()));
}

}  // namespace api
