tabiya_folder(db USES base)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
tabiya_embed(tabiya_db migrations ${migrations})
target_link_libraries(tabiya_db PUBLIC absl::synchronization PRIVATE PkgConfig::PQXX)
