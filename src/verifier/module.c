/* module.c - the structure of ops, blocks and symbols, and the order of all local checks.
 *
 * The order is mlir-opt's, so that both report the same error first: an op, then its regions, then
 * the isolated ops in them, then what depends on the regions, then uses of symbols, and last
 * dominance. After an error, only the checks that do not rely on the faulty op go on.
 */
#include "verifier/module.h"

#include "base/limits.h"
#include "ir/symbols.h"
#include "ir/verbatim.h"
#include "type_syntax/printer.h"
#include "verifier/counts.h"
#include "verifier/older_spellings.h"
#include "verifier/op_rule.h"
#include "verifier/unchecked.h"
#include "verifier/visibility.h"

struct verifier {
    inf_module *module;
    inf_context *context;
    struct arena scratch;
    struct visibility visibility;
    VECTOR(const inf_op *) symbol_users; /* their rules wait until their symbol table is sound */
    uint32_t first_error;                /* how many errors the context had at the start */
};

static bool reject(struct verifier *verifier, const inf_op *op, const char *format, ...)
    INF_PRINTF_LIKE(3);

static bool reject(struct verifier *verifier, const inf_op *op, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(&verifier->context->diagnostics, INF_ERROR, op_place(verifier->module, op),
                E_STRUCTURE, format, arguments);
    va_end(arguments);
    return false;
}

static const char *name_of(const inf_op *op)
{
    return op->kind->name->text;
}

static bool has_given_up(const struct verifier *verifier)
{
    const struct diagnostics *diagnostics = &verifier->context->diagnostics;
    uint32_t errors = diagnostics->error_count - verifier->first_error;
    return heap_is_cancelled(&verifier->context->heap) || verifier->context->heap.exhausted ||
           errors > LIMIT_ERRORS ||
           (errors && diagnostics_end_in_limit(diagnostics, verifier->first_error));
}

static bool might_have(const inf_op *op, uint32_t trait)
{
    return op_has(op, trait) || !op_has(op, OP_REGISTERED);
}

/* `wanted` is an op's name, or `dialect.*`. */
static bool is_named(const inf_op *op, const struct name *wanted)
{
    size_t stem = wanted->length - 1;
    return op->kind->name == wanted ||
           (wanted->text[stem] == '*' && strncmp(name_of(op), wanted->text, stem) == 0);
}

static bool verify_parent(struct verifier *verifier, const inf_op *op)
{
    const struct definition *definition = op_definition(op);
    const inf_op *parent = op_parent(op);
    for (uint32_t i = 0; parent && i < definition->parent_count; i++)
        if (is_named(parent, definition->parents[i]))
            return true;
    struct writer wanted = {.heap = &verifier->context->heap};
    for (uint32_t i = 0; i < definition->parent_count; i++)
        write_format(&wanted, "%s'%s'",
                     !i                                 ? ""
                     : i + 1 < definition->parent_count ? ", "
                                                        : " or ",
                     definition->parents[i]->text);
    reject(verifier, op, "'%s' must stand directly in %s", name_of(op), writer_string(&wanted));
    writer_release(&wanted);
    return false;
}

static bool verify_symbol(struct verifier *verifier, const inf_op *op)
{
    const inf_attr *name = op_attribute(op, "sym_name");
    if (!name)
        return true;
    if (name->kind != ATTR_STRING)
        return reject(verifier, op, "the 'sym_name' of '%s' must be a string, not %s", name_of(op),
                      attr_text(verifier->context, name));
    const inf_attr *visibility = op_attribute(op, "sym_visibility");
    if (visibility && !(visibility->kind == ATTR_STRING &&
                        (symbol_is_public(op) || span_is(name_span(visibility->name), "private") ||
                         span_is(name_span(visibility->name), "nested"))))
        return reject(verifier, op,
                      "the visibility of @%s must be \"public\", \"private\" or \"nested\", not %s",
                      name->name->text, attr_text(verifier->context, visibility));
    if (op_has(op, OP_FUNCTION) && op->region_count && !op_regions(op)->first &&
        symbol_is_public(op))
        return reject(verifier, op, "@%s has no body, so it must be private", name->name->text);
    if (op->result_count)
        return reject(verifier, op, "the symbol @%s cannot have results", name->name->text);
    const inf_op *parent = op_parent(op);
    return !parent || might_have(parent, OP_SYMBOL_TABLE) ||
           reject(verifier, op, "@%s cannot be defined in '%s', which is not a symbol table",
                  name->name->text, name_of(parent));
}

static bool verify_block_counts(struct verifier *verifier, const inf_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++) {
        const inf_region *region = &op_regions(op)[i];
        if (op_has(op, OP_SINGLE_BLOCK | OP_GRAPH_REGIONS) && region->first != region->last)
            return reject(verifier, op, "region %u of '%s' can have only one block, but has %u", i,
                          name_of(op), region->last->index + 1);
        if (op_has(op, OP_SYMBOL_TABLE) && !region->first)
            return reject(verifier, op, "'%s' is a symbol table, so its region needs a block",
                          name_of(op));
    }
    return true;
}

static bool uses_symbols(const inf_op *op)
{
    return op->properties && op->properties->contents & CONTAINS_SYMBOL;
}

static bool verify_registered(struct verifier *verifier, const inf_op *op)
{
    bool is_accepted =
        !uses_symbols(op) && rule_cached_verdict(verifier->module, op) != VERDICT_NOT_CACHED;
    if (!(is_accepted || verify_op_members(verifier->module, op)) ||
        (op_definition(op)->parent_count && !verify_parent(verifier, op)))
        return false;
    if (op_has(op, OP_TERMINATOR) && op->next)
        return reject(verifier, op, "'%s' must be the last op of its block", name_of(op));
    if (!verify_block_counts(verifier, op) ||
        (op_has(op, OP_SYMBOL) && !verify_symbol(verifier, op)))
        return false;
    if (uses_symbols(op))
        return VECTOR_PUSH(&verifier->context->heap, &verifier->symbol_users, op);
    return is_accepted || rule_verify_clauses(verifier->module, op);
}

static bool verify_entry_blocks(struct verifier *verifier, const inf_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            for (uint32_t j = 0; block->last && j < block->last->successor_count; j++) {
                if (op_successors(block->last)[j] != block->parent->first)
                    continue;
                reject(verifier, op, "nothing may branch to the first block of a region of '%s'",
                       name_of(op));
                report_note(&verifier->context->diagnostics,
                            op_place(verifier->module, block->last), "the branch is here");
                return false;
            }
    return true;
}

static bool needs_terminator(const inf_block *block)
{
    const inf_region *region = block->parent;
    return region->first != region->last || !might_have(region->parent, OP_NO_TERMINATOR);
}

static bool verify_block_end(struct verifier *verifier, const inf_block *block)
{
    const inf_op *last = block->last;
    for (uint32_t i = 0; i < last->successor_count; i++)
        if (op_successors(last)[i]->parent != block->parent)
            return reject(verifier, last, "'%s' branches to a block of another region",
                          name_of(last));
    return !needs_terminator(block) || might_have(last, OP_TERMINATOR) ||
           reject(verifier, last, "a block of '%s' must end in a terminator, which '%s' is not",
                  name_of(block->parent->parent), name_of(last));
}

static bool is_scope(const inf_op *op)
{
    return op->region_count && op_has(op, OP_ISOLATED);
}

static bool verify_op(struct verifier *verifier, const inf_op *op);

/* Leaves out the isolated ops, and sets `has_scopes` if there are any. A branch in mid-block is
 * reported in place of any error before it. */
static bool verify_block(struct verifier *verifier, const inf_block *block, bool *has_scopes)
{
    const inf_op *owner = block->parent->parent;
    if (!block->first)
        return !needs_terminator(block) ||
               reject(verifier, owner, "a block of '%s' is empty, but must end in a terminator",
                      name_of(owner));
    struct diagnostics_mark mark = diagnostics_mark(&verifier->context->diagnostics);
    bool valid = true;
    FOR_EACH_OP (op, block) {
        if (op->successor_count && op->next) {
            diagnostics_rewind(&verifier->context->diagnostics, &mark);
            return reject(verifier, op,
                          "'%s' has successors, so it must be the last op of its block",
                          name_of(op));
        }
        if (is_scope(op))
            *has_scopes = true;
        else if (valid || !has_given_up(verifier))
            valid &= verify_op(verifier, op);
    }
    return valid && verify_block_end(verifier, block);
}

static bool verify_scope(struct verifier *verifier, const inf_op *op)
{
    return verify_op(verifier, op) && verify_visibility(&verifier->visibility, op);
}

static bool verify_regions(struct verifier *verifier, const inf_op *op)
{
    bool valid = true, has_scopes = false;
    for (uint32_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            valid &= !has_given_up(verifier) && verify_block(verifier, block, &has_scopes);
    for (uint32_t i = 0; has_scopes && i < op->region_count; i++)
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            FOR_EACH_OP (inner, block)
                if (is_scope(inner))
                    valid &= !has_given_up(verifier) && verify_scope(verifier, inner);
    return valid;
}

static bool verify_terminators(struct verifier *verifier, const inf_op *op)
{
    const struct name *wanted = op_definition(op)->terminator;
    for (uint32_t i = 0; wanted && i < op->region_count; i++) {
        const inf_block *block = op_regions(op)[i].last;
        if (!block || (block->last && block->last->kind->name == wanted))
            continue;
        reject(verifier, op, "region %u of '%s' must end in '%s'", i, name_of(op), wanted->text);
        if (block->last)
            report_note(&verifier->context->diagnostics, op_place(verifier->module, block->last),
                        "it ends in '%s'", name_of(block->last));
        return false;
    }
    return true;
}

static bool verify_distinct_symbols(struct verifier *verifier, const inf_op *table)
{
    inf_module *module = verifier->module;
    bool valid = true;
    for (uint32_t i = 0; i < table->region_count; i++)
        FOR_EACH_OP (op, op_regions(table)[i].first) {
            const struct name *name = symbol_name(op);
            const inf_op *first = name ? symbol_find(module, table, name) : op;
            if (first == op)
                continue;
            if (!first)
                return false;
            valid = report_error(&verifier->context->diagnostics, op_place(module, op), E_REDEFINED,
                                 "the symbol @%s is already defined", name->text);
            report_note(&verifier->context->diagnostics, op_place(module, first),
                        "the first definition is here");
        }
    return valid;
}

static bool verify_symbol_users(struct verifier *verifier, uint32_t first)
{
    bool valid = true;
    for (uint32_t i = first; i < verifier->symbol_users.count; i++)
        valid &= !has_given_up(verifier) &&
                 rule_verify_op(verifier->module, verifier->symbol_users.items[i]);
    return valid;
}

static bool verify_op(struct verifier *verifier, const inf_op *op)
{
    bool is_registered = op_has(op, OP_REGISTERED);
    if (op->attributes && !rule_verify_annotations(verifier->module, op))
        return false;
    if (is_registered && !verify_registered(verifier, op))
        return note_older_op(verifier->module, op);
    verifier->module->has_unchecked_ops |= op_is_unchecked(verifier->context, op);
    uint32_t first_user = verifier->symbol_users.count;
    bool valid =
        !op->region_count || (verify_entry_blocks(verifier, op) && verify_regions(verifier, op) &&
                              (!is_registered || verify_terminators(verifier, op)));
    if (!is_registered)
        return valid && (op_is_verbatim(op) ||
                         verify_unregistered_op(verifier->context, op_place(verifier->module, op),
                                                name_span(op->kind->name)) ||
                         note_older_op(verifier->module, op));
    valid = valid && (uses_symbols(op) || rule_verify_edges(verifier->module, op));
    if (op_has(op, OP_SYMBOL_TABLE)) {
        valid = valid && verify_distinct_symbols(verifier, op) &&
                verify_symbol_users(verifier, first_user);
        verifier->symbol_users.count = first_user;
    }
    return valid;
}

bool verify_module(inf_module *module)
{
    inf_context *ctx = module->context;
    struct verifier verifier = {.module = module,
                                .context = ctx,
                                .scratch.heap = &ctx->heap,
                                .first_error = ctx->diagnostics.error_count};
    uint64_t *visible = ARENA_ARRAY(&verifier.scratch, uint64_t, module->values.count / 64 + 1);
    verifier.visibility = (struct visibility){module, &verifier.scratch, visible};
    bool valid =
        visible && verify_scope(&verifier, module->root) && verify_symbol_users(&verifier, 0);
    VECTOR_RELEASE(&ctx->heap, &verifier.symbol_users);
    arena_release(&verifier.scratch);
    return valid;
}
