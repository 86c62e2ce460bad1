// The mean loss curve over a run's verbs, summed task by task.
#pragma once

#include <map>

#include "syntagma/store/h5.hpp"
#include "syntagma/verbs/verb.hpp"

namespace syntagma {

/// A verb that has stopped keeps its last losses.
class LossSums {
 public:
  /// Adds the verb's arrays "<model>_loss".
  void add(const Verb& verb);
  /// Adds the sums that write() left in a part.
  void add(const H5Reader& part);
  void write(H5Writer& part) const;

  /// The columns curve (the model), step, training and held_out.
  ResultTable means(std::size_t verbs) const;

 private:
  void add(const std::string& model, const MatrixD& curve);

  std::map<std::string, MatrixD> sums_;
};

}  // namespace syntagma
