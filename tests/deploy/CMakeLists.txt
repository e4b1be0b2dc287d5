add_test(NAME Install.TheProgramAndTheLibraryWorkAwayFromTheCheckout
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install ${PROJECT_BINARY_DIR})

add_test(NAME Layers.EachFolderSeesOnlyThoseItMayUse
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers ${PROJECT_BINARY_DIR})

# So that the linters know how it is compiled.
add_library(library_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/library/best_step.cc)
target_link_libraries(library_example PRIVATE tabiya_engine)
