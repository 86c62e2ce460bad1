find_package(GTest REQUIRED)

# Tests are compiled without optimisation, which halves the build; the code under test has it.
add_compile_options(-O0)

add_library(test_support STATIC support/support.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC syntagma_core GTest::gtest GTest::gtest_main)

# These run the program itself, under mpirun too.
if(TARGET syntagma)
  add_library(test_program STATIC support/program.cpp)
  target_link_libraries(test_program PUBLIC syntagma_experiments syntagma_stages_collections syntagma_slurm test_support)
  target_compile_definitions(test_program PRIVATE
    SYNTAGMA_PROGRAM="$<TARGET_FILE:syntagma>" SYNTAGMA_MPIEXEC="${MPIEXEC_EXECUTABLE}"
    SYNTAGMA_SOURCE="${PROJECT_SOURCE_DIR}")
  add_library(nfs_shim MODULE support/nfs_shim.cpp)
  target_link_libraries(nfs_shim PRIVATE ${CMAKE_DL_LIBS})
  target_compile_definitions(test_program PUBLIC SYNTAGMA_NFS_SHIM="$<TARGET_FILE:nfs_shim>")
  add_dependencies(test_program syntagma nfs_shim)
endif()

# One program for each layer that has tests. Below the stages, it is linked to that layer alone.
get_property(layers GLOBAL PROPERTY SYNTAGMA_LAYERS)
foreach(folder IN LISTS layers)
  string(REPLACE / _ layer ${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  set(tested syntagma_${layer})
  if(folder MATCHES "^(stages/.*|experiments|cli|slurm)$")
    set(tested test_program)
  endif()
  if(sources AND TARGET ${tested})
    add_executable(${layer}_test ${sources})
    target_link_libraries(${layer}_test PRIVATE ${tested} test_support)
    target_include_directories(${layer}_test PRIVATE ${PROJECT_SOURCE_DIR}/src)  # for fast paths
    add_test(NAME ${layer} COMMAND ${layer}_test --gtest_brief=1)
  endif()
endforeach()
target_link_libraries(formats_test PRIVATE LibArchive::LibArchive)  # to make archives
if(NOT TARGET syntagma)
  return()
endif()
target_link_libraries(external_test PRIVATE LibArchive::LibArchive)
set_tests_properties(cli slurm PROPERTIES COST 100)  # the longest start first

add_subdirectory(fuzz)

# compat/run builds these against an installation. Here they are one unit, which clang-tidy reads
# and which shows quickly whether a change breaks them. Each `main` in it gets a name of its own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS compat/*.cpp)
add_library(compat_sources OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(compat_sources PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 UNITY_BUILD_UNIQUE_ID main)
target_include_directories(compat_sources PRIVATE compat)
target_compile_options(compat_sources PRIVATE -Wno-return-type)
target_link_libraries(compat_sources PRIVATE syntagma_cli syntagma_pipeline syntagma_algebra)

# Few clusters have RapidCheck as a module, so its absence costs only these tests.
find_package(rapidcheck QUIET)
if(rapidcheck_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS properties/*.cpp)
  add_executable(properties_test ${sources})
  target_link_libraries(properties_test PRIVATE test_program rapidcheck ZLIB::ZLIB)
  add_test(NAME properties COMMAND properties_test --gtest_brief=1)
else()
  message(WARNING "RapidCheck was not found, so the property tests are left out")
endif()

# Open MPI refuses root, and more ranks than cores, unless told; tests also keep it on loopback.
set(mpi_environment
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
  OMPI_MCA_oob_tcp_if_include=lo)
foreach(ranks 2 4)
  add_test(NAME cluster_on_${ranks}_ranks COMMAND ${MPIEXEC_EXECUTABLE} --oversubscribe --bind-to none
           -n ${ranks} $<TARGET_FILE:cluster_test> --gtest_brief=1)
  # A launch that ends removes Open MPI's folder for sessions, so each has its own.
  set_tests_properties(cluster_on_${ranks}_ranks PROPERTIES TIMEOUT 120 ENVIRONMENT
    "${mpi_environment};OMPI_MCA_orte_tmpdir_base=${CMAKE_CURRENT_BINARY_DIR}/sessions-${ranks}")
endforeach()

if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  add_library(mpi_leaks OBJECT support/mpi_leaks.cpp)
  target_link_libraries(mpi_leaks PRIVATE MPI::MPI_CXX)
  foreach(program syntagma cluster_test)
    target_link_libraries(${program} PRIVATE mpi_leaks)
  endforeach()
endif()
