// One call to any method of a coordinator, from the client's side.
#pragma once

#include <memory>
#include <string>

#include "google/protobuf/message.h"
#include "proto/link.h"

namespace tabiya {

// Every function blocks. A call that is not finished is cancelled when it is destroyed.
class ClientCall {
 public:
  // `method` is as "Runs/Get".
  ClientCall(const Link& link, const std::string& method);
  ~ClientCall();

  // Whether the coordinator's initial metadata has this key. Ask before the first Read.
  bool AwaitHeader(const char* key);
  // Both are false once the stream is over, and Finish then has the reason.
  bool Write(const google::protobuf::Message& request);
  bool Read(google::protobuf::Message& response);
  void EndWrites();

  // Call it once, after Read has returned false.
  absl::Status Finish();

 private:
  struct Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace tabiya
