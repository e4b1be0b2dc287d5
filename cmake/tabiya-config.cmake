# find_package(tabiya) gives the target tabiya::engine.
include(CMakeFindDependencyMacro)
find_dependency(absl CONFIG)
find_dependency(ICU COMPONENTS uc)
find_dependency(LibArchive)
find_dependency(OpenSSL)
find_dependency(TBB CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/tabiya-targets.cmake)
