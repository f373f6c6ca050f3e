/* outline.h - an op taken apart into its sizes and all the rest. */
#ifndef CACHES_OUTLINE_H
#define CACHES_OUTLINE_H

#include "caches/specialization.h"
#include "interpreter/recorder.h"

enum { MOST_OUTLINED_VALUES = 32 };

struct outline {
    struct cache_key key;     /* valid until the next key is made */
    uint64_t plain_arguments; /* a bit for each of the part's entry block that is as written */
    uint32_t input_count;
    struct value_slots slots[MOST_OUTLINED_VALUES];      /* by position */
    inf_size sizes[1 + MOST_INPUTS + MOST_INSTRUCTIONS]; /* by slot; the first is zero */
};

/* False if the op has too many sizes, or some that no slot can stand for. */
bool outline_op(inf_rule *rule, const struct rule_part *part, struct outline *outline);

#endif
