tabiya_folder(client USES coordinator report worker)
set_property(SOURCE flags.cc PROPERTY COMPILE_DEFINITIONS TABIYA_VERSION="${PROJECT_VERSION}")
target_link_libraries(tabiya_client PRIVATE CLI11::CLI11)
