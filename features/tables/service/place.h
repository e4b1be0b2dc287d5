// What the token of a player or a spectator leads to. That is its name.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "coordinator/access/caller.h"
#include "features/tables/seats.h"

namespace tabiya {

struct Place {
  int64_t table = 0;
  int seat = kSpectator;
  int64_t event = 0;  // In place of a table.

  static absl::StatusOr<Place> Of(const Caller& caller) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(caller.owner, '/');
    Place place{.seat = parts.second == "0" ? 0 : parts.second == "1" ? 1 : kSpectator};
    if (parts.first == "event") place.seat = kSpectator;
    if (caller.role == v1::ROLE_SEAT &&
        (parts.first == "event" ? absl::SimpleAtoi(parts.second, &place.event)
                                : absl::SimpleAtoi(parts.first, &place.table)))
      return place;
    return Invalid("this needs the token of a seat");
  }

  std::string Name() const {
    if (event != 0) return absl::StrCat("event/", event);
    return absl::StrCat(table, "/", seat == kSpectator ? "watch" : absl::StrCat(seat));
  }
};

}  // namespace tabiya
