/* import.h - the two sources of definitions. Each reports its own failure, and returns false. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "import/outline.h"

/* The records that `llvm-tblgen --dump-json` writes. */
bool import_ods(const struct text *source, struct dialect_outline *outline,
                struct reporter *reporter);

/* An MLIR file that holds `irdl.dialect` ops. */
bool import_irdl(const struct text *source, struct dialect_outline *outline,
                 struct reporter *reporter);

#endif
