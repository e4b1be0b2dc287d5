tabiya_folder(worker
  backlog.cc
  calls.cc
  cores.cc
  engines.cc
  job_pool.cc
  outbox.cc
  runner.cc
  spool.cc
  uci/analysis.cc
  uci/introduction.cc
  uci/process.cc
  uci/program.cc
  worker.cc
)
target_link_libraries(tabiya_worker
  PUBLIC tabiya_proto absl::synchronization absl::time
  PRIVATE absl::random_random TBB::tbb spdlog::spdlog)
