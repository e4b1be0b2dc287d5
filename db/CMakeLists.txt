tabiya_folder(db
  book_nodes.cc
  books.cc
  changes.cc
  connection.cc
  database.cc
  embedded_server.cc
  evaluations.cc
  games.cc
  inquiries.cc
  leases.cc
  migrations.cc
  nets.cc
  positions.cc
  proposals.cc
  queue.cc
  runs.cc
  server_process.cc
  workers.cc
)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
tabiya_embed(tabiya_db migrations ${migrations})
target_link_libraries(tabiya_db PUBLIC tabiya_engine absl::synchronization PRIVATE PkgConfig::PQXX)
