#include "proto/digest.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>
#include <google/protobuf/text_format.h>
#include <openssl/evp.h>

#include <array>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/uuid.h"

namespace tabiya {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::string FieldsOf(const Message& message);

// `index` is -1 for a field that is not repeated.
std::string ValueOf(const Message& message, const FieldDescriptor* field, int index) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
    return FieldsOf(index < 0 ? reflection.GetMessage(message, field)
                              : reflection.GetRepeatedMessage(message, field, index));
  }
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    return index < 0 ? reflection.GetString(message, field)
                     : reflection.GetRepeatedString(message, field, index);
  }
  std::string number;
  google::protobuf::TextFormat::PrintFieldValueToString(message, field, index, &number);
  return number;
}

// "number:length:value" for each value.
std::string FieldsOf(const Message& message) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  std::string text;
  for (const FieldDescriptor* field : fields) {
    const int end = field->is_repeated() ? message.GetReflection()->FieldSize(message, field) : 0;
    for (int index = field->is_repeated() ? 0 : -1; index < end; ++index) {
      const std::string value = ValueOf(message, field, index);
      absl::StrAppend(&text, field->number(), ":", value.size(), ":", value);
    }
  }
  return text;
}

}  // namespace

Digest::Digest() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr);
}

Digest& Digest::Add(const Message& message) {
  const std::string fields = FieldsOf(message);
  const std::string text = absl::StrCat(fields.size(), ":", fields);
  EVP_DigestUpdate(context_.get(), text.data(), text.size());
  return *this;
}

std::string Digest::Finish() {
  std::array<unsigned char, EVP_MAX_MD_SIZE> hash{};
  EVP_DigestFinal_ex(context_.get(), hash.data(), nullptr);
  return FormatUuid(std::span(hash).first<kUuidBytes>());
}

}  // namespace tabiya
