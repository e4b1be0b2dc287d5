tabiya_test(formats_test formats_test.cc release_test.cc)
target_link_libraries(formats_test PRIVATE tabiya_worker test_support PkgConfig::HTTPLIB)
