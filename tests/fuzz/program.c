/* program.c - fuzzes MLIR text, from the parser through to `refine`. */
#include "trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_program((struct span){0}, (struct span){(const char *)data, size});
    return 0;
}
