/* onnx.c - a libFuzzer entry point that takes an ONNX model through every layer, and writes it. */
#include "trial.h"

#include "dialects/onnx/schema.h"

#include <stdlib.h>

enum { MOST_CHANGES = 3, SMALL = 12 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* Messages record their lengths, so most changes keep the file's. A byte from elsewhere in it may
 * turn one name or tag into another. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    if (size < 2 || rand_r(&seed) % 8 == 0)
        return LLVMFuzzerMutate(data, size, most);
    for (int left = 1 + rand_r(&seed) % MOST_CHANGES; left; left--) {
        size_t at = 1 + (size_t)rand_r(&seed) % (size - 1), choice = (size_t)rand_r(&seed);
        uint8_t changes[] = {(uint8_t)(data[at] + 1), (uint8_t)(data[at] - 1), UINT8_MAX,
                             (uint8_t)(choice / 8 % SMALL), data[choice / 8 % size]};
        data[at] = changes[choice % sizeof changes];
    }
    return size;
}

static bool collect(void *user, const char *bytes, size_t length)
{
    write_bytes(user, bytes, length);
    return true;
}

/* What `refine` writes can be read again. */
static void try_writing(struct span model)
{
    inf_context *ctx = shared_context();
    struct heap heap = {0};
    struct writer out = {.heap = &heap};
    inf_module *module = inf_module_parse(ctx, "model", 1, model.start, model.length, 0);
    if (module && inf_module_refine(module, NULL, INF_REFINE_FOR_OWN_FORMAT) &&
        inf_module_write(module, inf_module_format(module), 0, collect, &out)) {
        inf_module *again = inf_module_parse(ctx, "refined", 1, out.bytes, out.length, 0);
        insist(ctx, again, "a refined model can be read");
        inf_module_destroy(again);
    }
    inf_module_destroy(module);
    writer_release(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size || *data != MODEL_IR_VERSION)
        return -1;
    struct span model = {(const char *)data, size};
    try_program((struct span){0}, model);
    try_writing(model);
    return 0;
}
