tabiya_feature(evaluate)
