// The rules as messages: variants and positions.
#pragma once

#include "absl/status/statusor.h"
#include "tabiya/v1/boards.pb.h"

namespace tabiya {

v1::VariantList DescribeVariants();
absl::StatusOr<v1::BoardView> ShowBoard(const v1::ShowRequest& request);

}  // namespace tabiya
