tabiya_folder(cli USES ${TABIYA_FEATURES})

list(TRANSFORM TABIYA_FEATURES REPLACE "(.+)" "TABIYA_FEATURE(\\1)\n" OUTPUT_VARIABLE lines)
list(JOIN lines "" lines)
file(CONFIGURE OUTPUT embedded/features.inc CONTENT "${lines}")
target_include_directories(tabiya_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)

set(bundled ${PROJECT_BINARY_DIR}/web)
set_property(SOURCE explorer/files.cc PROPERTY COMPILE_DEFINITIONS
  TABIYA_ROOT="${PROJECT_SOURCE_DIR}" TABIYA_BUNDLED="${bundled}")
set_property(SOURCE explorer/files.cc PROPERTY OBJECT_DEPENDS ${bundled}/main.js ${bundled}/main.css
  ${PROJECT_SOURCE_DIR}/web/index.html )
add_dependencies(tabiya_cli tabiya_web)
target_link_libraries(tabiya_cli
  PUBLIC spdlog::spdlog PRIVATE absl::random_random PkgConfig::HTTPLIB)

add_executable(tabiya main.cc)
target_link_libraries(tabiya PRIVATE tabiya_cli)

add_executable(tabiya-uci uci/main.cc)
target_link_libraries(tabiya-uci PRIVATE tabiya_engine)
add_dependencies(tabiya tabiya-uci)
