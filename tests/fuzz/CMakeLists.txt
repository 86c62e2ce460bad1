# The fuzz preset makes a libFuzzer program of each target. Any other build replays their seeds.
file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
add_library(fuzz_targets STATIC ${sources})
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)

if(NOT SYNTAGMA_FUZZ)
  target_link_libraries(fuzz_targets PUBLIC syntagma_pipeline)
  add_executable(fuzz_test replay_test.cpp)
  target_compile_definitions(fuzz_test PRIVATE FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")
  target_link_libraries(fuzz_test PRIVATE fuzz_targets test_support)
  add_test(NAME fuzz COMMAND fuzz_test --gtest_brief=1)
  return()
endif()

# Of the pipeline, only what reads a job: the whole layer would double the build.
set(job_sources job job_sweep job_text job_values key settings sources sweep)
list(TRANSFORM job_sources REPLACE ".+" ${PROJECT_SOURCE_DIR}/src/pipeline/\\0.cpp)
add_library(fuzz_job_reader STATIC ${job_sources})
target_include_directories(fuzz_job_reader PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_job_reader PUBLIC syntagma_formats syntagma_store
                      PRIVATE tomlplusplus::tomlplusplus)
target_link_libraries(fuzz_targets PUBLIC syntagma_eval fuzz_job_reader)

add_custom_target(fuzzers)
foreach(target text conllu trees words tables datasets job)
  add_executable(fuzz_${target} main.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE FUZZ_TARGET=${target})
  target_link_libraries(fuzz_${target} PRIVATE fuzz_targets -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${target})
endforeach()
