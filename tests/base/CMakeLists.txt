tabiya_test(base_test process_test.cc ../support/scratch.cc)
target_link_libraries(base_test PRIVATE tabiya_base)
