// The flags that the commands on trees share. Each stands for a job key.
#pragma once

#include "syntagma/cli/command.hpp"
#include "syntagma/pipeline/stages/kernel.hpp"

namespace syntagma {

class TreeOptions {
 public:
  void declare(Arguments& arguments);
  /// Throws InputError for a bad value.
  TreeSettings settings() const;

 private:
  std::string node_labels_ = "clean", projection_ = "binary", heads_ = "collins", language_ = "en";
  std::string view_, encoding_;
  bool documents_ = false;
};

class KernelOptions {
 public:
  void declare(Arguments& arguments);
  /// Throws InputError for a bad value, or if the kernel needs vectors and has none.
  Settings settings() const;

  std::string vectors;
  bool normalize = false;

 private:
  KernelSettings kernel_;
  std::size_t seed_ = 1;
  std::string leaves_ = "words";
};

/// The files of a name, a quoted glob or a pipe. Throws InputError if there is none.
std::vector<std::filesystem::path> tree_paths(const std::string& pattern);

}  // namespace syntagma
