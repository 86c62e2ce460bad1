#pragma once

namespace syntagma {

/// For a task that stores something outside its part: throws, as the end of the task would, if a
/// file that the task may read has changed since it began.
void confirm_task_sources();

}  // namespace syntagma
