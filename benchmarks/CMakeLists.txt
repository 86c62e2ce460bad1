find_package(benchmark REQUIRED)

# <layer>_<topic>.cpp becomes the program bench_<layer>_<topic>, linked to that layer; "trees" is the kernels.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  string(REGEX REPLACE "_.*" "" layer ${name})
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE syntagma_${layer} benchmark::benchmark_main)
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  add_dependencies(benchmarks bench_${name})
endforeach()

target_link_libraries(bench_trees_kernels PRIVATE PkgConfig::fftw)
target_link_libraries(bench_trees_compare PRIVATE ${CMAKE_DL_LIBS})
