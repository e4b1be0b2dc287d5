#include "cli/studies/published.h"

#include <algorithm>

namespace tabiya::study {

std::vector<report::Block> PublishedChapter(const Cells& all) {
  Cells cells = all;
  std::erase_if(cells, [](const v1::StudyCell* cell) {
    return cell->subject() != "chess" && cell->subject() != "chess960";
  });
  if (cells.empty()) return {};
  report::Table scores = MeasureTable(cells, {"white_score", "draw_rate"});
  scores.headings[1] = "nodes, or engine";
  scores.rows.insert(scores.rows.end(), {{"chess", "AlphaZero, 1 s a move", "51.8%", "88.2%"},
                                         {"chess", "AlphaZero, 1 min a move", "", "97.9%"},
                                         {"chess", "Stockfish 16", "53.5%", ""},
                                         {"chess960", "Stockfish 16", "54.6%", "53.7%"}});
  std::vector<report::Block> blocks = {
      report::Section{"Beside published figures"}, scores,
      report::Paragraph{"AlphaZero's figures are from Tomašev, Paquet, Hassabis and Kramnik, "
                        "\"Assessing Game Balance with AlphaZero\" "
                        "(2020, arXiv 2009.04374), as others quote them. Stockfish's are from "
                        "stumpc5/chess960, at 20,000 games a position. Both "
                        "engines are far stronger than this one at these budgets, and a game is "
                        "drawn when neither side errs by enough to lose. "
                        "So expect far fewer draws here, and more as the budget grows. What should "
                        "carry over is an edge for White of a few "
                        "points. Errors pull a score towards 50%, and so do draws, so that edge "
                        "need not move with the budget."}};
  const std::vector<std::string> men = {"value.N", "value.B", "value.R", "value.Q"};
  report::Table values = MeasureTable(cells, men);
  if (values.headings.size() < 2 + men.size()) return blocks;
  values.headings[1] = scores.headings[1];
  values.rows.push_back({"chess", "AlphaZero", "3.05", "3.33", "5.63", "9.5"});
  blocks.emplace_back(values);
  blocks.emplace_back(
      report::Paragraph{"Both sets of values are fitted to results, and measured in pawns. A "
                        "strong engine that is a pawn down has often given it "
                        "for something, and a weak one has lost it; so the unit differs, and the "
                        "order of the men is what to compare."});
  return blocks;
}

}  // namespace tabiya::study
