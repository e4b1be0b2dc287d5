tabiya_folder(db
  audits.cc
  backup.cc
  book_nodes.cc
  book_files.cc
  books.cc
  changes.cc
  connection.cc
  database.cc
  deletion.cc
  embedded_server.cc
  evaluations.cc
  games.cc
  inquiries.cc
  leases.cc
  migrations.cc
  nets.cc
  overview.cc
  positions.cc
  programs.cc
  proposals.cc
  quarantine.cc
  queue.cc
  rewinding.cc
  runs.cc
  server_process.cc
  tables.cc
  tokens.cc
  workers.cc
)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
tabiya_embed(tabiya_db migrations ${migrations})
target_link_libraries(tabiya_db PUBLIC tabiya_engine absl::synchronization PRIVATE PkgConfig::PQXX)
