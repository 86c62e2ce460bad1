#include "syntagma/pipeline/stages/trees.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TreeWriter& self) {
  static_assert(copies<TreeWriter>);
  makes<TreeWriter>(TreeWriter(arg<H5Writer&>()));
  makes<TreeWriter>(TreeWriter(arg<H5Writer&>(), arg<std::string>()));
  self.add(arg<Tree>());
  self.finish();
}

void use(TreeSlice& self, const TreeSlice& view) {
  static_assert(copies<TreeSlice>);
  is<const Stage*&>(self.source);
  is<std::size_t&>(self.first);
  is<std::size_t&>(self.step);
  makes<TreeSlice>({arg<const Stage&>()});
  makes<TreeSlice>({arg<const Stage&>(), arg<std::size_t>(), arg<std::size_t>()});
  is<bool>(view == self);
  is<std::size_t>(view.size());
  is<std::vector<Tree>>(view.load());
  is<std::vector<Tree>>(view.load(arg<std::size_t>(), arg<std::size_t>()));
}

void use_pipeline_stages_trees() {
  is<Key<std::string>>(kNodeLabels);
  is<Key<std::string>>(kProjection);
  is<Key<std::string>>(kHeadRule);
  is<TreeSettings>(tree_settings(arg<Planner&>()));
  is<TreeSettings>(tree_settings(arg<const Settings&>()));
  write_trees(arg<H5Writer&>(), arg<Trees>());
  write_trees(arg<H5Writer&>(), arg<Trees>(), arg<const std::string&>());
  is<std::vector<Tree>>(read_trees(arg<const H5Reader&>()));
  is<std::vector<Tree>>(read_trees(arg<const H5Reader&>(), arg<const std::string&>()));
  is<const Stage&>(plan_tree_files(arg<Planner&>(),
                                   arg<const std::vector<std::filesystem::path>&>(),
                                   arg<const TreeSettings&>()));
  is<const Stage&>(
      plan_tree_files(arg<Planner&>(), arg<const std::vector<std::filesystem::path>&>(),
                      arg<const TreeSettings&>(), arg<const std::filesystem::path&>()));
  is<Space>(load_given_vectors(arg<const std::filesystem::path&>(), arg<const Texts&>()));
  is<const Stage&>(plan_given_vectors(arg<Planner&>(), arg<const std::filesystem::path&>(),
                                      arg<const std::vector<const Stage*>&>()));
  is<const Stage&>(plan_word_coverage(arg<Planner&>(), arg<const std::string&>(),
                                      arg<const Stage&>(), arg<const Stage&>()));
}

}  // namespace api
