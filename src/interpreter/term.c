/* term.c - making, reading and describing the values of the definition language. */
#include "interpreter/term.h"
#include "base/limits.h"
#include "interpreter/holdings.h"
#include "interpreter/naming.h"
#include "interpreter/primitives.h"
#include "type_syntax/printer.h"
#include "types/elements.h"

enum { LONGEST_LIST_SHOWN = 16 };

/* Room for the deepest array that text may have, inside the lists that a rule puts round it. */
enum { DEEPEST_LIST = LIMIT_NESTING + 16 };

const inf_term unknown_term = {.kind = TERM_UNKNOWN};
const inf_term none_term = {.kind = TERM_NONE};
const inf_term true_term = {.kind = TERM_SIZE, .size = 1};
const inf_term false_term = {.kind = TERM_SIZE, .size = 0};

const inf_term *term_wait(inf_rule *rule)
{
    rule->findings.waiting = true;
    return &unknown_term;
}

const inf_term *term_new(inf_rule *rule, inf_term term)
{
    inf_term *copy = arena_allocate(rule->arena, sizeof *copy);
    if (copy)
        *copy = term;
    return copy;
}

/* Filled in where it lies: a copy would wait for the stores that have just built its model. */
static inline inf_term *blank_term(inf_rule *rule, enum term_kind kind)
{
    inf_term *term = arena_allocate(rule->arena, sizeof *term);
    if (term) {
        memset(term, 0, sizeof *term);
        term->kind = kind;
    }
    return term;
}

const inf_term *term_cell(inf_rule *rule, struct tracked size, cell_set sources,
                          struct partial_type *owner, uint32_t index)
{
    inf_term *term = blank_term(rule, TERM_SIZE);
    if (term) {
        term->count = index;
        term->slot = (uint16_t)size.slot;
        term->sources = sources;
        term->owner = owner;
        term->size = size.size;
    }
    return term;
}

const inf_term *term_tracked(inf_rule *rule, struct tracked size, cell_set sources)
{
    if (!sources && !size.slot && (size.size == 0 || size.size == 1))
        return term_bool(size.size);
    return term_cell(rule, size, sources, NULL, 0);
}

const inf_term *term_size(inf_rule *rule, inf_size size, cell_set sources)
{
    return term_tracked(rule, fixed(size), sources);
}

const inf_term *term_float(inf_rule *rule, double value)
{
    inf_context *ctx = rule->context;
    const inf_type *type = type_float(ctx, FLOAT_F64);
    return type ? inf_rule_attr(rule, attr_float(ctx, type, value)) : NULL;
}

bool term_real(inf_rule *rule, const inf_term *term, double *real)
{
    inf_size size = term->kind == TERM_SIZE ? rule_read_size(rule, term) : INF_DYNAMIC;
    *real = term_is_float(term) ? attr_float_value(term->attr) : (double)size;
    return term_is_float(term) || size_is_constant(size);
}

const inf_term *term_string(inf_rule *rule, struct span text)
{
    const struct name *name = name_get(rule->context, text);
    return name ? term_new(rule, (inf_term){.kind = TERM_STRING, .name = name}) : NULL;
}

const inf_term *term_partial(inf_rule *rule, enum term_kind kind, struct partial_type *partial)
{
    inf_term *term = partial ? blank_term(rule, kind) : NULL;
    if (term)
        term->partial = partial;
    return term;
}

const inf_term *term_op(inf_rule *rule, const inf_op *op)
{
    if (!op)
        return &none_term;
    inf_term *term = blank_term(rule, TERM_OP);
    if (term)
        term->op = op;
    return term;
}

const inf_term **term_items(inf_rule *rule, size_t count)
{
    return rule_spend(rule, count) ? RULE_NEW(rule, const inf_term *, count) : NULL;
}

const inf_term *term_list(inf_rule *rule, const inf_term **items, size_t count)
{
    if (!items)
        return NULL;
    uint32_t depth = 0;
    uint64_t weight = count;
    for (size_t i = 0; i < count; i++) {
        if (!items[i])
            return NULL;
        depth = items[i]->depth > depth ? items[i]->depth : depth;
        weight += items[i]->weight;
    }
    if (depth >= DEEPEST_LIST || weight > LIMIT_STEPS) {
        rule_fail(rule, E_LIMIT, "its rule builds too %s a list",
                  weight > LIMIT_STEPS ? "large" : "deep");
        return NULL;
    }
    inf_term *list = blank_term(rule, TERM_LIST);
    if (list) {
        list->count = (uint32_t)count;
        list->depth = (uint16_t)(depth + 1);
        list->weight = (uint32_t)weight;
        list->items = items;
    }
    return list;
}

static const inf_term *settle_sequence(inf_rule *rule, const inf_term *sequence)
{
    inf_size length = rule_read_size(rule, sequence->items[SEQUENCE_LENGTH]);
    if (length < 0 || length > LIMIT_HELD_FACTS)
        return sequence;
    const inf_term **items = term_items(rule, (size_t)length);
    for (int64_t i = 0; items && i < length; i++)
        items[i] = sequence_item(rule, sequence);
    return term_list(rule, items, (size_t)length);
}

const inf_term *term_settle_part(inf_rule *rule, const inf_term *term)
{
    if (term->kind == TERM_SEQUENCE)
        return settle_sequence(rule, term);

    const struct partial_type *partial = term->partial;
    if (term->kind == TERM_ELEMENT)
        return partial->element ? inf_rule_type(rule, partial->element) : term;
    if (partial->rank == UNRANKED)
        return term;
    if (term->kind == TERM_SHAPE)
        return term_list(rule, partial->sizes, (size_t)partial->rank);
    return term_cell(rule, fixed(partial->rank), 0, term->partial, NO_CELL);
}

bool term_is_unknown(const inf_term *term)
{
    return term->kind == TERM_UNKNOWN ||
           (term->kind >= TERM_ELEMENT && term->kind <= TERM_SEQUENCE);
}

const inf_term *term_as_type(inf_rule *rule, const inf_term *term)
{
    return term && term->kind == TERM_VALUE ? term_partial(rule, TERM_TYPE, term->partial)
                                            : term_settle(rule, term);
}

bool term_expect(inf_rule *rule, const inf_term *term, enum term_kind kind)
{
    static const char *const names[] = {
        [TERM_SIZE] = "an integer",        [TERM_STRING] = "a string",    [TERM_LIST] = "a list",
        [TERM_ATTRIBUTE] = "an attribute", [TERM_VALUE] = "an SSA value", [TERM_TYPE] = "a type",
        [TERM_REGION] = "a region",        [TERM_BLOCK] = "a block",      [TERM_OP] = "an op",
    };
    if (!term)
        return false;
    return term->kind == kind ||
           rule_mistake(rule, "%s is not %s", term_text(rule, term), names[kind]);
}

struct flattening {
    const inf_term **items; /* NULL while counting */
    size_t count;
    bool unknown;
};

static bool flatten_into(inf_rule *rule, const inf_term *term, struct flattening *flat)
{
    term = term_settle(rule, term);
    if (!term)
        return false;
    if (term->kind == TERM_LIST) {
        for (uint32_t i = 0; i < term->count; i++)
            if (!flatten_into(rule, term->items[i], flat))
                return false;
    } else if (term->kind == TERM_UNKNOWN || term->kind == TERM_SHAPE ||
               term->kind == TERM_SEQUENCE) {
        flat->unknown = true;
    } else if (term->kind != TERM_NONE) {
        if (flat->items)
            flat->items[flat->count] = term;
        flat->count++;
    }
    return true;
}

const inf_term *term_flatten(inf_rule *rule, const inf_term *term)
{
    struct flattening flat = {0};
    if (!term || !rule_spend(rule, term->weight) || !flatten_into(rule, term, &flat))
        return NULL;
    if (flat.unknown)
        return term_wait(rule);
    flat = (struct flattening){.items = term_items(rule, flat.count)};
    if (!flat.items || !flatten_into(rule, term, &flat))
        return NULL;
    return term_list(rule, flat.items, flat.count);
}

const char *size_text(inf_rule *rule, inf_size size)
{
    inf_size shown = rule_name_size(rule, size);
    if (shown == INF_DYNAMIC)
        return "?";
    struct writer text = {.heap = &rule->context->heap};
    print_size(rule->context, &text, shown);
    return rule_keep_text(rule, &text);
}

static void write_term(inf_rule *rule, struct writer *out, const inf_term *term, uint32_t depth)
{
    term = term_settle(rule, term);
    switch (term && depth < LONGEST_LIST_SHOWN ? term->kind : TERM_UNKNOWN) {
    case TERM_NONE:
        write_string(out, "none");
        break;
    case TERM_SIZE:
        write_string(out, size_text(rule, term->size));
        break;
    case TERM_STRING:
        write_format(out, "%.*s", SPAN_ARGUMENTS(name_span(term->name)));
        break;
    case TERM_LIST:
        write_char(out, '[');
        for (uint32_t i = 0; i < term->count && i < LONGEST_LIST_SHOWN; i++) {
            write_string(out, i ? ", " : "");
            write_term(rule, out, term->items[i], depth + 4);
        }
        write_string(out, term->count > LONGEST_LIST_SHOWN ? ", ...]" : "]");
        break;
    case TERM_ATTRIBUTE:
        write_string(out, attr_text(rule->context, term->attr));
        break;
    case TERM_VALUE:
        write_string(out, partial_name(rule, term->partial));
        break;
    case TERM_TYPE: {
        const inf_type *type = term_written_type(rule, term);
        write_string(out, type ? type_text(rule->context, type) : "?");
        break;
    }
    case TERM_REGION:
        write_string(out, "a region");
        break;
    case TERM_BLOCK:
        write_string(out, "a block");
        break;
    case TERM_OP:
        write_format(out, "'%s'", term->op->kind->name->text);
        break;
    default:
        write_char(out, '?');
    }
}

const char *term_text(inf_rule *rule, const inf_term *term)
{
    struct writer text = {.heap = &rule->context->heap};
    write_term(rule, &text, term, 0);
    return rule_keep_text(rule, &text);
}
