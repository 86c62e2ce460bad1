// Makes a space a row at a time.
#pragma once

#include "syntagma/core/space.hpp"

namespace syntagma {

class SpaceBuilder {
 public:
  explicit SpaceBuilder(std::size_t dimensions) : dimensions_(dimensions) {}

  /// A label that is there already keeps its first vector.
  void add(std::string_view label, std::span<const float> vector) {
    const std::uint32_t rows = labels_.size();
    if (labels_.intern(label) == rows) values_.insert(values_.end(), vector.begin(), vector.end());
  }

  Space finish() && {
    Matrix vectors(labels_.size(), dimensions_, std::move(values_));
    return {std::move(labels_), std::move(vectors)};
  }

 private:
  std::size_t dimensions_;
  StringIndex labels_;
  std::vector<float> values_;
};

}  // namespace syntagma
