add_executable(direct_search direct_search.cc)
target_link_libraries(direct_search PRIVATE tabiya_engine)

foreach(name blunders book_load cluster_load)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cc)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE tabiya_worker)
endforeach()
target_link_libraries(book_load PRIVATE tabiya_books)
