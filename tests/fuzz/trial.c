/* trial.c - taking a program through every layer, and what must hold at each step. */
#include "trial.h"

#include "base/table.h"
#include "bytecode/foreign_properties.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PRINTED = 1 << 20, MOST_EXPLAINED = 8 };
enum { INPUTS_PER_FAILURE = 16, INPUTS_PER_CONTEXT = 512 };

struct text {
    char *bytes;
    size_t length;
};

static bool collect(void *user, const char *bytes, size_t length)
{
    struct text *text = user;
    if (text->length + length > MOST_PRINTED)
        return false;
    text->bytes = realloc(text->bytes, text->length + length + 1);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
    return true;
}

static struct text render_diagnostics(inf_context *ctx)
{
    struct text text = {0};
    collect(&text, "", 0);
    for (size_t i = 0; i < inf_context_diagnostic_count(ctx); i++)
        inf_diagnostic_render(ctx, inf_context_diagnostic(ctx, i), 0, collect, &text);
    return text;
}

void insist(inf_context *ctx, bool holds, const char *claim)
{
    if (holds || inf_context_is_exhausted(ctx))
        return;
    fprintf(stderr, "it is false that %s\n%s", claim, render_diagnostics(ctx).bytes);
    abort();
}

static void end_step(inf_context *ctx, bool succeeded)
{
    insist(ctx, succeeded || inf_context_error_count(ctx), "a failure comes with an error");
    struct text text = render_diagnostics(ctx);
    for (size_t i = 0; i < text.length; i++)
        insist(ctx, (unsigned char)text.bytes[i] >= ' ' || text.bytes[i] == '\n',
               "diagnostics have no control characters");
    free(text.bytes);
    inf_context_clear_diagnostics(ctx);
}

/* Shows the first line in which they differ, if there is one. */
static bool are_same(const char *before, const char *after)
{
    size_t start = 0, end = 0;
    for (; before[end] && before[end] == after[end]; end++)
        start = before[end] == '\n' ? end + 1 : start;
    if (before[end] == after[end])
        return true;
    fprintf(stderr, "- %.*s\n+ %.*s\n", (int)strcspn(before + start, "\n"), before + start,
            (int)strcspn(after + start, "\n"), after + start);
    return false;
}

/* Whether an op in it has kept its text, and so has no generic form. */
static bool has_unknown_syntax(inf_module *module)
{
    inf_context *ctx = inf_module_context(module);
    struct text generic = {0};
    inf_context_clear_diagnostics(ctx);
    bool is_refused = !inf_module_print(module, INF_PRINT_GENERIC, collect, &generic) &&
                      inf_context_error_count(ctx) &&
                      !strcmp(inf_diagnostic_code(inf_context_diagnostic(ctx, 0)), "unknown-op");
    if (is_refused)
        inf_context_clear_diagnostics(ctx);
    free(generic.bytes);
    return is_refused;
}

/* Printing may be refused for a type that nothing tells. */
static void read_text_back(inf_module *module, unsigned flags)
{
    inf_context *ctx = inf_module_context(module);
    struct text before = {0}, after = {0};
    if (inf_module_print(module, flags, collect, &before)) {
        inf_module *again = inf_module_parse(ctx, "printed", 1, before.bytes, before.length, 0);
        insist(ctx, again && inf_module_verify(again), "unknown syntax is printed as valid text");
        if (again && inf_module_print(again, flags, collect, &after))
            insist(ctx, are_same(before.bytes, after.bytes),
                   "unknown syntax prints the same again");
        inf_module_destroy(again);
    }
    inf_context_clear_diagnostics(ctx);
    free(before.bytes);
    free(after.bytes);
}

static void read_back(inf_module *module, unsigned flags)
{
    if (has_unknown_syntax(module)) {
        read_text_back(module, 0);
        return;
    }
    inf_context *ctx = inf_module_context(module);
    struct text printed = {0}, before = {0}, after = {0};
    if (inf_module_print(module, flags, collect, &printed) &&
        inf_module_print(module, INF_PRINT_GENERIC, collect, &before)) {
        inf_module *again = inf_module_parse(ctx, "printed", 1, printed.bytes, printed.length, 0);
        insist(ctx, again && inf_module_verify(again), "what is printed is valid");
        if (again && inf_module_print(again, INF_PRINT_GENERIC, collect, &after))
            insist(ctx, are_same(before.bytes, after.bytes), "what is printed is the same");
        inf_module_destroy(again);
    }
    insist(ctx, !inf_context_error_count(ctx), "a valid module can be printed");
    free(printed.bytes);
    free(before.bytes);
    free(after.bytes);
}

/* The module that its file in that format is read as; NULL if the format cannot hold it. */
static inf_module *stored_as(inf_module *module, const char *format, bool *is_exact)
{
    inf_context *ctx = inf_module_context(module);
    struct text file = {0};
    bool written =
        inf_module_write(module, inf_format_find(format), INF_PRINT_LOCATIONS, collect, &file);
    *is_exact = !inf_context_diagnostic_count(ctx); /* a warning says what has changed */
    inf_context_clear_diagnostics(ctx);
    inf_module *again =
        written ? inf_module_parse(ctx, format, 1, file.bytes, file.length, 0) : NULL;
    insist(ctx, !written || again, "what is written can be read");
    free(file.bytes);
    return again;
}

/* Whether an op may have properties that only a tool with its definition takes back. */
static bool has_surveyed_properties(const char *printed)
{
    for (const char *at = printed; (at = strchr(at, '"')); at++) {
        struct span dialect = {at + 1, strcspn(at + 1, ".\"")};
        if (dialect.start[dialect.length] == '.' && is_surveyed_dialect(dialect))
            return strstr(at, "<{");
    }
    return false;
}

/* Besides that, distinct attributes get new numbers, and aliases in opaque text are written out. */
static bool may_change(const char *printed)
{
    return has_surveyed_properties(printed) || strstr(printed, "distinct[") || *printed == '#' ||
           *printed == '!';
}

static void store_and_compare(inf_module *module, const char *format)
{
    inf_context *ctx = inf_module_context(module);
    struct text custom = {0}, before = {0}, after = {0};
    bool is_exact;
    inf_module *again = stored_as(module, format, &is_exact);
    if (again && is_exact && inf_module_print(module, 0, collect, &custom) &&
        inf_module_print(module, INF_PRINT_GENERIC, collect, &before)) {
        insist(ctx, inf_module_verify(again), "what is written is valid");
        if (inf_module_print(again, INF_PRINT_GENERIC, collect, &after) &&
            !may_change(custom.bytes))
            insist(ctx, are_same(before.bytes, after.bytes), "what is written is the same");
    }
    inf_module_destroy(again);
    free(custom.bytes);
    free(before.bytes);
    free(after.bytes);
}

/* An artifact drops defaults and respells some attributes, so only its second trip is exact. */
static void store_in_each_format(inf_module *module)
{
    inf_context *ctx = inf_module_context(module);
    inf_context_clear_diagnostics(ctx);
    store_and_compare(module, "bytecode");
    inf_module *portable = stored_as(module, "vhlo", &(bool){false});
    if (portable && inf_module_verify(portable))
        store_and_compare(portable, "vhlo");
    inf_module_destroy(portable);
    inf_context_clear_diagnostics(ctx);
}

static void solve(inf_module *module)
{
    inf_context *ctx = inf_module_context(module);
    inf_analysis *analysis = inf_analysis_create(module, NULL);
    for (size_t i = 0; analysis && i < inf_analysis_function_count(analysis); i++)
        inf_signature_destroy(inf_analysis_signature(analysis, i));
    if (analysis) {
        size_t limit = inf_module_value_limit(module);
        for (size_t value = 1; value < limit; value += limit / MOST_EXPLAINED + 1)
            inf_analysis_explain(analysis, (inf_value)value);
        const inf_target *target = inf_context_find_target(ctx, "static");
        if (target)
            inf_analysis_check_targets(analysis, &target, 1);
    }
    end_step(ctx, analysis);
    inf_analysis_destroy(analysis);
}

static bool solve_part(void *ctx, inf_module *module)
{
    bool is_valid = module && inf_module_verify(module);
    end_step(ctx, is_valid);
    if (is_valid)
        solve(module);
    inf_module_destroy(module);
    return true;
}

static void process(inf_context *ctx, struct span program)
{
    if (program.length && *program.start == '/')
        inf_module_parse_parts(ctx, "dump", 1, program.start, program.length, 0, solve_part, ctx);
    inf_module *module = inf_module_parse(ctx, "program", 1, program.start, program.length, 0);
    bool is_valid = module && inf_module_verify(module);
    end_step(ctx, is_valid);
    if (is_valid) {
        read_back(module, program.length % 2 ? INF_PRINT_LOCATIONS : 0);
        read_back(module, INF_PRINT_GENERIC | INF_PRINT_LOCATIONS);
        store_in_each_format(module);
        solve(module);
        bool refined = inf_module_refine(module, NULL, program.length % 4);
        end_step(ctx, refined);
        if (refined)
            read_back(module, 0);
    } else if (!module) {
        module =
            inf_module_parse(ctx, "program", 1, program.start, program.length, INF_PARSE_RECOVER);
    }
    inf_module_destroy(module);
}

struct allocations {
    size_t count, failing;
    size_t live;
};

static void *allocate(void *user, void *block, size_t size)
{
    struct allocations *allocations = user;
    if (!size) {
        allocations->live--;
        free(block);
        return NULL;
    }
    void *resized = ++allocations->count == allocations->failing ? NULL : realloc(block, size);
    allocations->live += resized && !block;
    return resized;
}

static void destroy_context(inf_context *ctx, const struct allocations *allocations)
{
    inf_context_destroy(ctx);
    if (!allocations->live)
        return;
    fprintf(stderr, "%zu blocks outlive their context\n", allocations->live);
    abort();
}

inf_context *shared_context(void)
{
    static struct allocations allocations;
    static inf_context *ctx;
    static size_t uses;
    if (ctx && (++uses % INPUTS_PER_CONTEXT == 0 || inf_context_is_exhausted(ctx))) {
        destroy_context(ctx, &allocations);
        ctx = NULL;
    }
    if (!ctx)
        ctx = inf_context_create_with_allocator(allocate, &allocations);
    inf_context_clear_diagnostics(ctx);
    return ctx;
}

/* Returns the number of allocations. */
static size_t run_alone(struct span definitions, struct span program, size_t failing)
{
    struct allocations allocations = {.failing = failing};
    inf_context *ctx = inf_context_create_with_allocator(allocate, &allocations);
    if (!ctx)
        return allocations.count;
    if (definitions.length)
        end_step(ctx, inf_context_load(ctx, "definitions", definitions.start, definitions.length));
    process(ctx, program);
    destroy_context(ctx, &allocations);
    return allocations.count;
}

void try_program(struct span definitions, struct span program)
{
    uint64_t choice = hash_bytes(program.start, program.length) + definitions.length;
    if (choice % INPUTS_PER_FAILURE == 0) {
        size_t count = run_alone(definitions, program, 0);
        run_alone(definitions, program, 1 + choice / INPUTS_PER_FAILURE % count);
    } else if (definitions.length) {
        run_alone(definitions, program, 0);
    } else {
        process(shared_context(), program);
    }
}

size_t respell(char *text, size_t length, size_t most, unsigned flags)
{
    struct text printed = {0};
    inf_module *module = inf_module_parse(shared_context(), "program", 1, text, length, 0);
    bool fits =
        module && inf_module_print(module, flags, collect, &printed) && printed.length <= most;
    inf_module_destroy(module);
    if (fits)
        memcpy(text, printed.bytes, printed.length);
    free(printed.bytes);
    return fits ? printed.length : 0;
}
