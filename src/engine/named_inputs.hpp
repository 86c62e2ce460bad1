// Files that the arguments of an outside program name.
#pragma once

#include "syntagma/engine/planner.hpp"

namespace syntagma {

/// The file or model's folder that an argument names, beside the job or else in the working folder.
/// A log is no input. Nor is another folder: it may be for output, or share a module's name.
std::optional<std::filesystem::path> named_input(const Job& job, const std::string& argument,
                                                 bool is_model);

/// An argument that names an input is made absolute, and enters the key by content.
std::string input_argument(Planner& planner, const std::string& argument, bool is_model);

}  // namespace syntagma
