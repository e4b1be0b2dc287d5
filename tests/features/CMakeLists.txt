# Those named *command_test.cc run the program as a user does, and are part of cli_test.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cc)
list(FILTER sources EXCLUDE REGEX "command_test.cc$")
tabiya_test(features_test ${sources})
target_link_libraries(features_test PRIVATE test_protocol TBB::tbb)
