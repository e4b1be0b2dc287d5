set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
file(GLOB protos CONFIGURE_DEPENDS tabiya/v1/*.proto)
set(sources "")
set(headers "")
foreach(name boards.pb books.pb cluster.pb jobs.pb nets.pb proposals.pb runs.pb studies.pb tables.pb work.pb
             boards.grpc.pb cluster.grpc.pb runs.grpc.pb tables.grpc.pb work.grpc.pb)
  list(APPEND sources ${generated}/tabiya/v1/${name}.cc)
  list(APPEND headers ${generated}/tabiya/v1/${name}.h)
endforeach()
add_custom_command(
  OUTPUT ${sources} ${headers}
  COMMAND protobuf::protoc --proto_path ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out ${generated}
          --grpc_out ${generated} --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>
          ${protos}
  DEPENDS ${protos}
  VERBATIM)

# Apart from the folder's own code, so that our warnings do not apply to it.
add_library(tabiya_generated STATIC ${sources})
target_include_directories(tabiya_generated SYSTEM PUBLIC ${generated})
target_link_libraries(tabiya_generated PUBLIC gRPC::grpc++ protobuf::libprotobuf)

tabiya_folder(proto addresses.cc books.cc digest.cc engine_name.cc enums.cc games.cc jobs.cc link.cc
  measures.cc proposals.cc studies.cc tls.cc)
target_link_libraries(tabiya_proto PUBLIC tabiya_generated tabiya_engine absl::time
  PRIVATE absl::random_random OpenSSL::SSL)
