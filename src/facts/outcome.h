/* outcome.h - what one run of an op's rule on facts comes to.
 *
 * An outcome is immutable, and ops that are alike share one. So it speaks of operands and results
 * by position, never by value. It also records which sizes each result's came from, for
 * explanations.
 */
#ifndef FACTS_OUTCOME_H
#define FACTS_OUTCOME_H

#include "facts/fact.h"
#include "ir/ir.h"

/* One size or one element of an op's operand or result. Results are counted after the operands. */
struct cell {
    uint32_t position;
    uint16_t index;
    bool is_element;
};

/* The position of what is no operand or result. */
#define NO_CELL INT32_MAX

/* A set of an outcome's cells, a bit for each. The top bit says that a size was read. */
typedef uint64_t cell_set;

#define CELLS_FROM_SIZE (UINT64_C(1) << 63)

/* More that a rule has learned of a value other than its results: a rank, say. */
struct narrowing {
    uint32_t operand; /* its position, unless `value` is set */
    inf_value value;
    const struct fact *fact;
};

/* An op of one operand and one result, which a value passes through on its way to a static form. */
struct adapter {
    const struct op_kind *kind;
    const inf_type *type;
    const inf_attr *properties; /* as an op's, but without defaults */
    size_t operand;             /* as in a replacement; never this or a later adapter */
};

/* The op that a `static` statement asks for. */
struct replacement {
    const struct op_kind *kind;
    uint32_t operand_count, attribute_count;
    const uint32_t *operands; /* positions among the old op's, and after those among `adapters` */
    uint32_t adapter_count;
    const struct adapter *adapters;
    const struct named_attr *attributes; /* a NULL value removes one */
    const inf_attr *body;                /* a symbol, or NULL */
    const struct name *terminator;
};

enum assertion { ASSERTS_NOTHING, ASSERTION_PROVED, ASSERTION_OPEN, ASSERTION_FAILS };

struct outcome {
    uint32_t number;
    bool failed;           /* the results then have their declared types */
    bool waiting;          /* more knowledge could let the rule say more */
    bool read_other_facts; /* than those of the op's operands and results */
    uint8_t assertion;
    uint32_t narrowing_count;
    const struct fact *const *results;
    const struct narrowing *narrowings;
    const struct replacement *replacement;

    /* For each result, the cells that each of its sizes came from, and then each of its elements.
     */
    const struct cell *cells;
    const cell_set *const *origins;
};

#endif
