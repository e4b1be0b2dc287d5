#include "client/feature.h"

namespace tabiya {

Extensions ExtensionsOf(const Features& features) {
  Extensions extensions;
  for (const Feature& feature : features) extensions.all.push_back(feature.coordinator);
  return extensions;
}

const RunOutput* OutputOf(const Features& features, const v1::RunSpec& spec) {
  for (const Feature& feature : features) {
    for (const RunOutput& output : feature.outputs) {
      if (output.kind == KindNameOf(spec)) return &output;
    }
  }
  return nullptr;
}

}  // namespace tabiya
