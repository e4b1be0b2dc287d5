tabiya_folder(coordinator
  campaigns/campaign.cc
  campaigns/evaluate/evaluate.cc
  campaigns/selfplay/selfplay.cc
  coordinator.cc
  input_positions.cc
  pinning.cc
  result_checks.cc
  results.cc
  runs_service.cc
  scheduler.cc
  stats/score_interval.cc
  submission.cc
  work_service.cc
)
target_link_libraries(tabiya_coordinator PUBLIC tabiya_db tabiya_proto PRIVATE gRPC::grpc++_reflection)
