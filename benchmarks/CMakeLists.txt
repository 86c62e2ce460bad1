find_package(benchmark REQUIRED)

# <layer>_<topic>.cpp becomes the program bench_<layer>_<topic>, linked to that layer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  string(REGEX REPLACE "_.*" "" layer ${name})
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE syntagma_${layer} benchmark::benchmark_main)
endforeach()
