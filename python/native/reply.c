/* reply.c - writing sizes, types and diagnostics. The library bounds how deeply each nests. */
#include "reply.h"

#include <inttypes.h>
#include <string.h>

void reply_item(FILE *out, size_t index)
{
    if (index)
        putc(',', out);
}

static bool write_escaped(void *out, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte == '"' || byte == '\\')
            fprintf(out, "\\u%04x", byte);
        else
            putc_unlocked(byte, out);
    }
    return true;
}

void reply_string(FILE *out, const char *text)
{
    fputs(text ? "\"" : "null", out);
    if (!text)
        return;
    write_escaped(out, text, strlen(text));
    putc('"', out);
}

void reply_member(FILE *out, const char *key, const char *text)
{
    fprintf(out, ",\"%s\":", key);
    reply_string(out, text);
}

/* An integer, a name, or an array of an operation and its operands. */
static void write_tree(FILE *out, inf_context *ctx, inf_size size)
{
    static const char *const operations[] = {
        [INF_SIZE_SUM] = "sum",           [INF_SIZE_PRODUCT] = "product",
        [INF_SIZE_FLOORDIV] = "floordiv", [INF_SIZE_MOD] = "mod",
        [INF_SIZE_MIN] = "min",           [INF_SIZE_MAX] = "max",
        [INF_SIZE_IS_ZERO] = "is_zero",   [INF_SIZE_IS_NONNEGATIVE] = "is_nonnegative",
    };
    inf_size_kind kind = inf_size_kind_of(ctx, size);
    size_t count = inf_size_operand_count(ctx, size);
    if (kind == INF_SIZE_INTEGER) {
        fprintf(out, "%" PRId64, size);
    } else if (!count) {
        reply_string(out, inf_size_name(ctx, size));
    } else {
        fprintf(out, "[\"%s\"", operations[kind]);
        for (size_t i = 0; i < count; i++) {
            putc(',', out);
            write_tree(out, ctx, inf_size_operand(ctx, size, i));
        }
        putc(']', out);
    }
}

static void write_expression(FILE *out, inf_context *ctx, const char *text, inf_size size)
{
    putc('[', out);
    reply_string(out, text);
    putc(',', out);
    write_tree(out, ctx, size);
    putc(']', out);
}

void reply_size(FILE *out, inf_context *ctx, inf_size size)
{
    inf_size_kind kind = inf_size_kind_of(ctx, size);
    if (kind == INF_SIZE_INTEGER || kind == INF_SIZE_DYNAMIC)
        write_tree(out, ctx, size);
    else
        write_expression(out, ctx, inf_size_text(ctx, size), size);
}

void reply_condition(FILE *out, inf_context *ctx, inf_size condition)
{
    write_expression(out, ctx, inf_condition_text(ctx, condition), condition);
}

static void write_shape(FILE *out, inf_context *ctx, const inf_type *type)
{
    size_t rank;
    if (!inf_type_rank(type, &rank))
        return;
    fputs(",\"shape\":[", out);
    for (size_t i = 0; i < rank; i++) {
        reply_item(out, i);
        reply_size(out, ctx, inf_type_dimension(type, i));
    }
    putc(']', out);
}

static void write_parameters(FILE *out, inf_context *ctx, const inf_attr *parameters)
{
    fputs(",\"parameters\":[", out);
    for (size_t i = 0; parameters && i < inf_attr_entry_count(parameters); i++) {
        reply_item(out, i);
        putc('[', out);
        reply_string(out, inf_attr_entry_name(parameters, i));
        putc(',', out);
        reply_string(out, inf_attr_text(ctx, inf_attr_entry(parameters, i)));
        putc(']', out);
    }
    putc(']', out);
}

void reply_type(FILE *out, inf_context *ctx, const inf_type *type)
{
    static const char *const kinds[] = {
        [INF_TYPE_UNKNOWN] = "unknown",   [INF_TYPE_INTEGER] = "integer",
        [INF_TYPE_INDEX] = "index",       [INF_TYPE_FLOAT] = "float",
        [INF_TYPE_NONE] = "none",         [INF_TYPE_COMPLEX] = "complex",
        [INF_TYPE_TENSOR] = "tensor",     [INF_TYPE_MEMREF] = "memref",
        [INF_TYPE_VECTOR] = "vector",     [INF_TYPE_TUPLE] = "tuple",
        [INF_TYPE_FUNCTION] = "function", [INF_TYPE_OPAQUE] = "opaque",
    };
    if (!type || inf_context_is_exhausted(ctx)) {
        fputs("null", out);
        return;
    }
    inf_type_kind kind = inf_type_kind_of(type);
    const inf_attr *encoding = inf_type_encoding(type);
    fputs("{\"text\":", out);
    reply_string(out, inf_type_text(ctx, type));
    reply_member(out, "kind", kind == INF_TYPE_DIALECT ? inf_type_name(ctx, type) : kinds[kind]);
    reply_member(out, "encoding", encoding ? inf_attr_text(ctx, encoding) : NULL);
    write_shape(out, ctx, type);
    write_parameters(out, ctx, inf_type_parameters(ctx, type));
    fputs(",\"element\":", out);
    reply_type(out, ctx, inf_type_element(type));
    fputs(",\"members\":[", out);
    for (size_t i = 0; i < inf_type_member_count(type); i++) {
        reply_item(out, i);
        reply_type(out, ctx, inf_type_member(type, i));
    }
    fputs("]}", out);
}

static void write_diagnostic(FILE *out, inf_context *ctx, const inf_diagnostic *diagnostic)
{
    static const char *const severities[] = {
        [INF_ERROR] = "error", [INF_WARNING] = "warning", [INF_NOTE] = "note"};
    fputs("{\"text\":\"", out);
    inf_diagnostic_render(ctx, diagnostic, 0, write_escaped, out);
    putc('"', out);
    reply_member(out, "severity", severities[inf_diagnostic_severity(diagnostic)]);
    reply_member(out, "code", inf_diagnostic_code(diagnostic));
    reply_member(out, "message", inf_diagnostic_message(diagnostic));
    reply_member(out, "file", inf_diagnostic_file(diagnostic));
    fprintf(out, ",\"line\":%u,\"column\":%u,\"width\":%u,\"notes\":[",
            inf_diagnostic_line(diagnostic), inf_diagnostic_column(diagnostic),
            inf_diagnostic_width(diagnostic));
    size_t count = 0;
    for (const inf_diagnostic *note = inf_diagnostic_first_note(diagnostic); note;
         note = inf_diagnostic_next_note(note)) {
        reply_item(out, count++);
        write_diagnostic(out, ctx, note);
    }
    fputs("]}", out);
}

void reply_diagnostics(FILE *out, inf_context *ctx)
{
    putc('[', out);
    for (size_t i = 0; i < inf_context_diagnostic_count(ctx); i++) {
        reply_item(out, i);
        write_diagnostic(out, ctx, inf_context_diagnostic(ctx, i));
    }
    putc(']', out);
}
