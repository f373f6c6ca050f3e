/* module_parser.c - reading a whole file, and settling what had to wait for its end. */
#include "op_syntax/module.h"

#include "definitions/registry.h"
#include "op_syntax/lookahead.h"
#include "op_syntax/reader.h"
#include "op_syntax/resources.h"
#include "type_syntax/builtin_parser.h"
#include "type_syntax/scanner.h"

/* Where a tool's own output follows its last dump, the aliases start again. */
static bool at_defined_alias(struct parser *parser)
{
    const char *name = parser->cursor + 1;
    return (at_char(parser, '#') || at_char(parser, '!')) &&
           find_alias(parser, *parser->cursor, span_between(name, identifier_end(name)));
}

/* In a pass dump, a log may stand between the header and the op, and goes on from the op to the
 * next header. What is above the first header is a log unless it begins as a program. */
static bool skip_log(struct op_reader *reader, const inf_block *block)
{
    struct parser *parser = &reader->parser;
    if (!parser->source->is_dump ||
        (at_top_level_item(reader) && !(block->first && at_defined_alias(parser))))
        return false;
    const char *line_end = memchr(parser->cursor, '\n', (size_t)(parser->end - parser->cursor));
    bool awaits_op = !block->first && parser->source->dump_header.length;
    parser_advance(parser, line_end && awaits_op ? line_end : parser->end);
    return true;
}

/* file ::= (operation | alias-definition | file-metadata)* */
static bool parse_top_level(struct op_reader *reader, inf_block *block)
{
    struct parser *parser = &reader->parser;
    while (!at_end(parser)) {
        if (skip_log(reader, block))
            continue;
        const char *start = parser->cursor;
        struct arena mark = parser->scratch;
        bool parsed;
        if (at_char(parser, '#') || at_char(parser, '!'))
            parsed = parse_alias_definition(parser);
        else if (at_literal(parser, "{-#"))
            parsed =
                parse_resources(parser, reader->module, reader->module_definition->dialect->name);
        else
            parsed = parse_operation(reader, block);
        if (!parsed && !may_recover(reader))
            return false;
        if (!parsed)
            skip_broken_text(reader, start);
        arena_rewind(&parser->scratch, &mark);
        evict_source_read(reader);
    }
    return true;
}

static bool settle_undefined_values(struct op_reader *reader, inf_block *block)
{
    if (!reader->names.unresolved_count)
        return true;
    inf_op *substitute =
        may_recover(reader) ? create_broken_op(reader, reader->parser.source->text, 1) : NULL;
    report_undefined_values(reader, substitute ? substitute->first_result : 0);
    if (!substitute)
        return false;
    substitute->stands_for_undefined = true;
    block_insert_after(block, NULL, substitute);
    return true;
}

static bool settle_verbatim_ops(struct op_reader *reader, const inf_block *block)
{
    if (!reader->module->has_verbatim_ops)
        return true;
    warn_of_loose_names(reader);
    return quote_late_aliases(reader) && type_verbatim_values(reader, block);
}

static bool settle_types(struct op_reader *reader)
{
    if (infer_postponed(reader))
        return true;
    const inf_type *unknown = may_recover(reader) ? type_unknown(reader->context) : NULL;
    for (inf_value value = 1; unknown && value < reader->module->values.count; value++)
        if (!value_type(reader->module, value))
            reader->module->values.items[value].type = unknown;
    return unknown;
}

bool keep_quotations(inf_module *module, struct parser *parser)
{
    for (uint32_t i = 0; i < parser->quoted_distincts.count; i++) {
        struct quoted_distinct *distinct = &parser->quoted_distincts.items[i];
        distinct->attr =
            map_get(&parser->distinct, (uint64_t)distinct->mention->integer + 1).constant;
    }
    module->quoted_aliases =
        take_quoted_aliases(parser, &module->arena, &module->quoted_alias_count);
    module->quoted_distinct_count = parser->quoted_distincts.count;
    module->quoted_distincts =
        arena_copy(&module->arena, parser->quoted_distincts.items, module->quoted_distinct_count,
                   sizeof(struct quoted_distinct));
    return module->quoted_aliases && module->quoted_distincts;
}

static inf_op *parse_root(struct op_reader *reader)
{
    const struct op_kind *kind = registry_op(reader->context, span_of(MODULE_OP));
    inf_region *region = ARENA_NEW(&reader->module->arena, inf_region);
    inf_block *block = block_create(reader->module);
    if (!kind || !region || !block || !reserve_scratch(reader))
        return NULL;
    reader->module_definition = op_kind_definition(kind);
    reader->default_dialect = reader->module_definition->dialect->name;
    region_append(region, block);

    struct value_scope outer = scope_open(reader);
    if (!parse_top_level(reader, block) || !settle_undefined_values(reader, block) ||
        !resolve_deferred_locations(reader) ||
        !(scope_close(reader, outer, region) || may_recover(reader)) ||
        !settle_verbatim_ops(reader, block) || !settle_types(reader))
        return NULL;
    return keep_quotations(reader->module, &reader->parser) ? make_root(&reader->public, region)
                                                            : NULL;
}

static void reader_destroy(struct op_reader *reader)
{
    names_release(reader);
    repeats_release(reader);
    VECTOR_RELEASE(reader->heap, &reader->postponed);
    VECTOR_RELEASE(reader->heap, &reader->deferred_locations);
    map_release(reader->heap, &reader->deferred_numbers);
    VECTOR_RELEASE(reader->heap, &reader->late_aliases);
    map_release(reader->heap, &reader->verbatim_kinds);
    parser_release(&reader->parser);
    heap_free(reader->heap, reader);
}

static inf_module *read_once(inf_context *ctx, struct source *source, struct parse_options options,
                             struct map *defined_later)
{
    inf_module *module = module_create(ctx, source);
    struct op_reader *reader = module ? heap_zeroed(&ctx->heap, 1, sizeof *reader) : NULL;
    if (reader) {
        parser_start(&reader->parser, ctx, source, 0, source->length);
        reader->public.module = reader->module = module;
        module->has_generic_downstream = true;
        reader->context = ctx;
        reader->heap = reader->names.arena.heap = reader->repeats.arena.heap = &ctx->heap;
        reader->recover = options.recover;
        reader->refuses_unknown = options.refuses_unknown;
        reader->names.defined_later = defined_later;
        reader->next_eviction = source->text;
        module->root = parse_root(reader);
        reader_destroy(reader);
    }
    if (module && module->root)
        return module;
    module_destroy(module);
    return NULL;
}

/* An op's operands are counted when it is made. So if a verbatim op turns out to have used a value
 * before its definition, the text is read again with that knowledge. */
inf_module *parse_module(inf_context *ctx, struct source *source, struct parse_options options)
{
    struct diagnostics_mark mark = diagnostics_mark(&ctx->diagnostics);
    struct map defined_later = {0};
    inf_module *module = read_once(ctx, source, options, &defined_later);
    if (module && defined_later.count) {
        module_destroy(module);
        diagnostics_rewind(&ctx->diagnostics, &mark);
        module = read_once(ctx, source, options, &defined_later);
    }
    map_release(&ctx->heap, &defined_later);
    return module;
}
