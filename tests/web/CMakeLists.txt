# The browser tests are in web/tests, where they find their packages.
find_program(NODE node REQUIRED)
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/tests/*.test.js)
foreach(file IN LISTS files)
  cmake_path(GET file STEM part)
  add_test(NAME Browser.${part} COMMAND ${NODE} ${file})
  set_tests_properties(Browser.${part} PROPERTIES ENVIRONMENT TABIYA=$<TARGET_FILE:tabiya> TIMEOUT 600 COST 100)
endforeach()
