/* backoff.h - resting a cache that does not pay.
 *
 * Where no op repeats, each lookup is wasted, and each entry makes the table slower for the next.
 * So an entry adds to a debt, and a hit pays off a few entries. Once the debt is large the cache
 * rests, and is then tried again for a short while. No answer depends on whether a cache is at
 * rest.
 */
#ifndef BASE_BACKOFF_H
#define BASE_BACKOFF_H

#include "base/table.h"

enum {
    BACKOFF_GROUPS = 64,
    BACKOFF_MOST_DEBT = 512, /* more than the different ops of one kind in a model's layer */
    BACKOFF_HIT_PAYS = 4,
    BACKOFF_REST = 1024, /* entries that are turned away */
    BACKOFF_TRIAL = 64,  /* and then taken, before the next rest */
};

/* Zeroed to start with. */
struct backoff {
    uint16_t debt, rest;
};

/* Ops of some kinds may repeat where others do not, so each group of kinds rests on its own. */
struct backoffs {
    struct backoff groups[BACKOFF_GROUPS];
};

static inline struct backoff *backoff_for(struct backoffs *backoffs, const void *kind)
{
    return &backoffs->groups[hash_pointer(0, kind) % BACKOFF_GROUPS];
}

/* Then the cache is not to be searched. */
static inline bool backoff_is_resting(const struct backoff *backoff)
{
    return backoff->rest;
}

static inline void backoff_count_hit(struct backoff *backoff)
{
    backoff->debt -= backoff->debt < BACKOFF_HIT_PAYS ? backoff->debt : BACKOFF_HIT_PAYS;
}

/* Whether to add an entry that the cache lacks. */
static inline bool backoff_admits_entry(struct backoff *backoff)
{
    if (backoff->rest) {
        backoff->rest--;
        return false;
    }
    if (++backoff->debt == BACKOFF_MOST_DEBT)
        *backoff = (struct backoff){BACKOFF_MOST_DEBT - BACKOFF_TRIAL, BACKOFF_REST};
    return true;
}

#endif
