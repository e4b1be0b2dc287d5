file(GLOB sources CONFIGURE_DEPENDS *_test.cc)
tabiya_test(coordinator_test ${sources})
target_link_libraries(coordinator_test PRIVATE test_protocol)
