// Where ./bootstrap takes its libraries from, with stand-ins for the package managers.
#include "support/program.hpp"
#include "syntagma/core/files.hpp"

namespace syntagma {
namespace {

/// What build/ remembers after a build on a machine that lacks every package.
std::string chosen_libraries(const std::string& apt_get) {
  namespace fs = std::filesystem;
  const test::Scratch scratch;
  for (const char* folder : {"cmake", "bin", "conda"})
    fs::create_directory(scratch.path() / folder);
  for (const char* file : {"bootstrap", "environment.yml", "cmake/debian-packages.txt"}) {
    fs::copy_file(test::source_path(file), scratch.path() / file);
  }
  const std::pair<std::string, std::string> programs[] = {
      {"apt-get", apt_get},
      {"dpkg-query", "exit 1"},
      {"micromamba", ":"},
      {"cmake", ":"},
      {"sudo", R"([ "$1" = -n ] || exec "$@")"}};
  for (const auto& [name, script] : programs) {
    fs::permissions(scratch.write("bin/" + name, "#!/bin/sh\n" + script + "\n"),
                    fs::perms::owner_all);
  }
  const test::Finished built =
      test::Process({"sh", "-c",
                     R"(PATH=$0/bin:$PATH SYNTAGMA_CONDA=$0/conda bash "$0/bootstrap" build)",
                     scratch.path()})
          .wait();
  EXPECT_EQ(built.status, 0) << built.err;
  return read_file(scratch.path() / "build/libraries");
}

TEST(Bootstrap, TurnsToCondaForgeIfAptLacksALibrary) {
  EXPECT_EQ(chosen_libraries(":"), "apt\n");
  EXPECT_EQ(chosen_libraries(R"(case "$*" in *libtomlplusplus-dev*) exit 100 ;; esac)"), "conda\n");
}

}  // namespace
}  // namespace syntagma
