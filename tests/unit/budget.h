/* budget.h - an allocator that fails once, and a sweep that makes it fail at each step in turn. */
#ifndef TESTS_BUDGET_H
#define TESTS_BUDGET_H

#include "unit.h"

#include <malloc.h>
#include <stdbool.h>
#include <stdlib.h>

struct budget {
    size_t until_failure, live, bytes, most_bytes;
    bool failed;
};

static inline void *allocate_within(void *user, void *block, size_t size)
{
    struct budget *budget = user;
    if (!size) {
        budget->live--;
        budget->bytes -= malloc_usable_size(block);
        free(block);
        return NULL;
    }
    if (budget->until_failure-- == 0) {
        budget->failed = true;
        return NULL;
    }
    budget->live += !block;
    budget->bytes -= malloc_usable_size(block);
    block = realloc(block, size);
    budget->bytes += malloc_usable_size(block);
    budget->most_bytes = budget->bytes > budget->most_bytes ? budget->bytes : budget->most_bytes;
    return block;
}

/* Creates a context with the budget, works on `input`, destroys it, and says if all went well. */
typedef bool budgeted_work(struct budget *budget, const void *input);

static inline void fail_each_allocation(budgeted_work *work, const void *input)
{
    for (size_t n = 0;; n++) {
        struct budget budget = {.until_failure = n};
        bool done = work(&budget, input);
        if (budget.live)
            fail_msg("failing allocation %zu leaks %zu blocks", n, budget.live);
        if (!budget.failed) {
            assert_true(done);
            return;
        }
    }
}

#endif
