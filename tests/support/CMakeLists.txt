add_library(test_support STATIC database.cc positions.cc process.cc scratch.cc)
tabiya_group_sources(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC TABIYA_PROGRAM="$<TARGET_FILE:tabiya>"
  PRIVATE TABIYA_BLANK_DATA="${CMAKE_CURRENT_BINARY_DIR}/blank-data")
target_compile_options(test_support PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(test_support PUBLIC tabiya_db tabiya_engine nlohmann_json::nlohmann_json)
add_dependencies(test_support tabiya)

# A coordinator with every feature, in the test's own process. Its calls go through the stubs that
# protoc generates, as those of users' programs do.
set(stubs ${PROJECT_BINARY_DIR}/proto/generated/tabiya/v1/runs.grpc.pb.cc)
set_property(SOURCE ${stubs} PROPERTY GENERATED ON)
add_library(test_protocol STATIC protocol.cc ${stubs})
tabiya_group_sources(test_protocol)
target_compile_options(test_protocol PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(test_protocol PUBLIC test_support tabiya_cli GTest::gtest)
