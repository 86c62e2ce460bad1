// Release 0.1's names for the task farm.
#pragma once

#include "syntagma/cluster/task_farm.hpp"

namespace syntagma {

using Order = WorkItem;

}  // namespace syntagma
