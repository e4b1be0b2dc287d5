// A net as it is named where there is no database.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "base/status.h"
#include "base/whole_file.h"
#include "engine/net/net.h"
#include "engine/search/search.h"

namespace tabiya {

inline constexpr const char* kShippedNet = "shipped";
inline constexpr const char* kClassicalNet = "classical";

inline std::optional<NetChoice> BuiltInNet(const std::string& name) {
  if (name == kShippedNet) return NetChoice();
  if (name == kClassicalNet) return NetChoice(nullptr);
  return std::nullopt;
}

// `text` is shipped, classical, or the path of a net file.
inline absl::StatusOr<NetChoice> ReadNetChoice(const std::string& text) {
  if (const std::optional<NetChoice> known = BuiltInNet(text)) return *known;
  TABIYA_ASSIGN_OR_RETURN(const std::string file, ReadUnpackedFile(text, Net::kMaxBytes));
  const absl::StatusOr<std::shared_ptr<const Net>> net = Net::Parse(file);
  if (!net.ok()) return Invalid(text, ": ", net.status().message());
  return NetChoice(*net);
}

}  // namespace tabiya
