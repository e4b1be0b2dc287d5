tabiya_folder(engine
  board/attacks.cc
  board/betza.cc
  board/board.cc
  board/fen.cc
  board/moves.cc
  board/step.cc
  book/choices.cc
  book/file.cc
  book/form.cc
  book/graph.cc
  book/growth.cc
  book/importance.cc
  book/node.cc
  book/player.cc
  book/polyglot.cc
  content_hash.cc
  eval/calibration.cc
  eval/delay.cc
  eval/endgame.cc
  eval/evaluator.cc
  eval/men.cc
  eval/pawns.cc
  eval/score.cc
  eval/variants.cc
  eval/weights.cc
  input/csv.cc
  input/layout.cc
  input/lines.cc
  input/link.cc
  input/reader.cc
  input/record.cc
  net/accumulator.cc
  net/inputs.cc
  net/kernels.cc
  net/net.cc
  net/shipped.cc
  net/variant_inputs.cc
  notation/diagram.cc
  notation/epd.cc
  notation/pgn_parser.cc
  notation/pgn_writer.cc
  notation/san.cc
  play/game.cc
  play/habit.cc
  proposals/candidates.cc
  proposals/material.cc
  proposals/policy.cc
  proposals/policy_rules.cc
  proposals/proposal.cc
  proposals/reachability.cc
  proposals/shipped.cc
  rules/antiprechess.cc
  rules/balanced.cc
  rules/chess.cc
  rules/chessplus.cc
  rules/delay.cc
  rules/delay_orders.cc
  rules/delay_text.cc
  rules/marseillais.cc
  rules/perft.cc
  rules/pie.cc
  rules/position.cc
  rules/prechess.cc
  rules/rule_set.cc
  rules/setup.cc
  rules/sweep.cc
  rules/two_moves.cc
  rules/variant.cc
  search/bench.cc
  search/identity.cc
  search/search.cc
  train/batch.cc
  train/calibrating.cc
  train/model.cc
  train/samples.cc
  train/trainer.cc
  uci/go.cc
  uci/session.cc
  whole_file.cc
)
tabiya_embed(tabiya_engine classical_weights ${CMAKE_CURRENT_SOURCE_DIR}/eval/classical.weights)
tabiya_embed(tabiya_engine calibration ${CMAKE_CURRENT_SOURCE_DIR}/eval/shipped.calibration)
tabiya_embed(tabiya_engine policies ${CMAKE_CURRENT_SOURCE_DIR}/proposals/policies/permissive.toml
  ${CMAKE_CURRENT_SOURCE_DIR}/proposals/policies/tournament.toml)
tabiya_embed(tabiya_engine fair_proposals ${PROJECT_SOURCE_DIR}/examples/fair-proposals.epd)
file(GLOB nets CONFIGURE_DEPENDS net/shipped/*.net)
tabiya_list_files(tabiya_engine nets ${nets})
target_link_libraries(tabiya_engine
  PUBLIC absl::status absl::statusor absl::strings absl::str_format
  PRIVATE OpenSSL::Crypto TBB::tbb ICU::uc tomlplusplus::tomlplusplus ${CSV_LIBRARY})

# The search of every variant is in one file, which must not use up the inliner's allowance.
target_compile_options(tabiya_engine PRIVATE $<$<CONFIG:Release>:-O3>
  $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:--param=inline-unit-growth=300>)
# At -O3, GCC 12 sees overlaps in the sums of strings where there are none (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(tabiya_engine PRIVATE -Wno-restrict)
endif()
# The trainer's square roots are vectorised only if they need not set errno, and fusing would change its sums.
target_compile_options(tabiya_engine PRIVATE -fno-math-errno -ffp-contract=off)
# POPCNT and SSE4.2 are in every x86-64 CPU since 2011. Anything newer is chosen at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(tabiya_engine PUBLIC -march=x86-64-v2)
endif()
