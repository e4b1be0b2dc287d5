tabiya_folder(engine USES base)
tabiya_embed(tabiya_engine classical_weights ${CMAKE_CURRENT_SOURCE_DIR}/eval/classical.weights)
tabiya_embed(tabiya_engine calibration ${CMAKE_CURRENT_SOURCE_DIR}/eval/shipped.calibration)
tabiya_embed(tabiya_engine search_parameters ${CMAKE_CURRENT_SOURCE_DIR}/search/shipped.parameters)
file(GLOB nets CONFIGURE_DEPENDS net/shipped/*.net)
tabiya_list_files(tabiya_engine nets ${nets})
target_link_libraries(tabiya_engine
  PRIVATE TBB::tbb ${CSV_LIBRARY})

tabiya_optimize(tabiya_engine)
# The search of every variant is in one file, which must not use up the inliner's allowance.
target_compile_options(tabiya_engine PRIVATE
  $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:--param=inline-unit-growth=300>)
# POPCNT and SSE4.2 are in every x86-64 CPU since 2011. Anything newer is chosen at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(tabiya_engine PUBLIC -march=x86-64-v2)
endif()
