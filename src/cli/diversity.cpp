// `diversity`: how varied each collection of trees is, and how two differ.
#include "syntagma/stages/collections/diversity.hpp"

#include "cli/file_arguments.hpp"
#include "cli/printing.hpp"
#include "cli/tree_options.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/memory_limit.hpp"

namespace syntagma {
namespace {

/// Whether a fragment is more typical of collection number `c` than of the other.
bool is_typical(const Fragment& fragment, std::size_t c) {
  return (fragment.weight > 0) == (c == 0);
}

ResultTable diversity_table(const Texts& names, const DiversityReport& report) {
  ResultTable table;
  for (std::size_t c = 0; c < names.size(); ++c) {
    const Diversity& own = report.collections[c];
    ResultTable row;
    row.add("collection", Texts{names[c]})
        .add("n", Integers{static_cast<std::int64_t>(own.trees)})
        .add("diversity", Numbers{own.value})
        .add("ci_low", Numbers{own.low})
        .add("ci_high", Numbers{own.high})
        .add("mean_words", Numbers{own.mean_words});
    if (report.discrepancy) {
      std::string typical;
      for (const Fragment& fragment : report.discrepancy->fragments) {
        if (is_typical(fragment, c)) typical += (typical.empty() ? "" : " | ") + fragment.text;
      }
      row.add("mmd_squared", Numbers{report.discrepancy->mmd_squared})
          .add("p_value", Numbers{report.discrepancy->p_value})
          .add("fragments", Texts{typical});
    }
    table.append(row);
  }
  return table;
}

ResultTable telling_table(const Texts& names, const Discrepancy& discrepancy) {
  Texts collections, texts;
  Numbers weights;
  Integers counts;
  for (const Fragment& fragment : discrepancy.fragments) {
    collections.push_back(names[is_typical(fragment, 0) ? 0 : 1]);
    texts.push_back(fragment.text);
    weights.push_back(fragment.weight);
    counts.push_back(static_cast<std::int64_t>(fragment.count));
  }
  ResultTable table;
  return table.add("collection", collections)
      .add("weight", weights)
      .add("count", counts)
      .add("fragment", texts);
}

class DiversityCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("FILES", &names_, "Each file of trees, or quoted glob, is a collection");
    arguments.optional("--match-lengths", &asked_.match_lengths,
                       "Draw as many trees of each length from every collection");
    arguments.optional("--permutations", &asked_.permutations,
                       "Of the test between two collections; 0 leaves it out");
    arguments.optional("--fragments", &asked_.fragments,
                       "How many fragments to give that tell two collections apart");
    arguments.optional("--list-fragments", &list_,
                       "Print those fragments and their weights instead");
    kernel_.normalize = true;
    kernel_.declare(arguments, asked_.kernel.kind);
    trees_.declare(arguments);
    kernel_.keys.declare(arguments, "--memory", kMemoryLimit);
  }

  int run(const World& world) override {
    constexpr std::size_t kMostFragments = 10'000;
    Settings settings;
    world.together([&] {
      if (list_ && names_.size() != 2)
        throw InputError("--list-fragments compares two collections", "give two");
      if (asked_.fragments > kMostFragments)
        throw InputError("--fragments is too large",
                         fmt::format("give at most {}", kMostFragments));
      settings = kernel_.settings();
      // All of them, since an exact kernel does not read those of its estimate.
      asked_.kernel.kind = settings.get(kKernelKind);
      kernel_keys().for_each(
          [&](auto& parameter, auto& key) { parameter.set(asked_.kernel, settings.get(key)); });
    });
    Artifact diversity;
    const auto plan = [&](Planner& planner) {
      std::vector<FileCollection> collections;
      for (const std::string& name : names_) collections.push_back({name, input_files({name})});
      diversity = plan_diversity(planner, collections, trees_.settings(), asked_, kernel_.vectors)
                      .artifact();
    };
    run_stages(world, "-", settings, plan, [&] {
      const DiversityReport report = load_diversity(diversity);
      print_csv(list_ ? telling_table(names_, *report.discrepancy)
                      : diversity_table(names_, report));
    });
    return 0;
  }

 private:
  Texts names_;
  DiversitySettings asked_;
  bool list_ = false;
  KernelOptions kernel_;
  TreeOptions trees_;
};

}  // namespace

std::unique_ptr<Command> diversity_command() { return std::make_unique<DiversityCommand>(); }

}  // namespace syntagma
