// The rounds of a tuning run.
#pragma once

#include "coordinator/planning/inquiry.h"
#include "proto/engine_name.h"
#include "tabiya/v1/tuning.pb.h"

namespace tabiya {

inline constexpr uint64_t kMaxTuningGames = 10'000'000;
inline constexpr int64_t kGamesOfARound = 64;

// Checks the limits and fills in the defaults. The parameters start as `engine` has them.
absl::StatusOr<v1::Tune> Completed(v1::Tune tune, const EngineName& engine);

// The rest take a completed specification.

// What stands for the round before the first.
v1::TuneRound StartOf(const v1::Tune& tune);
int64_t GamesOfRound(const v1::Tune& tune, int64_t round);

// Has the games of a round, from 0, played around the values of `around`, and returns by how much
// they move each value.
Eventual<std::vector<double>> PlayRound(Inquiry& inquiry, const v1::Tune& tune, int64_t round,
                                        const v1::TuneRound& around);
v1::TuneRound RoundAfter(const v1::Tune& tune, const v1::TuneRound& before,
                         std::span<const double> moves);

// `engine` with these values of the run's parameters.
std::string EngineWithValues(const std::string& engine, const v1::Tune& tune,
                             std::span<const int> values);

}  // namespace tabiya
