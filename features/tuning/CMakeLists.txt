tabiya_feature(tuning)
