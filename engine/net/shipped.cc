#include "engine/net/shipped.h"

#include <array>
#include <cstring>
#include <mutex>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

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
  const char* name;  // VARIANT, or VARIANT_OPTION for the rule sets in which that option is true.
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

// The variant's own net, and then those of its options.
std::vector<Shipped*> NetsOf(const Variant& variant) {
  const std::string own = variant.name == "chess960" ? "chess" : variant.name;
  std::vector<Shipped*> nets;
  for (Shipped& shipped : AllShipped()) {
    if (shipped.name == own) nets.insert(nets.begin(), &shipped);
    if (absl::StartsWith(shipped.name, own + "_")) nets.push_back(&shipped);
  }
  return nets;
}

Shipped* Find(const RuleSet& rule_set) {
  Shipped* found = nullptr;
  for (Shipped* shipped : NetsOf(rule_set.variant())) {
    const char* option = std::strchr(shipped->name, '_');
    if (option == nullptr || absl::StrContains(rule_set.name(), absl::StrCat(option + 1, "=true")))
      found = shipped;
  }
  return found;
}

}  // namespace

std::shared_ptr<const Net> ShippedNet(const RuleSet& rule_set) {
  Shipped* shipped = Find(rule_set);
  if (shipped == nullptr) return nullptr;
  std::call_once(shipped->read, [&] {
    shipped->net =
        Net::Parse({shipped->begin, static_cast<size_t>(shipped->end - shipped->begin)}).value();
  });
  return shipped->net;
}

std::string ShippedNetHash(const RuleSet& rule_set) {
  const Shipped* shipped = Find(rule_set);
  return shipped != nullptr ? shipped->hash : "";
}

std::string ShippedNetHashes(const Variant& variant) {
  std::string hashes;
  for (const Shipped* shipped : NetsOf(variant)) hashes += shipped->hash;
  return hashes;
}

}  // namespace tabiya
