# cmake --install, and the Debian packages tabiya and tabiya-dev.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(share ${CMAKE_INSTALL_DATADIR}/tabiya)
install(TARGETS tabiya tabiya-uci COMPONENT program)
install(DIRECTORY books deploy examples DESTINATION ${share} USE_SOURCE_PERMISSIONS COMPONENT program)
install(DIRECTORY proto/tabiya DESTINATION ${share}/proto COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
install(FILES README.md TYPE DOC COMPONENT program)
install(FILES deploy/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
  RENAME tabiya COMPONENT program)

# The public headers, which docs/library.md describes, and those that they include.
foreach(header notation/san rules/outcome rules/perft rules/position rules/rule_set search/search
               board/attacks board/bitboard board/board board/fen board/step board/types
               eval/score rules/variant)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES engine/${header}.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tabiya/engine/${folder}
    COMPONENT dev)
endforeach()
install(FILES base/random.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tabiya/base COMPONENT dev)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/tabiya)
set_property(TARGET tabiya_engine PROPERTY EXPORT_NAME engine)
target_compile_features(tabiya_engine INTERFACE cxx_std_20)
install(TARGETS tabiya_base tabiya_engine EXPORT tabiya-targets COMPONENT dev
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tabiya)
install(EXPORT tabiya-targets NAMESPACE tabiya:: DESTINATION ${package} COMPONENT dev)
write_basic_package_version_file(tabiya-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/tabiya-config.cmake ${PROJECT_BINARY_DIR}/tabiya-config-version.cmake
  DESTINATION ${package} COMPONENT dev)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tabiya project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Analysis and self-play for chess variants")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The command, with its coordinator and worker.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME tabiya)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "ca-certificates, postgresql")
set(CPACK_DEBIAN_DEV_DESCRIPTION "The engine as a C++ library.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
  "libabsl-dev, libarchive-dev, libcsv-dev, libicu-dev, libssl-dev, libtbb-dev")
include(CPack)
