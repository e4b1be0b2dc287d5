tabiya_folder(cli
  client.cc
  commands/bench.cc
  commands/calibrate.cc
  commands/coordinator.cc
  commands/database.cc
  commands/evaluate.cc
  commands/export.cc
  commands/match.cc
  commands/nets.cc
  commands/perft.cc
  commands/proposals.cc
  commands/runs.cc
  commands/selfplay.cc
  commands/show.cc
  commands/train.cc
  commands/uci.cc
  commands/variants.cc
  commands/worker.cc
  flags.cc
  follow.cc
  game_flags.cc
  input_files.cc
  interrupt.cc
  output/evaluated.cc
  output/evaluations.cc
  output/game_pgn.cc
  output/games.cc
  output/judgement_table.cc
  output/judgements.cc
  output/match.cc
  output/objects.cc
  output/progress.cc
  output/proposal_matches.cc
  output/records.cc
  output/runs.cc
  output/summary.cc
  output/table.cc
  output/text.cc
  position_flags.cc
  proposals/find.cc
  proposals/flags.cc
  proposals/judge.cc
  proposals/list.cc
  proposals/match.cc
  proposals/race.cc
  proposals/screen.cc
  service.cc
  training/fit.cc
  training/reading.cc
  training/round.cc
)
set_property(SOURCE flags.cc PROPERTY COMPILE_DEFINITIONS TABIYA_VERSION="${PROJECT_VERSION}")
set_property(SOURCE flags.cc PROPERTY COMPILE_OPTIONS -O0)
target_link_libraries(tabiya_cli
  PUBLIC tabiya_coordinator tabiya_worker spdlog::spdlog nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 TBB::tbb)

add_executable(tabiya main.cc)
target_link_libraries(tabiya PRIVATE tabiya_cli)
