/* size.c - fuzzes size expressions. The first line is a size, and each other line an assumption.
 *
 * The names a, b and c are also given values. With those written into the text, the parser does
 * plain arithmetic, which is the reference for the normal form and for the solver.
 */
#include "trial.h"

#include "type_syntax/printer.h"
#include "type_syntax/scanner.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_INPUT = 1024, POINTS = 3 };

static const char program[] =
    "func.func @main(%x: tensor<?xi8>, %y: tensor<?x?x?xi8>) -> tensor<?xi8> {\n"
    "  %0 = tensor.concat dim(0) %x, %x : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>\n"
    "  return %0 : tensor<?xi8>\n"
    "}\n";

/* A digit for each of a, b and c. */
struct point {
    char digits[3];
    bool completes; /* the program is known to run with these values */
};

typedef bool size_parser(struct parser *parser, inf_size *size);

/* INF_DYNAMIC, with no diagnostic, if the text is faulty. */
static inf_size read_text(inf_context *ctx, size_parser *parse, const char *text)
{
    struct source *source = source_copy(&ctx->heap, "text", span_of(text));
    struct parser parser;
    inf_size size;
    ctx->diagnostics.muted++;
    parser_start(&parser, ctx, source, 0, source->length);
    bool is_valid = parse(&parser, &size) && at_end(&parser);
    ctx->diagnostics.muted--;
    parser_release(&parser);
    source_release(source);
    return is_valid ? size : INF_DYNAMIC;
}

/* The value of `text` at the point, or INF_DYNAMIC if it has none that is a constant. */
static inf_size evaluate(inf_context *ctx, size_parser *parse, const char *text, struct point point)
{
    struct writer numbers = {.heap = &ctx->heap};
    for (const char *at = text; *at; at++) {
        bool is_alone =
            (at == text || !char_continues_identifier(at[-1])) && !char_continues_identifier(at[1]);
        if (is_alone && *at >= 'a' && *at <= 'c')
            write_format(&numbers, "(%c)", point.digits[*at - 'a']);
        else
            write_char(&numbers, *at);
    }
    inf_size value = read_text(ctx, parse, writer_string(&numbers));
    writer_release(&numbers);
    return size_is_constant(value) ? value : INF_DYNAMIC;
}

/* `text` is that of the one size of `type`, which the program doubles. */
static struct point try_point(inf_context *ctx, const char *text, const inf_type *type,
                              uint64_t seed)
{
    struct point point = {{"0129"[seed % 4], "0136"[seed / 4 % 4], "1248"[seed / 16 % 4]}, false};
    inf_size value = evaluate(ctx, parse_size, text, point);
    struct writer normal = {.heap = &ctx->heap};
    print_size(ctx, &normal, type->sizes[0]);
    inf_size normal_value = evaluate(ctx, parse_size, writer_string(&normal), point);
    writer_release(&normal);
    insist(ctx, value == normal_value || value == INF_DYNAMIC || normal_value == INF_DYNAMIC,
           "the normal form has the same value");
    point.completes = value >= 0 && value <= INT64_MAX / 2;
    return point;
}

static inf_size require_given(void *user, struct size_leaf leaf)
{
    *(bool *)user &= leaf.name->length == 1 && strchr("abc", leaf.name->text[0]);
    return leaf.size;
}

/* An assumption about any other name than a, b and c may be refused, even where it must hold. */
static bool has_only_given_names(inf_context *ctx, const char *assumption)
{
    bool are_given = true;
    size_substitute(ctx, read_text(ctx, parse_condition, assumption), require_given, &are_given);
    return are_given;
}

static void check_requirement(inf_context *ctx, inf_options *options, const char *requirement,
                              const struct point *points)
{
    insist(ctx, inf_options_assume(options, requirement), "a requirement can be assumed");
    for (size_t i = 0; i < POINTS; i++)
        insist(ctx, !points[i].completes || evaluate(ctx, parse_condition, requirement, points[i]),
               "a requirement holds where the program runs");
}

static void solve(inf_context *ctx, inf_options *options, const struct point *points)
{
    inf_module *module = inf_module_parse(ctx, "program", 1, program, sizeof program - 1, 0);
    inf_analysis *analysis = inf_analysis_create(module, options);
    for (size_t i = 0; i < POINTS; i++)
        insist(ctx, analysis || !points[i].completes, "a program that runs has no error");
    inf_signature *signature = analysis ? inf_analysis_signature(analysis, 0) : NULL;
    for (size_t i = 0; signature && i < inf_signature_requirement_count(signature); i++)
        check_requirement(ctx, options, inf_signature_requirement(signature, i), points);
    inf_signature_destroy(signature);
    inf_analysis_destroy(analysis);
    inf_module_refine(module, options, 0);
    inf_module_destroy(module);
}

static void try_size(inf_context *ctx, const char *size, const inf_type *type, char *assumptions)
{
    insist(ctx, inf_type_parse(ctx, inf_type_text(ctx, type)) == type,
           "what is printed is the same");
    struct point points[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        points[i] = try_point(ctx, size, type, hash_bytes(size, strlen(size)) >> 8 * i);

    inf_options *options = inf_options_create(ctx);
    inf_options_set_argument(options, 0, type);
    inf_options_set_argument(options, 1, inf_type_parse(ctx, "tensor<{a}x{b}x{c}xi8>"));
    while (assumptions) {
        const char *assumption = strsep(&assumptions, "\n");
        if (inf_options_assume(options, assumption))
            for (size_t i = 0; i < POINTS; i++)
                points[i].completes &= has_only_given_names(ctx, assumption) &&
                                       evaluate(ctx, parse_condition, assumption, points[i]) == 1;
    }
    inf_context_clear_diagnostics(ctx);
    solve(ctx, options, points);
    inf_options_destroy(options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > LONGEST_INPUT)
        return 0;
    char *lines = strndup((const char *)data, size), *rest = lines;
    char text[LONGEST_INPUT + sizeof "tensor<{}xi8>"];
    snprintf(text, sizeof text, "tensor<{%s}xi8>", strsep(&rest, "\n"));

    inf_context *ctx = shared_context();
    const inf_type *type = strchr(lines, '}') ? NULL : inf_type_parse(ctx, text);
    if (type)
        try_size(ctx, lines, type, rest);
    free(lines);
    return 0;
}
