set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
file(GLOB protos CONFIGURE_DEPENDS tabiya/v1/*.proto)
set(sources "")
set(headers "")
foreach(proto IN LISTS protos)
  cmake_path(GET proto STEM name)
  list(APPEND sources ${generated}/tabiya/v1/${name}.pb.cc)
  list(APPEND headers ${generated}/tabiya/v1/${name}.pb.h ${generated}/tabiya/v1/${name}.grpc.pb.h)
endforeach()
# The workers' stub. The coordinator and the commands go by the descriptors.
list(APPEND sources ${generated}/tabiya/v1/work.grpc.pb.cc)
add_custom_command(
  OUTPUT ${sources} ${headers} ${generated}/tabiya/v1/runs.grpc.pb.cc
  COMMAND protobuf::protoc --proto_path ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out ${generated}
          --grpc_out ${generated} --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>
          ${protos}
  DEPENDS ${protos}
  VERBATIM)

# Apart from the folder's own code, so that our warnings do not apply to it.
add_library(tabiya_generated STATIC ${sources})
target_include_directories(tabiya_generated SYSTEM PUBLIC ${generated})
target_link_libraries(tabiya_generated PUBLIC gRPC::grpc++ protobuf::libprotobuf)

tabiya_folder(proto USES engine stats)
target_link_libraries(tabiya_proto PUBLIC tabiya_generated absl::time
  PRIVATE absl::random_random OpenSSL::SSL)
