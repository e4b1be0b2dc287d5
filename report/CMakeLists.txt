tabiya_folder(report USES proto)
tabiya_embed_templates(tabiya_report)
target_link_libraries(tabiya_report PUBLIC nlohmann_json::nlohmann_json PRIVATE PkgConfig::MD4C)
