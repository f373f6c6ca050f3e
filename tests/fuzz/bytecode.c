/* bytecode.c - a libFuzzer entry point: whatever is read and verifies must print as valid text. */
#include <infimum/infimum.h>
#include <stdlib.h>
#include <string.h>

struct text {
    char *bytes;
    size_t length;
};

static bool collect(void *user, const char *bytes, size_t length)
{
    struct text *text = user;
    char *grown = realloc(text->bytes, text->length + length + 1);
    if (!grown)
        return false;
    memcpy(grown + text->length, bytes, length);
    *text = (struct text){grown, text->length + length};
    return true;
}

static void check_printing(inf_context *ctx, inf_module *module)
{
    struct text text = {0};
    if (inf_module_print(module, INF_PRINT_GENERIC | INF_PRINT_LOCATIONS, collect, &text)) {
        inf_module *again = inf_module_parse(ctx, "printed", 1, text.bytes, text.length, 0);
        if (!again)
            abort();
        inf_module_destroy(again);
    }
    free(text.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 4 || memcmp(data, "ML\xEFR", 4) != 0)
        return 0;
    inf_context *ctx = inf_context_create();
    if (!ctx)
        return 0;
    inf_module *module = inf_module_parse(ctx, "input", 1, (const char *)data, size, 0);
    if (module)
        check_printing(ctx, module);
    else if (!inf_context_diagnostic_count(ctx) && !inf_context_is_exhausted(ctx))
        abort();
    inf_module_destroy(module);
    inf_context_destroy(ctx);
    return 0;
}
