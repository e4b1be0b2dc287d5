// `tabiya annotate`, and the actions of `tabiya book`.
#pragma once

#include "client/command.h"

namespace tabiya {

Command AnnotateCommand(Flags& program, Where& where);

Command PublishBookCommand(Flags& book, Where& where);
Command UnpublishBookCommand(Flags& book, Where& where);
Command DeleteBookCommand(Flags& book, Where& where);
Command ExportBookCommand(Flags& book, Where& where);
Command GrowBookCommand(Flags& book, Where& where);
Command ImportBookCommand(Flags& book, Where& where);
Command ListBooksCommand(Flags& book, Where& where);
Command RefreshBookCommand(Flags& book, Where& where);
Command ShowBookCommand(Flags& book, Where& where);
Command TheoryCommand(Flags& book, Where& where);

}  // namespace tabiya
