tabiya_test(input_tests positions_test.cc files_test.cc)
target_link_libraries(input_tests PRIVATE tabiya_engine)
