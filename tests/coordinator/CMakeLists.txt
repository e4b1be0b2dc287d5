file(GLOB sources CONFIGURE_DEPENDS *_test.cc)
tabiya_test(coordinator_test ${sources} thread_sanitizer.cc)
target_link_libraries(coordinator_test PRIVATE test_protocol)
# thread_sanitizer.cc looks up the names of its own functions.
set_target_properties(coordinator_test PROPERTIES ENABLE_EXPORTS ON)
set_source_files_properties(thread_sanitizer.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
