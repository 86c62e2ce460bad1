#include "syntagma/pipeline/graph.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(StageNode& self) {
  static_assert(moves<StageNode>);
  makes<StageNode>({});
  makes<StageNode>(
      {.stage = field<std::unique_ptr<Stage>>(self.stage),
       .name = field<std::string_view>(self.name),
       .parents = field<std::vector<std::uint32_t>>(self.parents),
       .settings = field<std::vector<std::pair<std::string, std::string>>>(self.settings)});
  makes<StageNode>({like(self.stage), like(self.name), like(self.parents), like(self.settings)});
}

void use(Graph& self, const Graph& view) {
  static_assert(copies<Graph>);
  makes<Graph>(Graph(arg<std::filesystem::path>()));
  is<const std::filesystem::path&>(view.out());
  is<const std::vector<StageNode>&>(view.nodes());
  is<SourceIndex&>(self.sources());
  is<const SourceIndex&>(view.sources());
  is<std::optional<std::uint32_t>>(view.find(arg<std::uint64_t>()));
  is<std::uint32_t>(self.add(arg<std::uint64_t>(), arg<StageNode>()));
  is<std::shared_ptr<const void>&>(self.shared(arg<std::uint64_t>()));
}

}  // namespace api
