tabiya_test(worker_test cores_test.cc outbox_test.cc uci_test.cc)
target_link_libraries(worker_test PRIVATE tabiya_worker test_support)
