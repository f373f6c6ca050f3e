/* definition.c - fuzzes a definition file, and after a NUL byte a program that uses it. */
#include "trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    size_t length = strnlen(text, size), start = length + (length < size);
    try_program((struct span){text, length}, (struct span){text + start, size - start});
    return 0;
}
