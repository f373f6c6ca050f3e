/* source.h - input files, and places in them.
 *
 * A source is shared by counting references. Its text is followed by SOURCE_PADDING zero bytes, so
 * scanners may read a little ahead without testing for the end.
 */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/memory.h"
#include "base/span.h"

enum {
    SOURCE_PADDING = 64,
    EVICTION_STEP = 1 << 20, /* a multiple of every page size */
};

/* Both count from 1, the column in bytes. */
struct position {
    uint32_t line, column;
};

/* A binary source has no lines. It stores where its parts came from, and this looks that up. */
struct locator {
    /* Each gives NULL if nothing is stored for the offset. The second returns the file's name. */
    const inf_attr *(*location)(struct locator *locator, uint32_t offset);
    const char *(*position)(struct locator *locator, uint32_t offset, struct position *position);
    void (*release)(struct locator *locator);
    /* For the offset of a value. NULL unless the source stores names. */
    struct span (*value_name)(struct locator *locator, uint32_t offset);
};

struct source {
    struct heap *heap;
    const char *name;
    const char *text; /* past any byte order mark */
    uint32_t length;
    uint32_t first_line; /* 1, unless the text is a part of a larger file */
    uint32_t references;
    void *storage;
    size_t mapped_size;           /* zero when `storage` is from the heap */
    size_t evicted;               /* how much of the mapping was last given back */
    VECTOR(uint32_t) line_starts; /* of the lines after the first, up to `scanned` */
    uint32_t scanned;
    bool is_dump;                       /* a part of a pass dump, which a log may follow */
    struct span dump_header, dump_pass; /* its line, and "After CSE (cse)"; may be empty */
    bool is_binary;
    struct locator *locator; /* owned; NULL until a binary source has been read */
};

/* No place has a NULL source. */
struct place {
    struct source *source;
    uint32_t offset;
    const inf_module *module;
    const inf_op *op; /* that stands there, or NULL; its location may say where it came from */
};

/* Maps a regular file and reads any other; `-` is standard input. NULL sets errno. */
struct source *source_open(struct heap *heap, const char *path);
struct source *source_copy(struct heap *heap, const char *name, struct span text);

/* Shares `text`, which must be padded and outlive the source. */
struct source *source_borrow(struct heap *heap, const char *name, struct span text);

struct source *source_retain(struct source *source);
void source_release(struct source *source);

/* Lets the system drop the mapped pages before `offset`. They return if they are read again. */
void source_evict(struct source *source, uint32_t offset);

/* The same for a reader that calls often, and whose offsets only mostly increase. */
static inline void source_pass(struct source *source, uint32_t offset)
{
    if (offset - source->evicted + EVICTION_STEP >= 2 * (size_t)EVICTION_STEP)
        source_evict(source, offset);
}

/* Line zero when memory runs out. In a binary source it is the stored position, in the file that
 * source_file names; or, if none is stored, line zero with the offset as the column. */
struct position source_position(struct source *source, uint32_t offset);
const char *source_file(struct source *source, uint32_t offset);

#endif
