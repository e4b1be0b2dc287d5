// What steps lose against the best, by a deeper search: the blunders in a game, and whether a
// listed opening is one that strong players would choose.
#pragma once

#include "coordinator/planning/inquiry.h"

namespace tabiya::study {

// Checks a few of the steps that the players chose, drawn by the game's seed. The game must still
// have its steps and scores.
Eventual<> NoteBlunders(const v1::StudyBlock& block, uint64_t nodes, Inquiry& inquiry,
                        v1::StudyGame& game);

// Tabiya's own engine judges, so that every engine's study has the same strong openings.
Eventual<bool> IsStrong(const Position& start, const std::string& steps, uint64_t opening_nodes,
                        Inquiry& inquiry);

}  // namespace tabiya::study
