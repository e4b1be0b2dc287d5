tabiya_folder(stats USES base)
target_link_libraries(tabiya_stats PRIVATE Boost::headers Eigen3::Eigen)
