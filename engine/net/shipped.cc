#include "engine/net/shipped.h"

#include <array>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "base/content_hash.h"

#define TABIYA_FILE(name, path, hash)                                                        \
  asm(".pushsection .rodata\ntabiya_net_" #name ":\n.incbin \"" path "\"\ntabiya_net_" #name \
      "_end:\n.popsection");                                                                 \
  extern "C" const char tabiya_net_##name[], tabiya_net_##name##_end[];
#include "nets.inc"
#undef TABIYA_FILE

namespace tabiya {
namespace {

// A net is read when it is first wanted.
struct Shipped {
  const char* variant;
  const char* hash;
  const char* begin;
  const char* end;
  std::once_flag read;
  std::shared_ptr<const Net> net;
};

auto& AllShipped() {
#define TABIYA_FILE(name, path, hash) \
  Shipped{#name, hash, tabiya_net_##name, tabiya_net_##name##_end},
  static std::array all = {
#include "nets.inc"
  };
#undef TABIYA_FILE
  return all;
}

}  // namespace

std::shared_ptr<const Net> ShippedNet(const RuleSet& rule_set) {
  const std::string variant =
      rule_set.variant().name == "chess960" ? "chess" : rule_set.variant().name;
  for (Shipped& shipped : AllShipped()) {
    if (shipped.variant != variant) continue;
    std::call_once(shipped.read, [&] {
      shipped.net =
          Net::Parse({shipped.begin, static_cast<size_t>(shipped.end - shipped.begin)}).value();
    });
    return shipped.net;
  }
  return nullptr;
}

std::string ShippedNetsHash() {
  std::string list;
  for (const Shipped& shipped : AllShipped()) absl::StrAppend(&list, shipped.variant, shipped.hash);
  return ContentHash(list);
}

}  // namespace tabiya
