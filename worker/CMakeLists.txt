tabiya_folder(worker backlog.cc job_pool.cc runner.cc worker.cc)
target_link_libraries(tabiya_worker
  PUBLIC tabiya_proto absl::synchronization
  PRIVATE TBB::tbb spdlog::spdlog)
