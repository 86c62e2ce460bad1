// The flags that the commands on trees share.
#pragma once

#include "cli/key_flags.hpp"
#include "cli/scheme_options.hpp"
#include "syntagma/stages/kernels/kernel.hpp"

namespace syntagma {

class TreeOptions {
 public:
  void declare(Arguments& arguments);
  /// Throws InputError for a bad value.
  TreeSettings settings() const;

 private:
  KeyFlags keys_;
  SchemeOptions labels_;
  std::string view_, encoding_;
  bool documents_ = false;
};

struct KernelOptions {
  KeyFlags keys;
  std::string vectors;
  bool normalize = false;

  /// `kind` is the command's default kernel, if not that of jobs. See KeyFlags::is_given().
  void declare(Arguments& arguments, const std::optional<std::string>& kind = {});
  /// Throws InputError for a bad value, or if the kernel needs vectors and has none. With
  /// `own_vectors` the trees will carry them.
  Settings settings(bool own_vectors = false) const;
};

}  // namespace syntagma
