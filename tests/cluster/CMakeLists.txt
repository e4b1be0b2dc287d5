tabiya_test(cluster_test fault_test.cc liar_test.cc operation_test.cc relay.cc storage_test.cc tls_test.cc)
target_link_libraries(cluster_test PRIVATE tabiya_worker test_support)
