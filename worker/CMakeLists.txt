tabiya_folder(worker
  backlog.cc
  engines.cc
  job_pool.cc
  runner.cc
  uci/analysis.cc
  uci/introduction.cc
  uci/process.cc
  uci/program.cc
  worker.cc
)
target_link_libraries(tabiya_worker
  PUBLIC tabiya_proto absl::synchronization absl::time
  PRIVATE TBB::tbb spdlog::spdlog)
