# A library of its own, since it alone needs the optimiser's time.
tabiya_library(tabiya_trainer)
tabiya_optimize(tabiya_trainer)
target_link_libraries(tabiya_trainer PUBLIC tabiya_engine tabiya_stats PRIVATE tabiya_training_headers TBB::tbb)
