tabiya_test(engine_tests
  notation_test.cc
  play_test.cc
  rules/conformance_test.cc
  rules/options_test.cc
  rules/setup_test.cc
  search/chance_test.cc
  search/search_test.cc
  search/see_test.cc
  search/singular_test.cc
  search/tactics_test.cc
  tablebase_test.cc
  uci_test.cc
)
target_link_libraries(engine_tests PRIVATE tabiya_engine TBB::tbb)

# On their own, so that the sanitizers' build can leave the rest out.
tabiya_test(property_tests net_test.cc rules/battery_test.cc search/minimax_test.cc)
target_link_libraries(property_tests PRIVATE tabiya_engine TBB::tbb)
target_compile_options(property_tests PRIVATE -O1)
