/* sequences.h - lists of facts as sequences: one item that they all fit, and a length.
 *
 * A size stays in that item only where every item has it. Any other becomes a `?`, which here is
 * each item's own and so gets no variable until an item is read.
 */
#ifndef FACTS_SEQUENCES_H
#define FACTS_SEQUENCES_H

#include "facts/fact.h"

static inline bool holds_items(const struct fact *fact)
{
    return fact->holding.kind == HOLDS_LIST || fact->holding.kind == HOLDS_SEQUENCE;
}

/* Of a fact that holds items. */
static inline inf_size held_length(const struct fact *fact)
{
    return fact->holding.kind == HOLDS_LIST ? fact->holding.count : fact->holding.length;
}

/* Makes `*common`, which is NULL before the first, fit these items too. False if nothing does. */
bool widen_item(struct facts *facts, const struct fact **common, const struct fact *const *items,
                uint32_t count);

/* A value of that type whose items all fit `item`. */
const struct fact *sequence_fact(struct facts *facts, const inf_type *type, const struct fact *item,
                                 inf_size length);

#endif
