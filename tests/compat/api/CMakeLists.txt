# Each header is compiled alone, with its file in this folder. The files of one folder are linked
# with that folder's target and no other.
file(STRINGS headers.txt rows REGEX "^[a-z]")
foreach(row IN LISTS rows)
  string(REGEX MATCH "^([^ ]+) \\|(.*)\\|(.*)$" row "${row}")
  list(APPEND headers ${CMAKE_MATCH_1})
  separate_arguments(includes_${CMAKE_MATCH_1} UNIX_COMMAND "${CMAKE_MATCH_2}")
  separate_arguments(names_${CMAKE_MATCH_1} UNIX_COMMAND "${CMAKE_MATCH_3}")
endforeach()

# A program may rely on whatever a header included, however indirectly.
function(names_reached header result)
  set(names ${names_${header}})
  foreach(included IN LISTS includes_${header})
    names_reached(${included} more)
    list(APPEND names ${more})
  endforeach()
  list(REMOVE_DUPLICATES names)
  set(${result} ${names} PARENT_SCOPE)
endfunction()

file(CONFIGURE OUTPUT main.cpp CONTENT "int main() {}\n")
add_library(api_main OBJECT ${CMAKE_CURRENT_BINARY_DIR}/main.cpp)
include_directories(${PROJECT_SOURCE_DIR})

foreach(header IN LISTS headers)
  names_reached(${header} names)
  list(TRANSFORM names REPLACE ".+" "using syntagma::\\0")
  list(JOIN names ";\n" declarations)
  file(CONFIGURE OUTPUT through/${header}.cpp
       CONTENT "#include \"api/${header}.cpp\"\nnamespace reached {\n${declarations};\n}\n")

  string(REGEX MATCH "^[a-z]+" target ${header})
  if(header STREQUAL core/eigen)
    set(target algebra)
  endif()
  if(NOT TARGET api_${target})
    add_executable(api_${target})
    target_link_libraries(api_${target} PRIVATE api_main syntagma::${target})
  endif()
  target_sources(api_${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/through/${header}.cpp)
endforeach()
target_link_libraries(api_algebra PRIVATE syntagma::core)  # for the folder of headers
