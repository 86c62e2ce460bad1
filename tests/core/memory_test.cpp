#include "core/memory.hpp"

#include <cmath>
#include <cstdlib>

#include "support/support.hpp"

namespace syntagma {
namespace {

class ControlGroup : public ::testing::Test {
 protected:
  void write(const std::filesystem::path& name, const std::string& text) const {
    std::filesystem::create_directories(root.path() / name.parent_path());
    root.write(name, text + "\n");
  }
  test::Scratch root;
};

TEST_F(ControlGroup, TheLowestLimitAboveTheProcessHolds) {
  write("proc/self/cgroup", "0::/job/step/task");
  write("sys/fs/cgroup/job/step/task/memory.max", "max");
  EXPECT_EQ(control_group_memory(root.path()), HUGE_VAL);
  write("sys/fs/cgroup/job/step/memory.max", "9000");
  write("sys/fs/cgroup/job/memory.max", "4000");
  write("sys/fs/cgroup/other/memory.max", "1000");
  EXPECT_EQ(control_group_memory(root.path()), 4000);
}

TEST_F(ControlGroup, AContainerOfVersion1SeesItsOwnGroupAsTheRoot) {
  write("proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n0::/");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000");
  EXPECT_EQ(control_group_memory(root.path()), 7000);
}

TEST(Memory, SlurmGrantsItByNodeOrByCore) {
  ::setenv("SLURM_MEM_PER_NODE", "3", 1);
  EXPECT_EQ(node_memory(), 3 << 20);
  ::unsetenv("SLURM_MEM_PER_NODE");
  const std::pair<const char*, const char*> by_core[] = {
      {"SLURM_MEM_PER_CPU", "5"}, {"SLURM_CPUS_PER_TASK", "2"}, {"SLURM_CPUS_ON_NODE", "8"}};
  for (const auto& [name, value] : by_core) ::setenv(name, value, 1);
  EXPECT_EQ(node_memory(), 40 << 20);
  EXPECT_EQ(process_memory(), 10 << 20);
  for (const auto& [name, value] : by_core) ::unsetenv(name);
}

}  // namespace
}  // namespace syntagma
