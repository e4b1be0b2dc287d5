#include "engine/search/identity.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/content_hash.h"
#include "engine/eval/weights.h"
#include "engine/net/shipped.h"
#include "engine/search/parameters.h"
#include "engine/search/pruning_and_reductions.h"

namespace tabiya {
namespace {

// When code could give a request another result, raise the version of each variant that it touches,
// or that of the search for all of them. The bench signatures in the tests fail until that is done.
constexpr int kSearchVersion = 5;
int VersionOf(const std::string& variant) {
  const std::map<std::string, int> versions = {{"delay", 2}};
  return versions.contains(variant) ? versions.at(variant) : 1;
}

const std::map<std::string, std::string>& Revisions() {
  static const auto kRevisions = [] {
    std::map<std::string, std::string> revisions;
    for (const Variant& variant : Variants()) {
      const RuleSet rule_set = RuleSet::Parse(variant.name).value();
      const SearchParameters parameters = ParametersOf(rule_set);
      std::string data = absl::StrCat(Weights::Shipped().hash, ShippedNetHashes(variant));
      for (const Tunable& tunable : Tunables())
        absl::StrAppend(&data, " ", parameters.*tunable.member);
      revisions[variant.name] = absl::StrFormat("s%d.%d-w%.8s", kSearchVersion,
                                                VersionOf(variant.name), ContentHash(data));
    }
    return revisions;
  }();
  return kRevisions;
}

}  // namespace

const std::string& EngineRevision(const std::string& variant) { return Revisions().at(variant); }

const std::string& EngineIdentity() {
  static const std::string kIdentity =
      absl::StrFormat("tabiya-s%d-w%.8s", kSearchVersion,
                      ContentHash(absl::StrJoin(Revisions(), " ", absl::PairFormatter("="))));
  return kIdentity;
}

}  // namespace tabiya
