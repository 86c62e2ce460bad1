# syntagma_export(<name> <target>...)
#
# Installs syntagma_<name> as syntagma::<name>. The installed package defines it only where it finds
# the given targets.
function(syntagma_export name)
  add_library(syntagma::${name} ALIAS syntagma_${name})
  set_target_properties(syntagma_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS syntagma_${name} EXPORT ${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${name} NAMESPACE syntagma:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/syntagma/targets)
  list(JOIN ARGN " " needs)
  set_property(GLOBAL APPEND_STRING PROPERTY SYNTAGMA_IMPORTS "  syntagma_import(${name} ${needs})\n")
endfunction()

# Fails if one of a layer's files includes a header of a folder that is not among `folders`.
function(syntagma_check_includes name folders)
  file(GLOB_RECURSE files ${PROJECT_SOURCE_DIR}/src/${name}/*pp ${PROJECT_SOURCE_DIR}/include/syntagma/${name}/*)
  list(JOIN folders "|" allowed)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"")
    list(FILTER includes EXCLUDE REGEX "\"(syntagma/)?(${allowed})/")
    if(includes)
      message(SEND_ERROR "${file} has ${includes}, but ${name} may use only ${allowed}")
    endif()
  endforeach()
endfunction()

# syntagma_layer(<folder> [GLUE] [LAYERS <folder>...] [USES <library>...])
#
# One static library from src/<folder>/, which may use its LAYERS and what they use. USES are
# private: their headers stay out of the layer's public ones. A layer is left out if any of these is
# missing. GLUE marks a layer without hot loops, which is optimised less and so builds faster.
function(syntagma_layer folder)
  cmake_parse_arguments(ARG "GLUE" "" "LAYERS;USES" ${ARGN})
  string(REPLACE / _ name ${folder})
  string(REPLACE / _ layers "${ARG_LAYERS}")
  list(TRANSFORM layers PREPEND syntagma::)
  foreach(needed IN LISTS layers ARG_USES)
    if(NOT TARGET ${needed})
      set_property(GLOBAL APPEND_STRING PROPERTY SYNTAGMA_LEFT_OUT "\n  ${folder} needs ${needed}")
      return()
    endif()
  endforeach()

  set(folders ${folder})
  foreach(layer IN LISTS layers)
    get_target_property(below ${layer} SYNTAGMA_FOLDERS)
    list(APPEND folders ${below})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  syntagma_check_includes(${folder} "${folders}")

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(syntagma_${name} STATIC ${sources})
  set_target_properties(syntagma_${name} PROPERTIES SYNTAGMA_FOLDERS "${folders}")
  target_include_directories(syntagma_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_features(syntagma_${name} INTERFACE cxx_std_20)
  target_link_libraries(syntagma_${name} PUBLIC ${layers} fmt::fmt PRIVATE ${ARG_USES})
  if(ARG_GLUE)
    target_compile_options(syntagma_${name} PRIVATE $<$<CONFIG:Release>:-O2> $<$<CONFIG:Sanitize>:-O0>)
  endif()
  syntagma_export(${name} ${layers} fmt::fmt ${ARG_USES})
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/syntagma/${folder}/
          DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/syntagma/${folder})
  set_property(GLOBAL APPEND PROPERTY SYNTAGMA_LAYERS ${folder})
endfunction()
