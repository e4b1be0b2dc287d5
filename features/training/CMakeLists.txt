tabiya_feature(training USES games EXCEPT trainer)
add_subdirectory(trainer)
target_link_libraries(tabiya_training PRIVATE tabiya_trainer TBB::tbb)
