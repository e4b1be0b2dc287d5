tabiya_folder(cli
  books/annotation.cc
  books/export.cc
  books/grow.cc
  books/named_book.cc
  books/shelf.cc
  books/show.cc
  books/theory.cc
  client.cc
  command.cc
  commands/annotate.cc
  commands/backup.cc
  commands/bench.cc
  commands/book.cc
  commands/calibrate.cc
  commands/completion.cc
  commands/coordinator.cc
  commands/database.cc
  commands/doctor.cc
  commands/evaluate.cc
  commands/export.cc
  commands/match.cc
  commands/nets.cc
  commands/perft.cc
  commands/proposals.cc
  commands/runs.cc
  commands/selfplay.cc
  commands/serve.cc
  commands/show.cc
  commands/study.cc
  commands/tokens.cc
  commands/train.cc
  commands/uci.cc
  commands/variants.cc
  commands/worker.cc
  commands/workers.cc
  coordinator_flags.cc
  explorer/files.cc
  explorer/routes.cc
  explorer/shipped.cc
  explorer/transcoding.cc
  flags.cc
  follow.cc
  game_flags.cc
  input_files.cc
  interrupt.cc
  logs.cc
  output/book_lines.cc
  output/books.cc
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
  output/study_cells.cc
  output/study_games.cc
  output/study_text.cc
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
  report/charts.cc
  report/html.cc
  report/markdown.cc
  report/svg.cc
  service.cc
  studies/chapters.cc
  studies/charts.cc
  studies/cost.cc
  studies/file.cc
  studies/list.cc
  studies/published.cc
  studies/report.cc
  studies/run.cc
  theory/book_chapter.cc
  theory/chapters.cc
  theory/entering.cc
  theory/experiments.cc
  theory/figures.cc
  theory/gathering.cc
  theory/traits.cc
  training/fit.cc
  training/reading.cc
  training/round.cc
  where.cc
)
set_property(SOURCE flags.cc PROPERTY COMPILE_DEFINITIONS TABIYA_VERSION="${PROJECT_VERSION}")
set(bundled ${PROJECT_BINARY_DIR}/web)
set_property(SOURCE explorer/files.cc PROPERTY COMPILE_DEFINITIONS
  TABIYA_ROOT="${PROJECT_SOURCE_DIR}" TABIYA_BUNDLED="${bundled}")
set_property(SOURCE explorer/files.cc PROPERTY OBJECT_DEPENDS ${bundled}/main.js ${bundled}/main.css
  ${PROJECT_SOURCE_DIR}/web/index.html ${PROJECT_SOURCE_DIR}/docs/entering-theory.html
  ${PROJECT_SOURCE_DIR}/books/chessplus.book)
add_dependencies(tabiya_cli tabiya_web)
target_link_libraries(tabiya_cli
  PUBLIC tabiya_coordinator tabiya_worker spdlog::spdlog nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 PkgConfig::HTTPLIB TBB::tbb tomlplusplus::tomlplusplus)

add_executable(tabiya main.cc)
target_link_libraries(tabiya PRIVATE tabiya_cli)
