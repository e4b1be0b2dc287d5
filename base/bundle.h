// Files that are compiled into the program.
#pragma once

#include <string_view>

// Defines the string_view `name` as the contents of a file. List the file in the source's
// OBJECT_DEPENDS, since the compiler does not know of it.
#define TABIYA_BUNDLE(name, path)                                                    \
  asm(".pushsection .rodata\ntabiya_" #name ":\n.incbin \"" path "\"\ntabiya_" #name \
      "_end:\n.popsection");                                                         \
  extern "C" const char tabiya_##name[], tabiya_##name##_end[];                      \
  const std::string_view name(tabiya_##name, tabiya_##name##_end)
