// A file of candidates, read and checked against a policy.
#pragma once

#include "absl/status/statusor.h"
#include "tabiya/v1/boards.pb.h"

namespace tabiya {

absl::StatusOr<v1::Screening> ScreenFile(const v1::ScreenRequest& request);

}  // namespace tabiya
