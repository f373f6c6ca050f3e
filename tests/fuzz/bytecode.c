/* bytecode.c - a libFuzzer entry point that takes bytecode through every layer. */
#include "trial.h"

#include <stdlib.h>

#define MAGIC "ML\xEFR"

enum { MAGIC_LENGTH = sizeof MAGIC - 1, MOST_CHANGES = 3 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* Most bytes are small numbers, which have their lowest bit set. */
static uint8_t changed_byte(uint8_t byte, unsigned *seed)
{
    int choice = rand_r(seed), step = 2 * (1 + choice / 4 % 4);
    switch (choice % 4) {
    case 0:
        return (uint8_t)(byte + step);
    case 1:
        return (uint8_t)(byte - step);
    case 2:
        return (uint8_t)(choice / 4 % 64 | 1);
    default:
        return (uint8_t)(choice / 4);
    }
}

/* Sections record their lengths, so most changes keep the file's. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    if (size <= MAGIC_LENGTH || rand_r(&seed) % 8 == 0)
        return LLVMFuzzerMutate(data, size, most);
    for (int left = 1 + rand_r(&seed) % MOST_CHANGES; left; left--) {
        size_t at = MAGIC_LENGTH + (size_t)rand_r(&seed) % (size - MAGIC_LENGTH);
        data[at] = changed_byte(data[at], &seed);
    }
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < MAGIC_LENGTH || memcmp(data, MAGIC, MAGIC_LENGTH) != 0)
        return -1;
    try_program((struct span){0}, (struct span){(const char *)data, size});
    return 0;
}
