tabiya_folder(client USES coordinator report worker)
target_link_libraries(tabiya_client PRIVATE CLI11::CLI11 TBB::tbb)
