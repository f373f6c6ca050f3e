/* term.h - the values of the definition language.
 *
 * A term is immutable, and lives in the arena of its run. One that stands for a part of a type
 * which is not known yet (an element, a rank or a shape) is *settled* before it is looked at: it is
 * then read again, and may have become a type, a size or a list.
 */
#ifndef INTERPRETER_TERM_H
#define INTERPRETER_TERM_H

#include "facts/outcome.h"
#include <infimum/rule.h>

struct partial_type;

enum term_kind {
    TERM_UNKNOWN,
    TERM_NONE,
    TERM_SIZE,
    TERM_STRING,
    TERM_LIST,
    TERM_ATTRIBUTE, /* one that reads as nothing else */
    TERM_VALUE,     /* partial type */
    TERM_TYPE,      /* partial type */
    TERM_ELEMENT,   /* partial type: its element type, which is a TERM_TYPE once it is known */
    TERM_RANK,      /* partial type: its rank, likewise a TERM_SIZE */
    TERM_SHAPE,     /* partial type: its shape, likewise a TERM_LIST */
    TERM_SEQUENCE,  /* items: a model and a length; a TERM_LIST once that is a constant */
    TERM_REGION,
    TERM_BLOCK,
    TERM_OP, /* count: whether it has run before the rule's op, so that its values have facts */
};

enum { SEQUENCE_ITEM, SEQUENCE_LENGTH };

/* A size, and where a recording has it (see recorder.h). One with no slot is the same for every op
 * that the recording serves. */
struct tracked {
    inf_size size;
    uint32_t slot;
};

struct inf_term {
    enum term_kind kind;
    uint32_t count;       /* of a list; for a size that is just one of `owner`'s, its index */
    uint16_t slot;        /* of a size */
    uint16_t depth;       /* of a list: how many lists deep it is */
    uint32_t weight;      /* of a list: its items at all depths */
    const inf_attr *attr; /* that it was read from, or NULL */
    cell_set sources;
    struct partial_type *owner;
    union {
        inf_size size;
        const struct name *name;
        const inf_term *const *items;
        struct partial_type *partial;
        const inf_region *region;
        const inf_block *block;
        const inf_op *op;
    };
};

extern const inf_term unknown_term, none_term, true_term, false_term;

static inline struct tracked fixed(inf_size size)
{
    return (struct tracked){size, 0};
}

static inline struct tracked tracked(const inf_term *size)
{
    return (struct tracked){size->size, size->slot};
}

/* Notes that more knowledge could help, and gives the unknown term. */
const inf_term *term_wait(inf_rule *rule);
const inf_term *term_new(inf_rule *rule, inf_term term);
const inf_term *term_size(inf_rule *rule, inf_size size, cell_set sources);
const inf_term *term_tracked(inf_rule *rule, struct tracked size, cell_set sources);

/* One of the partial type's own sizes or elements. */
const inf_term *term_cell(inf_rule *rule, struct tracked size, cell_set sources,
                          struct partial_type *owner, uint32_t index);
const inf_term *term_float(inf_rule *rule, double value);
const inf_term *term_string(inf_rule *rule, struct span text);
const inf_term *term_partial(inf_rule *rule, enum term_kind kind, struct partial_type *partial);
const inf_term *term_op(inf_rule *rule, const inf_op *op);

static inline const inf_term *term_bool(bool truth)
{
    return truth ? &true_term : &false_term;
}

/* Takes over `items`, which live in the rule's arena. NULL if any of them is. It limits the depth
 * and the weight of a list, so whatever walks one needs no limits of its own. */
const inf_term *term_list(inf_rule *rule, const inf_term **items, size_t count);
const inf_term **term_items(inf_rule *rule, size_t count);

/* An element, rank or shape that has become known is read again. */
const inf_term *term_settle_part(inf_rule *rule, const inf_term *term);

/* Likewise for any term: most are no such part, and stay as they are. */
static inline const inf_term *term_settle(inf_rule *rule, const inf_term *term)
{
    return term && term->kind >= TERM_ELEMENT && term->kind <= TERM_SEQUENCE
               ? term_settle_part(rule, term)
               : term;
}

bool term_is_unknown(const inf_term *term);

static inline bool term_is_float(const inf_term *term)
{
    return term->kind == TERM_ATTRIBUTE && term->attr->kind == ATTR_FLOAT;
}

/* False unless it is a float, or a size that is a constant. */
bool term_real(inf_rule *rule, const inf_term *term, double *real);

/* A type, or an element type that is not known yet. */
static inline bool term_is_type(const inf_term *term)
{
    return term->kind == TERM_TYPE || term->kind == TERM_ELEMENT;
}

/* Settles the term, and gives an SSA value's type in place of the value. */
const inf_term *term_as_type(inf_rule *rule, const inf_term *term);

/* Fails unless the term is of that kind. */
bool term_expect(inf_rule *rule, const inf_term *term, enum term_kind kind);

/* The items of nested lists, without `none`; the unknown term if any list is unknown. */
const inf_term *term_flatten(inf_rule *rule, const inf_term *term);

const char *term_text(inf_rule *rule, const inf_term *term);
const char *size_text(inf_rule *rule, inf_size size);

#endif
