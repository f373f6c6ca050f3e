/* heap.c - huge pages for a model's first megabytes, and large blocks that go back when freed. */
#include "cli/heap.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
#include <malloc.h>

enum {
    HUGE_PAGE = 2 << 20,
    SMALL_RUN = 256 << 10, /* is left to small pages, which such a run finds cheaper */
    RESERVE = 16 << 20,
    LARGE_BLOCK = 4 << 20,
};

/* Never touched. It fills the heap up to SMALL_RUN bytes before the first huge page. */
static void *volatile padding;

void prepare_heap(void)
{
    mallopt(M_MMAP_THRESHOLD, 2 * RESERVE);
    mallopt(M_TRIM_THRESHOLD, RESERVE + HUGE_PAGE);
    char *reserve = malloc(RESERVE);
    size_t lead = -((uintptr_t)reserve + SMALL_RUN) % HUGE_PAGE, skipped = lead + SMALL_RUN;
    if (reserve)
        madvise(reserve + skipped, (RESERVE - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    free(reserve);
    padding = malloc(lead);
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
}
#else
void prepare_heap(void)
{
}
#endif
