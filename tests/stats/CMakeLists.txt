tabiya_test(stats_test balance_test.cc clusters_test.cc diversity_test.cc effect_test.cc fits_test.cc sprt_test.cc
  spsa_test.cc)
target_link_libraries(stats_test PRIVATE tabiya_stats)
