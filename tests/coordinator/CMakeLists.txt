tabiya_test(coordinator_test access_test.cc audits_test.cc balance_test.cc boards_test.cc effect_test.cc games_test.cc leases_test.cc proposals_test.cc
  protocol.cc runs_test.cc scheduling_test.cc stats_test.cc study_test.cc tables_test.cc worker_test.cc)
target_link_libraries(coordinator_test PRIVATE tabiya_coordinator tabiya_worker test_support)
