// The calls on tokens. Each belongs in a transaction.
#pragma once

#include "db/connection.h"
#include "tabiya/v1/cluster.pb.h"

namespace tabiya {

absl::StatusOr<v1::Token> CreateToken(db::Connection& connection, const v1::Token& request);
absl::StatusOr<v1::TokenList> ListTokens(db::Connection& connection,
                                         const v1::ListTokensRequest& request);
absl::StatusOr<v1::Token> RevokeToken(db::Connection& connection, const v1::Token& request);

}  // namespace tabiya
