tabiya_folder(coordinator USES db proto)
target_link_libraries(tabiya_coordinator PRIVATE gRPC::grpc++_reflection absl::random_random OpenSSL::Crypto
          PkgConfig::HTTPLIB PkgConfig::PROMETHEUS spdlog::spdlog)
