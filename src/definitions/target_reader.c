/* target_reader.c - what a backend accepts. The statements for an op are read when it is met. */
#include "definitions/draft.h"

/* Whatever follows `includes` recurses. */
enum { LONGEST_CHAIN = 128 };

/* One name of an `op NAME, ... { }` item. */
struct selector {
    struct span name;
    bool is_prefix; /* it was followed by `*` */
    const char *block;
};

struct target_record {
    struct target target;
    const struct declaration *declaration;
    uint32_t depth; /* the most `includes` that can be followed from it */
    uint32_t selector_count;
    const struct selector *selectors;
};

struct target_draft {
    VECTOR(const struct target *) includes;
    VECTOR(struct selector) selectors;
    const struct constraint *values;
    uint32_t depth;
};

static bool read_includes(struct definition_reader *reader, struct target_draft *draft)
{
    do {
        struct span name;
        if (!need_target_name(reader, &name))
            return false;
        struct declaration *declaration = find_target(reader->context, reader->scope, name);
        if (!declaration)
            return unknown(reader, "target", &(struct suggestion){.word = name},
                           KINDS(DECLARATION_TARGET));
        const struct target_record *included = declaration_refer(reader->context, declaration);
        if (!included || !SCRATCH_PUSH(&reader->parser, &draft->includes, &included->target))
            return false;
        if (included->depth >= draft->depth)
            draft->depth = included->depth + 1;
        if (draft->depth >= LONGEST_CHAIN)
            return fault(reader, name.start, "a chain of 'includes' has at most %d targets",
                         LONGEST_CHAIN);
    } while (take_token(reader, ","));
    return true;
}

static bool read_values(struct definition_reader *reader, struct target_draft *draft)
{
    if (draft->values)
        return fault(reader, cursor(reader),
                     "there is already a 'values' item; join them with 'and'");
    return (draft->values = read_constraint(reader, ON_TYPE));
}

/* selector ::= op-name | (path `.`)? `*` */
static bool read_selector(struct definition_reader *reader, struct selector *selector)
{
    struct span name = path_at(reader, cursor(reader));
    name.length += name.length && name.start[name.length] == '.';
    *selector = (struct selector){.name = name, .is_prefix = name.start[name.length] == '*'};
    if (!selector->is_prefix)
        return read_op_name(reader);
    parser_advance(&reader->parser, name.start + name.length + 1);
    return true;
}

/* Reads the block for its faults alone: against the op's members, if there is an op. */
static bool check_block(struct definition_reader *reader, const struct selector *selector)
{
    inf_context *ctx = reader->context;
    struct name_scope *outside = reader->names;
    struct name_scope names = {.local_count = FIRST_OP_LOCAL, .has_self = true, .is_op = true};
    if (!selector->is_prefix) {
        struct declaration *op = scope_resolve(ctx, NULL, DECLARATION_OP, selector->name);
        if (op && !(names.definition = declaration_refer(ctx, op)))
            return false;
        names.patterns = op ? record_of(names.definition)->patterns : NULL;
        names.is_trial = !op;
    }
    const struct statement *body = NULL;
    reader->names = &names;
    reader_seek(reader, selector->block);
    bool ok = read_block(reader, &body);
    reader->names = outside;
    return ok;
}

/* op-item ::= `op` selector (`,` selector)* block */
static bool read_op_item(struct definition_reader *reader, struct target_draft *draft)
{
    uint32_t first = draft->selectors.count;
    do {
        struct selector selector;
        if (draft->selectors.count - first == MOST_LISTED)
            return fault(reader, cursor(reader), "an item lists at most %d ops", MOST_LISTED);
        if (!read_selector(reader, &selector) ||
            !SCRATCH_PUSH(&reader->parser, &draft->selectors, selector))
            return false;
    } while (take_token(reader, ","));

    const char *block = cursor(reader);
    for (uint32_t i = first; i < draft->selectors.count; i++) {
        draft->selectors.items[i].block = block;
        if (reader->scope->is_checked && !check_block(reader, &draft->selectors.items[i]))
            return false;
    }
    reader_seek(reader, block);
    if (!need_token(reader, "{"))
        return false;
    reader_seek(reader, scan_for(reader, "", ""));
    return need_token(reader, "}");
}

/* target ::= `target` name (`includes` name (`,` name)* | `values` constraint | op-item)* */
void *read_target(struct definition_reader *reader, struct declaration *declaration)
{
    struct target_draft draft = {0};
    while (!at_end(&reader->parser)) {
        bool ok = take_token(reader, "includes") ? read_includes(reader, &draft)
                  : take_token(reader, "values") ? read_values(reader, &draft)
                  : take_token(reader, "op")
                      ? read_op_item(reader, &draft)
                      : expected(reader, "'includes', 'values' or 'op'") != NULL;
        if (!ok)
            return NULL;
    }
    struct target_record *record = READER_NEW(reader, struct target_record);
    if (!record)
        return NULL;
    *record = (struct target_record){
        .target = {name_get(reader->context, declaration->name), draft.includes.count,
                   READER_KEEP(reader, draft.includes), draft.values, declaration->scope->bundled},
        .declaration = declaration,
        .depth = draft.depth,
        .selector_count = draft.selectors.count,
        .selectors = READER_KEEP(reader, draft.selectors),
    };
    return record->target.name && record->target.includes && record->selectors ? record : NULL;
}

static bool selects(const struct selector *selector, const struct definition *op)
{
    struct span name = name_span(op->op.name);
    if (selector->is_prefix && name.length > selector->name.length)
        name.length = selector->name.length;
    return span_equals(name, selector->name);
}

/* A block for `toy.*` sees none of the op's own names: they differ from op to op. */
static bool read_selected_block(struct definition_draft *draft, struct definition_reader *reader,
                                const struct selector *selector)
{
    draft->names.definition = selector->is_prefix ? NULL : draft->definition;
    draft->names.patterns = selector->is_prefix ? NULL : draft->record->patterns;
    reader_seek(reader, selector->block);
    return (draft->rule_tail = read_block(reader, draft->rule_tail));
}

static const struct definition *read_target_rule(struct definition_draft *draft,
                                                 struct definition_reader *reader,
                                                 const struct target_record *record,
                                                 const struct definition *op)
{
    if (!draft_extend(draft, reader, op))
        return NULL;
    struct definition *rule = draft->definition;
    rule->edges = NULL;
    rule->region_rules = NULL;
    rule->callee = NULL;
    rule->call_arguments = NULL;
    const char *last_block = NULL;
    for (uint32_t i = 0; i < record->selector_count; i++) {
        const struct selector *selector = &record->selectors[i];
        if (selector->block == last_block || !selects(selector, op))
            continue;
        last_block = selector->block;
        if (!read_selected_block(draft, reader, selector))
            return NULL;
    }
    return draft_finish(draft, reader->context);
}

const struct definition *target_rule(inf_context *ctx, const struct target *target,
                                     const struct definition *op)
{
    const struct target_record *record = (const void *)target;
    struct definition_reader reader;
    struct definition_draft draft = {0};
    const struct definition *rule = reader_open(&reader, ctx, record->declaration)
                                        ? read_target_rule(&draft, &reader, record, op)
                                        : NULL;
    draft_release(&draft, ctx);
    reader_close(&reader);
    return rule && read_function_bodies(ctx) ? rule : NULL;
}
