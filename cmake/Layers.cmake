# syntagma_layer(<name> [GLUE] [LAYERS <layer>...] [USES <library>...])
#
# One static library from src/<name>/. LAYERS must already be declared, so a layer can link only to
# those above it. USES are private: their headers stay out of the layer's public ones. GLUE marks
# a layer without hot loops, which is optimised less and so builds faster.
function(syntagma_layer name)
  cmake_parse_arguments(ARG "GLUE" "" "LAYERS;USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(syntagma_${name} STATIC ${sources})
  add_library(syntagma::${name} ALIAS syntagma_${name})
  target_include_directories(syntagma_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_features(syntagma_${name} INTERFACE cxx_std_20)
  set_target_properties(syntagma_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS syntagma_${name} EXPORT syntagma INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  foreach(layer IN LISTS ARG_LAYERS)
    if(NOT TARGET syntagma_${layer})
      message(FATAL_ERROR "Layer ${name} may not use ${layer}, which is not above it")
    endif()
    target_link_libraries(syntagma_${name} PUBLIC syntagma_${layer})
  endforeach()
  target_link_libraries(syntagma_${name} PUBLIC fmt::fmt PRIVATE ${ARG_USES})
  if(ARG_GLUE)
    target_compile_options(syntagma_${name} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
  endif()
endfunction()
