tabiya_test(cli_test cluster_test.cc evaluate_test.cc runs_test.cc selfplay_test.cc)
target_link_libraries(cli_test PRIVATE test_support)
