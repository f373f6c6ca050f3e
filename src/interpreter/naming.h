/* naming.h - naming the solver's variables in messages, after the values that hold them. */
#ifndef INTERPRETER_NAMING_H
#define INTERPRETER_NAMING_H

#include "interpreter/run.h"

/* A size of `holder` for a message: in the user's names, or else in terms of the values that its
 * variables came from, as `%i + 4` or `dim(%x, 0)`. */
inf_size dataflow_name_size(const struct dataflow_state *dataflow,
                            const struct environment *environment, inf_value holder, inf_size size);

/* As dataflow_name_size, for a size of the rule's op. INF_DYNAMIC for an open one while verifying.
 */
inf_size rule_name_size(const inf_rule *rule, inf_size size);

/* A size that cannot be `other`. One without a name is described by what is known of it, and a bare
 * name that ends its clause is followed by the bound that is in the way. */
const char *conflicting_size_text(inf_rule *rule, inf_size size, inf_size other, bool ends_clause);

#endif
