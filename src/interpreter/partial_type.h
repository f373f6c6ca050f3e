/* partial_type.h - a type taken apart, so that a rule can learn each part separately.
 *
 * A run opens the type or fact of a value into its kind, rank, sizes and element, each of which may
 * be unknown. Clauses fill those in and unify them, and at the end they are put together again.
 * Parts only ever go from unknown to known, or to something finer.
 */
#ifndef INTERPRETER_PARTIAL_TYPE_H
#define INTERPRETER_PARTIAL_TYPE_H

#include "definitions/definition.h"
#include "interpreter/term.h"

/* Where a recording has the first size of a value's written type, that of its fact, and the first
 * integer that it holds. Strides follow sizes. Zero where all is fixed. */
struct value_slots {
    uint16_t written, fact, contents;
};

/* It belongs to a value, or stands alone. The parts are filled in by partial_open, from `fact`,
 * `base` or `written`: the first that is set. */
struct partial_type {
    inf_value value;
    const inf_op *user; /* whose operand it was read as, or NULL */
    uint32_t operand;
    uint32_t position;       /* as in a cell, or NO_CELL */
    const inf_type *written; /* NULL for a result that is being inferred, and for a built type */
    const struct fact *fact; /* what was known before this run, or NULL */
    const struct constraint *constraint;
    struct value_slots slots;
    bool is_open, changed;
    bool may_wrap; /* of `contents`; see wrapping.h */

    const inf_type *base; /* a type of the right kind, with the parts that are not listed here */
    int32_t rank;
    const inf_term **sizes;
    cell_set *origins;
    const inf_type *element;       /* NULL while it is unknown */
    const inf_term **layout;       /* strides and then the offset, of a strided layout */
    struct partial_type **members; /* of a tuple */
    const inf_attr *bounds;
    const inf_term *contents;          /* a list, or NULL */
    const inf_term **parameters;       /* stated one by one, while it has no `base`; or NULL */
    struct holding holding;            /* that this run has given it */
    struct partial_type **items;       /* of that holding, if it is a list */
    const struct partial_type *holder; /* of an item, which is number `operand` of its list */
    uint32_t first_cell;               /* of an item's sizes, among its holder's cells */
    struct partial_type *next_live;
};

/* Whether all of its type is written, so that none of it is to be inferred. */
static inline bool partial_is_given(const struct partial_type *partial)
{
    return partial->written && !(partial->written->contents & CONTAINS_UNKNOWN);
}

struct partial_type *partial_of_type(inf_rule *rule, const inf_type *type);
struct partial_type *partial_of_fact(inf_rule *rule, const struct fact *fact);

/* The open partial type of a value, a type or a typed attribute. */
struct partial_type *partial_of(inf_rule *rule, const inf_term *term);
bool partial_open(inf_rule *rule, struct partial_type *partial);

/* Gives an unranked partial type a rank and new sizes, and a memref new strides. */
bool partial_set_rank(inf_rule *rule, struct partial_type *partial, int64_t rank);

/* The strides and then the offset of a memref whose layout is strided or the identity; otherwise
 * `none`. */
const inf_term *partial_layout(inf_rule *rule, const struct partial_type *partial);

/* The type that its parts add up to, with the solver's sizes. Parts that are not known are
 * `!infimum.unknown`. */
const inf_type *partial_to_type(inf_rule *rule, struct partial_type *partial);

/* Likewise, with the names that sizes were written with, or else `?`, for the solver's. */
const inf_type *partial_found_type(inf_rule *rule, struct partial_type *partial);
const struct fact *partial_fact(inf_rule *rule, struct partial_type *partial);

/* The type that a term is or is written with, or else has been found to have, without symbolic
 * sizes of the solver's. NULL if it has none; `!infimum.unknown` while it is not known. */
const inf_type *term_written_type(inf_rule *rule, const inf_term *term);

/* The same, for a caller that does not look at which constants its sizes are. */
const inf_type *term_written_outline(inf_rule *rule, const inf_term *term);

/* For a caller that compares two terms' outlines as pointers, which then tells whether their
 * written types are one. */
void pin_for_comparison(inf_rule *rule, const inf_term *a, const inf_term *b);

/* The bit for a cell of the partial type, or no bit if there is no room or it is no operand or
 * result. */
cell_set partial_cell(inf_rule *rule, const struct partial_type *partial, uint32_t index,
                      bool is_element);
const char *partial_name(inf_rule *rule, const struct partial_type *partial);

/* Forgets the parts, so that it is opened afresh as of this type. */
bool partial_reopen(inf_rule *rule, struct partial_type *partial, const inf_type *type);

#endif
