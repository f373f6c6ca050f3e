/* heap.h - setting up the C library's heap for one short run. */
#ifndef CLI_HEAP_H
#define CLI_HEAP_H

/* Only speed and peak memory depend on it. Call it once, before any thread starts. */
void prepare_heap(void);

#endif
