tabiya_folder(base)
target_link_libraries(tabiya_base
  PUBLIC absl::status absl::statusor absl::strings absl::str_format
  PRIVATE OpenSSL::Crypto ICU::uc LibArchive::LibArchive)
set_property(SOURCE version.cc PROPERTY COMPILE_DEFINITIONS TABIYA_VERSION="${PROJECT_VERSION}")
