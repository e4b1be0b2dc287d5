#include "cli/explorer/files.h"

#define TABIYA_BUNDLE(name, path)                                                    \
  asm(".pushsection .rodata\ntabiya_" #name ":\n.incbin \"" path "\"\ntabiya_" #name \
      "_end:\n.popsection");                                                         \
  extern "C" const char tabiya_##name[], tabiya_##name##_end[];                      \
  const std::string_view name(tabiya_##name, tabiya_##name##_end)

namespace tabiya::explorer {

TABIYA_BUNDLE(kPage, TABIYA_ROOT "/web/index.html");
TABIYA_BUNDLE(kScript, TABIYA_BUNDLED "/main.js");
TABIYA_BUNDLE(kStyle, TABIYA_BUNDLED "/main.css");
TABIYA_BUNDLE(kTheory, TABIYA_ROOT "/docs/entering-theory.html");
TABIYA_BUNDLE(kBook, TABIYA_ROOT "/books/chessplus.book");

}  // namespace tabiya::explorer
