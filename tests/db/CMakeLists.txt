tabiya_test(db_test database_test.cc embedded_server_test.cc migrations_test.cc)
target_link_libraries(db_test PRIVATE test_support)
