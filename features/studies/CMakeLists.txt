tabiya_feature(studies USES games proposals)
target_link_libraries(tabiya_studies PRIVATE tomlplusplus::tomlplusplus)
tabiya_embed_templates(tabiya_studies)
