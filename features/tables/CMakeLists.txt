tabiya_feature(tables USES proposals)
