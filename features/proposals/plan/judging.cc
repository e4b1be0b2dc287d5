#include "features/proposals/plan/judging.h"

#include "base/status.h"
#include "features/proposals/people/difficulty.h"
#include "features/proposals/plan/measures.h"
#include "features/proposals/plan/preference.h"
#include "features/proposals/plan/self_play.h"
#include "features/proposals/plan/settings.h"
#include "features/proposals/plan/strong_play.h"
#include "proto/enums.h"
#include "proto/estimates.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

using v1::Judgement;

void JudgeByRules(Judgement& judgement) {
  judgement.set_evidence(Judgement::EVIDENCE_RULES);
  judgement.set_verdict(Judgement::VERDICT_BALANCED);
  judgement.set_white_score(0.5);
  *judgement.mutable_games_score() = Unsampled(0.5);
  *judgement.mutable_draw_rate() = Unsampled(1);
  judgement.set_difficulty(kLeastRating);
  if (judgement.settings().level() != 0) judgement.set_practical_score(0.5);
}

// The searches and, unless it is to come from self-play, the verdict. `flips_at_nodes` is set as if
// the position were a gamble.
Eventual<> Deepen(Inquiry& inquiry, const Position& canonical, Judgement& judgement) {
  TABIYA_ASSIGN_OR_AWAIT(const Ladder ladder, Climb(inquiry, canonical, judgement.settings(), ""));
  const v1::Line& best = ladder.back().second.lines(0);
  *judgement.add_lines() = best;
  judgement.set_searched_nodes(ladder.back().first);
  for (auto rung = ladder.rbegin();
       rung != ladder.rend() &&
       PreferredBy(rung->second.lines(0), canonical) == PreferredBy(best, canonical);
       ++rung)
    judgement.set_flips_at_nodes(rung->first);
  if (!IsOfStrongPlay(judgement.settings())) return Done();
  return JudgeByStrongPlay(inquiry, canonical, ladder, "", judgement);
}

Eventual<> AskSecondOpinion(Inquiry& inquiry, const Position& canonical, Judgement& judgement) {
  const std::string& engine = judgement.settings().second_opinion();
  if (engine.empty()) return Done();
  Judgement second;
  *second.mutable_settings() = judgement.settings();
  TABIYA_ASSIGN_OR_AWAIT(const Ladder ladder, Climb(inquiry, canonical, second.settings(), engine));
  TABIYA_AWAIT(JudgeByStrongPlay(inquiry, canonical, ladder, engine, second));
  Judgement::Opinion& opinion = *judgement.mutable_second_opinion();
  opinion.set_engine(engine);
  opinion.set_verdict(second.verdict());
  opinion.set_evidence(second.evidence());
  opinion.set_white_score(second.white_score());
  *opinion.mutable_line() = ladder.back().second.lines(0);
  return Done();
}

Eventual<> JudgeCanonical(Inquiry& inquiry, const Position& canonical, Judgement& judgement) {
  if (canonical.Ending()) {
    JudgeByRules(judgement);
    return Done();
  }
  TABIYA_ASSIGN_OR_RETURN(auto state, inquiry.Resume<v1::JudgingState>());
  if (!state.has_judgement()) {
    TABIYA_AWAIT(Deepen(inquiry, canonical, *state.mutable_judgement() = judgement));
    inquiry.Checkpoint(state);
  }
  judgement = state.judgement();
  if (!IsOfStrongPlay(judgement.settings()))
    TABIYA_AWAIT(JudgeBySelfPlay(inquiry, canonical, state, judgement));
  Eventual<> all = MeasureAmongPeople(inquiry, canonical, judgement);
  if (judgement.settings().brief()) return all;
  all.Join(FindOtherLines(inquiry, canonical, judgement));
  all.Join(AskSecondOpinion(inquiry, canonical, judgement));
  return all;
}

Judgement::Verdict Opposite(Judgement::Verdict verdict) {
  if (!FavoursOne(verdict)) return verdict;
  return verdict == Judgement::VERDICT_FAVOURS_WHITE ? Judgement::VERDICT_FAVOURS_BLACK
                                                     : Judgement::VERDICT_FAVOURS_WHITE;
}

v1::Colour Opposite(v1::Colour colour) {
  return colour == v1::COLOUR_UNSPECIFIED ? colour : ToMessage(~ColorFrom(colour));
}

void ExchangeColours(Judgement& judgement) {
  const Judgement was = judgement;
  judgement.set_verdict(Opposite(was.verdict()));
  judgement.set_leaning(Opposite(was.leaning()));
  judgement.set_choose(Opposite(was.choose()));
  judgement.set_look_prefers(Opposite(was.look_prefers()));
  judgement.set_white_score(1 - was.white_score());
  judgement.set_white_difficulty(was.black_difficulty());
  judgement.set_black_difficulty(was.white_difficulty());
  for (Judgement::Trap& trap : *judgement.mutable_traps()) trap.set_colour(Opposite(trap.colour()));
  if (was.has_practical_score()) judgement.set_practical_score(1 - was.practical_score());
  if (was.has_playouts()) {
    judgement.mutable_playouts()->set_white_wins(was.playouts().black_wins());
    judgement.mutable_playouts()->set_black_wins(was.playouts().white_wins());
  }
  if (was.has_second_opinion()) {
    Judgement::Opinion& opinion = *judgement.mutable_second_opinion();
    opinion.set_verdict(Opposite(opinion.verdict()));
    opinion.set_white_score(1 - opinion.white_score());
  }
  if (was.has_games_score()) {
    const v1::Estimate& score = was.games_score();
    *judgement.mutable_games_score() =
        ToMessage({1 - score.value(), 1 - score.high(), 1 - score.low()}, score.samples());
  }
}

}  // namespace

void TurnJudgement(Symmetry symmetry, Judgement& judgement) {
  if (symmetry.flip) ExchangeColours(judgement);
  if (judgement.has_look()) Unmirror(symmetry, *judgement.mutable_look());
  if (judgement.has_second_opinion())
    Unmirror(symmetry, *judgement.mutable_second_opinion()->mutable_line());
  Unmirror(symmetry, *judgement.mutable_lines());
  Unmirror(symmetry, *judgement.mutable_replies());
  for (Judgement::Trap& trap : *judgement.mutable_traps()) {
    trap.set_after(TransformedText(trap.after(), symmetry));
    Unmirror(symmetry, *trap.mutable_line());
  }
}

Eventual<Judgement> JudgeProposal(Inquiry& inquiry, const Position& proposal,
                                  const v1::JudgeSettings& settings) {
  const auto [canonical, symmetry] = proposal.Canonical();
  Judgement judgement;
  judgement.set_fen(proposal.Fen());
  judgement.set_engine(inquiry.engine());
  judgement.set_tablebases(inquiry.tablebases());
  judgement.set_twin_fen(canonical.Fen());
  *judgement.mutable_settings() = settings;
  TABIYA_AWAIT(JudgeCanonical(inquiry, canonical, judgement));
  TurnJudgement(symmetry, judgement);
  return judgement;
}

}  // namespace tabiya
