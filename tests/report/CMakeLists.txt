tabiya_test(report_test render_test.cc)
target_link_libraries(report_test PRIVATE tabiya_report GTest::gmock PkgConfig::MD4C)
