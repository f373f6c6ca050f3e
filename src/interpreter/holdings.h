/* holdings.h - what values hold other than integers: constants, `none`, lists and sequences.
 *
 * A rule gives a result its holding by `holds`, and reads one by `held`. An item that is read is a
 * value without a name. It shares its sizes with the list's fact, so the solver ties the two; what
 * else a rule learns of it, such as a rank, does not reach the list.
 */
#ifndef INTERPRETER_HOLDINGS_H
#define INTERPRETER_HOLDINGS_H

#include "interpreter/run.h"

/* What an SSA value holds. One that is shaped stands for itself. Lists are mapped, and any other
 * term is passed on. */
const inf_term *term_held(inf_rule *rule, const inf_term *term);

/* The items of a value whose holding is a list, even if it is shaped. */
const inf_term *held_list(inf_rule *rule, const struct partial_type *holder);

/* A list of `length` items, each like `item`. */
const inf_term *term_sequence(inf_rule *rule, const inf_term *item, const inf_term *length);

/* One item of a TERM_SEQUENCE, with new sizes for those that its items do not share. */
const inf_term *sequence_item(inf_rule *rule, const inf_term *sequence);

/* Makes a result hold the term. What cannot be followed is left unknown. */
bool partial_hold(inf_rule *rule, struct partial_type *result, const inf_term *term);

bool execute_hold(inf_rule *rule, const struct statement *statement);

#endif
