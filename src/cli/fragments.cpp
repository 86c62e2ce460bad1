#include "syntagma/kernels/fragments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/encoder_options.hpp"
#include "cli/file_arguments.hpp"
#include "cli/tree_options.hpp"
#include "syntagma/formats/matrix_text.hpp"
#include "syntagma/syntax/brackets.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

class FragmentsCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("TREES", &inputs_,
                       "Files of trees, or trees in brackets: two trees in all, or any "
                       "number with --weights or --class");
    arguments.optional("--pair", &pair_,
                       "Compare these two of the trees, counted from 1: --pair 3 --pair 7");
    arguments.optional(
        "--weights", &weights_,
        "List the fragments that weigh most in sum_t weight_t k(t, x); a number for each tree");
    arguments.optional("--class", &class_,
                       "The same, for the mean of this class's trees less that of the others");
    arguments.optional("--labels", &labels_,
                       "With --class: a file with each tree's label on a line");
    arguments.optional("--text", &text_,
                       "With --weights or --class: the tree x whose value is explained");
    arguments.optional("-n,--count", &count_, "How many fragments to print");
    kernel_.declare(arguments);
    encoder_.declare(arguments);
    trees_.declare(arguments);
  }

  int run(const World& /*world*/) override {
    KernelSettings settings = kernel_settings(kernel_.settings(encoder_.given()));
    settings.normalize = kernel_.normalize;
    std::vector<Tree> trees, text;
    Texts labels, ignored;
    for (const std::string& input : inputs_) read(input, trees, labels);
    if (!labels_.empty()) labels = read_tree_labels(labels_, trees.size());
    if (!text_.empty()) read(text_, text, ignored);
    if (text.size() > 1) throw InputError({text_}, "has several trees", "give --text one");
    if (encoder_.given()) {
      trees.insert(trees.end(), text.begin(), text.end());
      encoder_.add_vectors(trees);
      if (!text.empty()) text = {trees.back()};
      trees.resize(trees.size() - text.size());
    }

    std::vector<Fragment> fragments;
    if (weights_.empty() && class_.empty()) {
      trees = chosen_pair(trees);
      fragments = shared_fragments(trees[0], trees[1], settings, words_of(settings, trees, text));
    } else {
      fragments =
          heaviest_fragments(trees, weights_of(labels), settings, words_of(settings, trees, text),
                             count_, text.empty() ? nullptr : text.data());
    }
    fragments.resize(std::min(fragments.size(), count_));
    fmt::print("weight\tcount\tfragment\n");
    for (const auto& [brackets, weight, count] : fragments)
      fmt::print("{:.6g}\t{}\t{}\n", weight, count, brackets);
    return 0;
  }

 private:
  void read(const std::string& input, std::vector<Tree>& trees, Texts& labels) const {
    const auto keep = [&](Tree tree, std::string_view label) {
      trees.push_back(std::move(tree));
      labels.emplace_back(label);
    };
    if (input.starts_with('(')) return keep(parse_brackets(input, trees_.settings()), "");
    for (const auto& path : input_files({input})) read_tree_file(path, trees_.settings(), keep);
  }

  std::vector<Tree> chosen_pair(const std::vector<Tree>& trees) const {
    if (pair_.empty() && trees.size() == 2 && text_.empty()) return trees;
    if (pair_.size() != 2 || !text_.empty()) {
      throw InputError(
          fmt::format("it is not clear which two of the {} trees to compare", trees.size()),
          "give --pair twice, or else --weights or --class");
    }
    std::vector<Tree> chosen;
    for (const std::string& text : pair_) {
      const double number = parse_libsvm_number(text).value_or(0);
      if (number < 1 || number > static_cast<double>(trees.size()) ||
          number != static_cast<int>(number)) {
        throw InputError(fmt::format("there is no tree {}", text),
                         fmt::format("count from 1 to {}", trees.size()));
      }
      chosen.push_back(trees[static_cast<std::size_t>(number) - 1]);
    }
    return chosen;
  }

  std::vector<double> weights_of(const Texts& labels) const {
    std::vector<double> weights;
    if (!weights_.empty()) {
      for (const std::string& text : read_tree_labels(weights_, labels.size())) {
        const auto weight = parse_libsvm_number(text);
        if (!weight)
          throw InputError({weights_}, fmt::format("\"{}\" is not a number", text),
                           "put one on each line");
        weights.push_back(*weight);
      }
      return weights;
    }
    const auto members = static_cast<double>(std::ranges::count(labels, class_));
    if (members == 0) {
      throw InputError(
          fmt::format("no tree has the label {}", class_),
          labels[0].empty() ? "give --labels" : suggest(class_, StringIndex(labels).strings()));
    }
    const double others = static_cast<double>(labels.size()) - members;
    for (const std::string& label : labels)
      weights.push_back(label == class_ ? 1 / members : -1 / others);
    return weights;
  }

  std::shared_ptr<const Space> words_of(const KernelSettings& settings, Trees trees,
                                        Trees text) const {
    if ((kernel_reads(settings.kind) & kReadsVectors) == 0) return nullptr;
    if (encoder_.given() && !trees.empty())
      return std::make_shared<Space>(Space{{}, Matrix(0, trees[0].text_vector().size())});
    StringIndex keys;
    for (const Trees group : {trees, text}) {
      for (const Tree& tree : group) {
        for (const TreeWord& word : tree.words()) keys.intern(word.key);
      }
    }
    return std::make_shared<Space>(load_given_vectors(kernel_.vectors, keys.strings()));
  }

  Texts inputs_, pair_;
  std::string weights_, class_, labels_, text_;
  std::size_t count_ = 20;
  KernelOptions kernel_;
  EncoderOptions encoder_;
  TreeOptions trees_;
};

}  // namespace

std::unique_ptr<Command> fragments_command() { return std::make_unique<FragmentsCommand>(); }

}  // namespace syntagma
