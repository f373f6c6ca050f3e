/* bytecode_test.c - bytecode and artifacts that are cut short or damaged, and what they allocate.
 */
#include "budget.h"

#include <infimum/infimum.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[] = {"bytecode/Inputs/builtin",       "bytecode/Inputs/ops",
                                    "bytecode/Inputs/ops.v0",        "bytecode/Inputs/stablehlo",
                                    "bytecode/Inputs/weights",       "vhlo/Inputs/first.1.13.0",
                                    "vhlo/Inputs/collectives.1.13.0"};
enum { FILE_COUNT = sizeof names / sizeof *names, MAGIC_LENGTH = 4, MUTANTS_PER_FILE = 200 };

struct file {
    char bytes[1 << 14];
    size_t length;
};

static void load(struct file *file, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "tests/lit/%s.mlirbc", name);
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    file->length = fread(file->bytes, 1, sizeof file->bytes, stream);
    assert_true(feof(stream));
    fclose(stream);
}

static bool discard(void *user, const char *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return true;
}

static bool read_and_print(inf_context *ctx, const char *bytes, size_t length)
{
    inf_module *module = inf_module_parse(ctx, "file", 1, bytes, length, 0);
    bool printed =
        module && inf_module_print(module, INF_PRINT_LOCATIONS, discard, NULL) &&
        inf_module_write(module, inf_module_format(module), INF_PRINT_LOCATIONS, discard, NULL);
    inf_module_destroy(module);
    return printed;
}

/* Fails if the file is refused in silence. */
static bool is_accepted(inf_context *ctx, const char *bytes, size_t length)
{
    inf_context_clear_diagnostics(ctx);
    bool accepted = read_and_print(ctx, bytes, length);
    assert_true(accepted || inf_context_diagnostic_count(ctx));
    return accepted;
}

/* These files end in a section that their ops need. */
static void a_file_that_is_cut_short_is_refused(void **state)
{
    (void)state;
    inf_context *ctx = inf_context_create();
    for (size_t row = 0; row < FILE_COUNT; row++) {
        struct file file;
        load(&file, names[row]);
        assert_true(is_accepted(ctx, file.bytes, file.length));
        for (size_t length = MAGIC_LENGTH; length < file.length; length++)
            if (is_accepted(ctx, file.bytes, length))
                fail_msg("the first %zu bytes of %s are accepted", length, names[row]);
    }
    inf_context_destroy(ctx);
}

static void damage_is_reported_or_harmless(void **state)
{
    (void)state;
    inf_context *ctx = inf_context_create();
    uint64_t seed = 1;
    size_t refused = 0;
    for (size_t row = 0; row < FILE_COUNT; row++) {
        struct file file;
        load(&file, names[row]);
        for (int i = 0; i < MUTANTS_PER_FILE; i++) {
            seed = seed * UINT64_C(6364136223846793005) + 1;
            char *byte = file.bytes + MAGIC_LENGTH + (seed >> 32) % (file.length - MAGIC_LENGTH);
            char original = *byte;
            *byte = (char)(original ^ 1 << (seed >> 24) % 8);
            refused += !is_accepted(ctx, file.bytes, file.length);
            *byte = original;
        }
    }
    assert_true(refused > MUTANTS_PER_FILE);
    inf_context_destroy(ctx);
}

static bool append(void *user, const char *bytes, size_t length)
{
    struct file *file = user;
    assert_true(length <= sizeof file->bytes - file->length);
    memcpy(file->bytes + file->length, bytes, length);
    file->length += length;
    return true;
}

static bool reprint(inf_context *ctx, const struct file *file, struct file *text)
{
    text->length = 0;
    inf_module *module = inf_module_parse(ctx, "file", 1, file->bytes, file->length, 0);
    bool printed = module && inf_module_print(module, INF_PRINT_LOCATIONS, append, text);
    inf_module_destroy(module);
    return printed;
}

/* Bytecode can hold what text cannot: a fusion of unknown locations, or a quantized type whose
 * scales have another type. A step of 2 in a byte leads to the next count, code or table entry. */
static void what_is_accepted_can_be_said_in_text(void **state)
{
    (void)state;
    static const int steps[] = {-8, -6, -4, -2, 2, 4, 6, 8};
    inf_context *ctx = inf_context_create();
    struct file file, text, again;
    load(&file, "bytecode/Inputs/builtin");
    size_t accepted = 0, mistyped_scales = 0;
    for (size_t at = MAGIC_LENGTH; at < file.length; at++) {
        char original = file.bytes[at];
        for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
            file.bytes[at] = (char)(original + steps[i]);
            inf_context_clear_diagnostics(ctx);
            if (!reprint(ctx, &file, &text)) {
                const char *message = inf_diagnostic_message(inf_context_diagnostic(ctx, 0));
                mistyped_scales += strstr(message, "scales or zero points of another type") != NULL;
                continue;
            }
            accepted++;
            if (!reprint(ctx, &text, &again) || text.length != again.length ||
                memcmp(text.bytes, again.bytes, text.length) != 0)
                fail_msg("with %d added to byte %zu, this does not read back:\n%.*s", steps[i], at,
                         (int)text.length, text.bytes);
        }
        file.bytes[at] = original;
    }
    assert_true(accepted > file.length);
    assert_true(mistyped_scales > 0);
    inf_context_destroy(ctx);
}

static bool read_within(struct budget *budget, const void *input)
{
    const struct file *file = input;
    inf_context *ctx = inf_context_create_with_allocator(allocate_within, budget);
    bool done = ctx && read_and_print(ctx, file->bytes, file->length);
    inf_context_destroy(ctx);
    return done;
}

static void a_failed_allocation_never_crashes_or_leaks(void **state)
{
    (void)state;
    for (size_t row = 0; row < FILE_COUNT; row++) {
        if (strstr(names[row], "vhlo")) /* exhaustion/sweep.c does these in far less time */
            continue;
        struct file file;
        load(&file, names[row]);
        fail_each_allocation(read_within, &file);
    }
}

static void *allocate_and_note(void *user, void *block, size_t size)
{
    size_t *largest = user;
    *largest = size > *largest ? size : *largest;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

static bool count(void *user, const char *bytes, size_t length)
{
    (void)bytes;
    *(size_t *)user += length;
    return true;
}

static void weights_are_written_without_a_copy(void **state)
{
    (void)state;
    enum { LENGTH = 1 << 21 };
    static const struct {
        const char *format, *before, *unit, *after;
    } rows[] = {
        {"bytecode", "dense<\"0x01", "23", "\"> : tensor<2097152xi8>"},
        {"vhlo", "dense<[1", ",2", "]> : tensor<2097152xi8>"},
        {"bytecode",
         "dense_resource<w> : tensor<2097152xi8>\n"
         "{-# dialect_resources: {builtin: {w: \"0x0100000001",
         "23", "\"}} #-}"},
    };
    char *text = malloc(2 * LENGTH + 256);
    assert_non_null(text);
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        char *end = stpcpy(stpcpy(text, "stablehlo.constant "), rows[row].before);
        for (int i = 1; i < LENGTH; i++)
            end = stpcpy(end, rows[row].unit);
        end = stpcpy(end, rows[row].after);
        size_t largest = 0, written = 0;
        inf_context *ctx = inf_context_create_with_allocator(allocate_and_note, &largest);
        inf_module *module = inf_module_parse(ctx, "file", 1, text, (size_t)(end - text), 0);
        assert_true(module && inf_module_verify(module));
        largest = 0;
        if (!inf_module_write(module, inf_format_find(rows[row].format), 0, count, &written) ||
            written < LENGTH || largest >= LENGTH / 2)
            fail_msg("row %zu wrote %zu bytes, and allocated %zu at once", row, written, largest);
        inf_module_destroy(module);
        inf_context_destroy(ctx);
    }
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(damage_is_reported_or_harmless),
        cmocka_unit_test(what_is_accepted_can_be_said_in_text),
        cmocka_unit_test(a_failed_allocation_never_crashes_or_leaks),
        cmocka_unit_test(weights_are_written_without_a_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
