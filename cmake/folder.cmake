# tabiya_folder(NAME SOURCE...) makes the current folder the library tabiya_NAME.
#
# The source root is on nobody's include path. Each library exports a directory that holds a link
# to its own folder alone, so "db/pool.h" is found only by targets that link tabiya_db.
function(tabiya_folder name)
  set(root ${PROJECT_BINARY_DIR}/include/tabiya_${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
  add_library(tabiya_${name} STATIC ${ARGN})
  target_include_directories(tabiya_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
  target_compile_options(tabiya_${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
    -Wno-missing-field-initializers $<$<BOOL:${TABIYA_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()
