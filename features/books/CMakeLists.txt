tabiya_feature(books EXPORTS command/named_book.h)
set_property(SOURCE feature.cc PROPERTY COMPILE_DEFINITIONS TABIYA_ROOT="${PROJECT_SOURCE_DIR}")
set_property(SOURCE feature.cc PROPERTY OBJECT_DEPENDS
  ${PROJECT_SOURCE_DIR}/books/chessplus.book ${PROJECT_SOURCE_DIR}/docs/entering-theory.html)
tabiya_embed_templates(tabiya_books)
