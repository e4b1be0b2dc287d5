file(GLOB sources CONFIGURE_DEPENDS *_test.cc ../features/*/*command_test.cc)
tabiya_test(cli_test ${sources})
target_link_libraries(cli_test PRIVATE test_support tabiya_proto)
