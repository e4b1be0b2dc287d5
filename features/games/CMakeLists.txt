tabiya_feature(games USES books EXPORTS output/games.h output/match.h plan/spec.h)
