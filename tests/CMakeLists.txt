find_package(GTest REQUIRED)

# Tests are compiled without optimisation, which halves the build; the code under test has it.
add_compile_options(-O0)

add_library(test_support STATIC support/support.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC syntagma_core GTest::gtest GTest::gtest_main)

# One program for each layer, linked to that layer alone.
foreach(layer core formats corpus vectors verbs trees eval store cluster pipeline)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  if(sources)
    add_executable(${layer}_test ${sources})
    target_link_libraries(${layer}_test PRIVATE syntagma_${layer} test_support)
    add_test(NAME ${layer} COMMAND ${layer}_test --gtest_brief=1)
  endif()
endforeach()

# These run the program itself, under mpirun too.
file(GLOB sources CONFIGURE_DEPENDS cli/*_test.cpp)
add_executable(cli_test ${sources} support/program.cpp)
target_link_libraries(cli_test PRIVATE syntagma_pipeline test_support)
set_source_files_properties(support/program.cpp PROPERTIES COMPILE_DEFINITIONS
  "SYNTAGMA_PROGRAM=\"$<TARGET_FILE:syntagma>\";SYNTAGMA_MPIEXEC=\"${MPIEXEC_EXECUTABLE}\";SYNTAGMA_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(cli_test syntagma)
add_test(NAME cli COMMAND cli_test --gtest_brief=1)
