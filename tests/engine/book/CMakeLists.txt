tabiya_test(book_tests file_test.cc graph_test.cc playing_test.cc)
target_link_libraries(book_tests PRIVATE tabiya_engine TBB::tbb)
target_compile_options(book_tests PRIVATE -O1)
