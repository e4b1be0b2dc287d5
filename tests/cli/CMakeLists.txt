tabiya_test(cli_test
  book_test.cc
  cluster_test.cc
  evaluate_test.cc
  match_test.cc
  outside_engine_test.cc
  proposals_test.cc
  runs_test.cc
  selfplay_test.cc
  study_test.cc
  theory_test.cc
  train_test.cc
)
target_link_libraries(cli_test PRIVATE test_support)
