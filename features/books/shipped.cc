#include "features/books/shipped.h"

#include "base/bundle.h"

namespace tabiya {

TABIYA_BUNDLE(kShippedBook, TABIYA_ROOT "/books/chessplus.book");
TABIYA_BUNDLE(kShippedTheory, TABIYA_ROOT "/docs/entering-theory.html");

}  // namespace tabiya
