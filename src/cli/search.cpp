// `search`: each query's nearest trees, or the nearest pairs of one collection.
#include "cli/file_arguments.hpp"
#include "cli/printing.hpp"
#include "cli/tree_options.hpp"
#include "collections/indexed_features.hpp"
#include "stages/collections/search_index.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

using Origins = std::vector<TreeOrigin>;

Origins origins_of(const Stage& trees, const std::vector<TreeMatch>& matches,
                   std::size_t TreeMatch::*side) {
  std::vector<std::size_t> numbers;
  for (const TreeMatch& match : matches) numbers.push_back(match.*side);
  return load_tree_origins(trees.artifact(), numbers);
}

Texts column_of(const Origins& origins, std::string TreeOrigin::*field) {
  Texts cells;
  for (const TreeOrigin& origin : origins) cells.push_back(origin.*field);
  return cells;
}

void print_matches(const std::vector<TreeMatch>& matches, const Origins& queries,
                   const Origins& trees, bool pairs) {
  Integers ranks;
  Numbers scores;
  for (std::size_t m = 0; m < matches.size(); ++m) {
    ranks.push_back(m > 0 && (pairs || matches[m].query == matches[m - 1].query) ? ranks.back() + 1
                                                                                 : 1);
    scores.push_back(matches[m].score);
  }
  ResultTable table;
  const auto add = [&](const Origins& origins, const std::string& suffix) {
    table.add("file" + suffix, column_of(origins, &TreeOrigin::file))
        .add("id" + suffix, column_of(origins, &TreeOrigin::id))
        .add("text" + suffix, column_of(origins, &TreeOrigin::text));
  };
  if (!pairs) table.add("query", column_of(queries, &TreeOrigin::id));
  table.add("rank", ranks).add("score", scores);
  add(pairs ? queries : trees, "");
  if (pairs) {
    add(trees, "2");
  } else {
    table.add("query_file", column_of(queries, &TreeOrigin::file));
  }
  print_csv(table);
}

/// Takes an index's settings, and refuses a flag that asks for others.
template <class Struct>
void adopt_settings(const Parameters<Struct>& parameters, const Struct& stored, Struct& asked,
                    const std::string& index) {
  for (const auto& parameter : parameters) {
    // These describe one file, and the queries' may differ.
    if (std::ranges::count(Texts{"columns", "tree_view", "tag_map", "relation_map"},
                           parameter.name) > 0)
      continue;
    const ParameterValue value = parameter.get(asked);
    if (value != parameter.get({}) && value != parameter.get(stored)) {
      throw InputError({index},
                       fmt::format("this index was made with another value of {}", parameter.name),
                       "leave that flag out, or give TREES to make the index again");
    }
    parameter.set(asked, parameter.get(stored));
  }
}

class SearchCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("QUERIES", &queries_,
                       "A file of trees or a quoted glob; with --pairs, the collection");
    arguments.optional("TREES", &collection_,
                       "The collection; not needed with an --index that exists");
    arguments.optional("-n,--count", &count_, "How many trees for each query, or how many pairs");
    arguments.optional("--pairs", &pairs_, "List the most similar pairs within one collection");
    arguments.optional("--min-nodes", &min_nodes_, "With --pairs, leave out smaller trees");
    arguments.optional(
        "--index", &index_,
        "An index of TREES for tk or wl, which is made if it is missing or out of date");
    arguments.optional("--candidates", &candidates_,
                       "How many trees an index of tk proposes for each query");
    kernel_.normalize = true;
    kernel_.declare(arguments, "");
    trees_.declare(arguments);
    kernel_.keys.declare(arguments, "--memory", kMemoryLimit);
  }

  int run(const World& world) override {
    Settings settings;
    world.together([&] {
      check_arguments();
      settings = kernel_.settings();
    });
    if (index_.empty()) return scan(world, settings);
    world.on_root([&] { input_files({queries_}); });
    if (!collection_.empty()) refresh_index(world, settings);
    return search_index(world, settings);
  }

 private:
  void check_arguments() const {
    if (count_ == 0) throw InputError("-n cannot be 0", "give 1 or more");
    if (pairs_ && (!collection_.empty() || !index_.empty()))
      throw InputError("--pairs takes one collection, and no index",
                       "quote a glob to join several files");
    if (!pairs_ && collection_.empty() && index_.empty())
      throw InputError("there is nothing to search in",
                       "give TREES after QUERIES, or --index, or --pairs");
    if (!pairs_ && min_nodes_ > 0) throw InputError("--min-nodes is for --pairs", "leave it out");
  }

  const Stage& plan_trees(Planner& planner, const std::string& name) const {
    return plan_trees_with_texts(planner, {input_files({name}), trees_.settings()});
  }

  int scan(const World& world, const Settings& settings) const {
    const Stage *queries = nullptr, *trees = nullptr, *nearest = nullptr;
    const auto plan = [&](Planner& planner) {
      queries = &plan_trees(planner, queries_);
      trees = pairs_ ? queries : &plan_trees(planner, collection_);
      const Stage* const words =
          kernel_reads_vectors(planner)
              ? &plan_given_vectors(planner, kernel_.vectors, {queries, trees})
              : nullptr;
      const Stage& kernel = plan_kernel(planner, words, nullptr);
      nearest = pairs_ ? &plan_similar_pairs(planner, kernel, *trees, count_, min_nodes_)
                       : &plan_nearest(planner, kernel, *queries, *trees, count_);
    };
    run_stages(world, "-", settings, plan, [&] {
      const auto matches = read_matches(nearest->artifact().result());
      print_matches(matches, origins_of(*queries, matches, &TreeMatch::query),
                    origins_of(*trees, matches, &TreeMatch::tree), pairs_);
    });
    return 0;
  }

  static KernelSettings asked_kernel(const Settings& settings) {
    KernelSettings kernel = kernel_settings(settings);
    kernel.kind = lower_case(kernel.kind);
    return kernel;
  }

  void refresh_index(const World& world, const Settings& settings) const {
    TreeFiles files;
    KernelSettings kernel;
    world.together([&] {
      files = {input_files({collection_}), trees_.settings()};
      kernel = asked_kernel(settings);
      index_is_exact(kernel);  // refuses a kernel without an index
    });
    std::uint64_t stamp = 0;
    Texts current;
    world.on_root([&] {
      stamp = index_stamp(files, kernel);
      // Opening refuses a file that is no index, which must not be replaced.
      if (std::filesystem::exists(index_) && SearchIndex(index_).stamp == stamp && stamp != 0)
        current = {"yes"};
      if (index_ == "-") throw InputError("an index must be a file", "give --index a name");
      if (current.empty()) check_output_file(index_);
    });
    world.broadcast(current);
    if (!current.empty()) return;
    const FeatureBlocksStage* blocks = nullptr;
    run_stages(
        world, index_, settings,
        [&](Planner& planner) {
          blocks = &planner.stage<FeatureBlocksStage>(files, HashedKernel{kernel}, true);
        },
        [&] { save_search_index(index_, *blocks, files, kernel, stamp); });
  }

  int search_index(const World& world, const Settings& settings) const {
    const Stage *queries = nullptr, *nearest = nullptr;
    const auto plan = [&](Planner& planner) {
      const SearchIndex index(index_);
      Settings asked = settings;
      if (!kernel_.keys.is_given(kKernelKind)) asked.set(kKernelKind, index.kernel.kind);
      KernelSettings kernel = asked_kernel(asked);
      if (kernel.kind != index.kernel.kind) {
        throw InputError({index_},
                         fmt::format("this index is for the kernel {}", index.kernel.kind),
                         "leave --kernel out, or give TREES to make the index again");
      }
      adopt_settings(kernel_parameters(), index.kernel, kernel, index_);
      TreeFiles files{input_files({queries_}), trees_.settings()};
      adopt_settings(tree_parameters(), index.tree_settings, files.settings, index_);
      queries = &plan_trees_with_texts(planner, files);
      nearest = &plan_index_search(planner, index_, *queries, count_, candidates_);
    };
    run_stages(world, "-", settings, plan, [&] {
      const auto matches = read_matches(nearest->artifact().result());
      SearchIndex index(index_);
      Origins found;
      for (const TreeMatch& match : matches) found.push_back(index.origin(match.tree));
      print_matches(matches, origins_of(*queries, matches, &TreeMatch::query), found, false);
    });
    return 0;
  }

  std::string queries_, collection_, index_;
  std::size_t count_ = 10, min_nodes_ = 0, candidates_ = 200;
  bool pairs_ = false;
  KernelOptions kernel_;
  TreeOptions trees_;
};

}  // namespace

std::unique_ptr<Command> search_command() { return std::make_unique<SearchCommand>(); }

}  // namespace syntagma
