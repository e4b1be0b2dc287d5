add_executable(direct_search direct_search.cc)
target_link_libraries(direct_search PRIVATE tabiya_engine)

add_executable(book_load EXCLUDE_FROM_ALL book_load.cc)
target_include_directories(book_load PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(book_load PRIVATE tabiya_proto)
