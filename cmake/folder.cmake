# tabiya_group_sources(TARGET) compiles the sources of each directory as one unit, so the names in their
# unnamed namespaces must differ. Most of a file's time goes on the headers of gRPC, Protobuf and
# Abseil, in the compiler and in clang-tidy alike. A source with flags of its own stays apart.
function(tabiya_group_sources target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH directory)
    string(MAKE_C_IDENTIFIER "${target}/${directory}" group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# tabiya_folder(NAME SOURCE...) makes the current folder the library tabiya_NAME.
#
# The source root is on nobody's include path. Each library exports a directory that holds a link
# to its own folder alone, so "db/pool.h" is found only by targets that link tabiya_db.
function(tabiya_folder name)
  set(root ${PROJECT_BINARY_DIR}/include/tabiya_${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
  add_library(tabiya_${name} STATIC ${ARGN})
  tabiya_group_sources(tabiya_${name})
  target_include_directories(tabiya_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
  target_compile_options(tabiya_${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
    -Wno-missing-field-initializers $<$<BOOL:${TABIYA_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()
