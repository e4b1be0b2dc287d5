#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/content_hash.h"
#include "engine/eval/calibration.h"
#include "engine/eval/weights.h"
#include "engine/net/shipped.h"
#include "engine/search/search.h"

namespace tabiya {

const std::string& EngineIdentity() {
  // Raise it whenever code could give the same request another result; stored results are found by
  // it. The bench signatures in the tests fail until that is done.
  constexpr int kSearchVersion = 4;
  static const std::string kIdentity =
      absl::StrFormat("tabiya-s%d-w%.8s-c%.4s", kSearchVersion,
                      ContentHash(absl::StrCat(Weights::Shipped().hash, ShippedNetsHash())),
                      ContentHash(Calibration::ShippedText()));
  return kIdentity;
}

}  // namespace tabiya
