// A net as it is named where there is no database.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/net/net.h"
#include "engine/search/search.h"
#include "engine/status.h"
#include "engine/whole_file.h"

namespace tabiya {

// `text` is shipped, classical, or the path of a net file.
inline absl::StatusOr<NetChoice> ReadNetChoice(const std::string& text) {
  if (text == "shipped") return NetChoice();
  if (text == "classical") return NetChoice(nullptr);
  TABIYA_ASSIGN_OR_RETURN(const std::string file, ReadWholeFile(text, Net::kMostBytes));
  const absl::StatusOr<std::shared_ptr<const Net>> net = Net::Parse(file);
  if (!net.ok()) return Invalid(text, ": ", net.status().message());
  return NetChoice(*net);
}

}  // namespace tabiya
