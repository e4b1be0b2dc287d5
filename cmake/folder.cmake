# tabiya_group_sources(TARGET) compiles a target's sources as one unit, so the names in their unnamed
# namespaces must differ. Most of a file's time goes on the headers of gRPC, Protobuf and Abseil, in
# the compiler and in clang-tidy alike. A source with flags of its own stays apart.
function(tabiya_group_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# tabiya_headers(TARGET PATH...) makes a target that lets others include just these files or folders.
#
# The source root is on nobody's include path. Each such target has a directory of links instead,
# so "db/runs.h" is found only by those that link tabiya_db, and a wrong include does not compile.
function(tabiya_headers target)
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  file(REMOVE_RECURSE ${root})
  file(MAKE_DIRECTORY ${root})
  foreach(path IN LISTS ARGN)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    cmake_path(GET name PARENT_PATH parent)
    file(MAKE_DIRECTORY ${root}/${parent})
    file(CREATE_LINK ${path} ${root}/${name} SYMBOLIC)
  endforeach()
  add_library(${target} INTERFACE)
  target_include_directories(${target} INTERFACE ${root})
endfunction()

# A library of the sources in and below the current folder, but for main.cc and those in EXCEPT.
function(tabiya_library target)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "EXCEPT" "")
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cc)
  list(FILTER sources EXCLUDE REGEX "(^|/)main.cc$|^${_EXCEPT}/")
  add_library(${target} STATIC ${sources})
  tabiya_group_sources(${target})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
    -Wno-missing-field-initializers $<$<BOOL:${TABIYA_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# tabiya_folder(NAME [USES FOLDER...]) makes a core folder the library tabiya_NAME.
# It sees what it uses, and what those see. A folder can use only those that were added before it.
function(tabiya_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "USES")
  tabiya_library(tabiya_${name})
  tabiya_headers(tabiya_${name}_headers ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(tabiya_${name} PUBLIC $<BUILD_INTERFACE:tabiya_${name}_headers>)
  foreach(used IN LISTS _USES)
    if(NOT TARGET tabiya_${used})
      message(FATAL_ERROR "${name}/ may not use ${used}/, which does not come before it")
    endif()
    target_link_libraries(tabiya_${name} PUBLIC tabiya_${used})
  endforeach()
endfunction()

# tabiya_feature(NAME [EXPORTS HEADER...] [USES FEATURE...] [EXCEPT FOLDER]) makes a feature's folder
# the library tabiya_NAME. It sees the core, itself, and what the features that it uses export.
function(tabiya_feature name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "EXCEPT" "EXPORTS;USES")
  if(_EXPORTS MATCHES "(^|;)store")
    message(FATAL_ERROR "The feature ${name} may not export its store")
  endif()
  tabiya_library(tabiya_${name} EXCEPT ${_EXCEPT})
  tabiya_headers(tabiya_${name}_headers ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM _EXPORTS PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  tabiya_headers(tabiya_${name}_exports ${_EXPORTS})
  target_link_libraries(tabiya_${name} PUBLIC tabiya_client tabiya_${name}_exports PRIVATE tabiya_${name}_headers)
  list(TRANSFORM _USES PREPEND tabiya_)
  target_link_libraries(tabiya_${name} PRIVATE ${_USES})
endfunction()

# For code whose speed matters, and whose sums must be the same everywhere.
function(tabiya_optimize target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O3>)
  # At -O3, GCC 12 sees overlaps in the sums of strings where there are none (its bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  # Square roots are vectorised only if they need not set errno, and fusing would change sums.
  target_compile_options(${target} PRIVATE -fno-math-errno -ffp-contract=off)
endfunction()
