// Hashes of messages that do not depend on how a version of Protobuf serialises them.
#pragma once

#include <memory>
#include <string>

struct evp_md_ctx_st;

namespace google::protobuf {
class Message;
}

namespace tabiya {

// SHA-256 over the set fields, by number. A field that is added to a message later joins the hash
// by itself, and changes no hash while it has its default.
class Digest {
 public:
  Digest();

  Digest& Add(const google::protobuf::Message& message);
  // The first 128 bits, written as a UUID. Call it once.
  std::string Finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

}  // namespace tabiya
