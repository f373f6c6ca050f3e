/* source.c - reading input files, and finding lines in them. */
#include "base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_READ = 1 << 16 };

static bool fail_with(int error)
{
    errno = error;
    return false;
}

/* The name is kept in the same block, behind the record. */
static struct source *source_create(struct heap *heap, const char *name)
{
    size_t name_size = strlen(name) + 1;
    struct source *source = heap_resize(heap, NULL, 1, sizeof *source + name_size);
    if (!source) {
        errno = ENOMEM;
        return NULL;
    }
    *source = (struct source){
        .heap = heap,
        .name = memcpy(source + 1, name, name_size),
        .first_line = 1,
        .references = 1,
    };
    return source;
}

static bool set_text(struct source *source, const char *bytes, size_t length)
{
    if (length > UINT32_MAX)
        return fail_with(EFBIG);
    size_t mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    source->text = bytes + mark;
    source->length = (uint32_t)(length - mark);
    return true;
}

/* Gives up a source that could not be filled, keeping errno. */
static struct source *abandon(struct source *source)
{
    int error = errno;
    source_release(source);
    errno = error;
    return NULL;
}

/* The file is laid over a larger run of zero pages, which supply the padding. */
static bool map_file(struct source *source, int descriptor, size_t size)
{
    void *area = mmap(NULL, size + SOURCE_PADDING, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (area == MAP_FAILED)
        return false;
    source->storage = area;
    source->mapped_size = size + SOURCE_PADDING;
    return mmap(area, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) != MAP_FAILED &&
           set_text(source, area, size);
}

static bool read_stream(struct source *source, int descriptor)
{
    size_t length = 0, capacity = 0;
    for (ssize_t count = -1; count != 0;) {
        if (length > UINT32_MAX)
            return fail_with(EFBIG);
        if (length == capacity) {
            capacity = capacity ? 2 * capacity : FIRST_READ;
            void *grown = heap_resize(source->heap, source->storage, capacity + SOURCE_PADDING, 1);
            if (!grown)
                return fail_with(ENOMEM);
            source->storage = grown;
        }
        count = read(descriptor, (char *)source->storage + length, capacity - length);
        if (count > 0)
            length += (size_t)count;
        else if (count < 0 && errno != EINTR)
            return false;
    }
    memset((char *)source->storage + length, 0, SOURCE_PADDING);
    return set_text(source, source->storage, length);
}

static bool load(struct source *source, int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    if (S_ISDIR(status.st_mode))
        return fail_with(EISDIR);
    if (!S_ISREG(status.st_mode) || status.st_size == 0 || lseek(descriptor, 0, SEEK_CUR) != 0)
        return read_stream(source, descriptor);
    if (status.st_size > UINT32_MAX)
        return fail_with(EFBIG);
    return map_file(source, descriptor, (size_t)status.st_size);
}

static bool load_path(struct source *source, const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool loaded = load(source, descriptor);
    int error = errno;
    close(descriptor);
    return loaded || fail_with(error);
}

struct source *source_open(struct heap *heap, const char *path)
{
    bool is_stdin = strcmp(path, "-") == 0;
    struct source *source = source_create(heap, is_stdin ? "<stdin>" : path);
    if (!source)
        return NULL;
    return (is_stdin ? load(source, STDIN_FILENO) : load_path(source, path)) ? source
                                                                             : abandon(source);
}

static bool copy_text(struct source *source, struct span text)
{
    if (text.length > UINT32_MAX)
        return fail_with(EFBIG);
    char *copy = source->storage = heap_resize(source->heap, NULL, text.length + SOURCE_PADDING, 1);
    if (!copy)
        return fail_with(ENOMEM);
    if (text.length)
        memcpy(copy, text.start, text.length);
    memset(copy + text.length, 0, SOURCE_PADDING);
    return set_text(source, copy, text.length);
}

struct source *source_copy(struct heap *heap, const char *name, struct span text)
{
    struct source *source = source_create(heap, name);
    return !source || copy_text(source, text) ? source : abandon(source);
}

struct source *source_borrow(struct heap *heap, const char *name, struct span text)
{
    struct source *source = source_create(heap, name);
    return !source || set_text(source, text.start, text.length) ? source : abandon(source);
}

struct source *source_retain(struct source *source)
{
    if (source)
        source->references++;
    return source;
}

void source_release(struct source *source)
{
    if (!source || --source->references)
        return;
    if (source->locator)
        source->locator->release(source->locator);
    if (source->mapped_size)
        munmap(source->storage, source->mapped_size);
    else
        heap_free(source->heap, source->storage);
    VECTOR_RELEASE(source->heap, &source->line_starts);
    heap_free(source->heap, source);
}

void source_evict(struct source *source, uint32_t offset)
{
    size_t end = offset - offset % EVICTION_STEP;
    if (!source->mapped_size || end == source->evicted)
        return;
    size_t begin = end > source->evicted ? source->evicted : 0; /* else a new pass has begun */
    madvise((char *)source->storage + begin, end - begin, MADV_DONTNEED);
    source->evicted = end;
}

/* Records the lines that start at or before `offset`. */
static bool scan_lines(struct source *source, uint32_t offset)
{
    while (source->scanned < offset) {
        uint32_t left = offset - source->scanned;
        uint32_t step = left < EVICTION_STEP ? left : EVICTION_STEP;
        const char *newline = memchr(source->text + source->scanned, '\n', step);
        uint32_t next = newline ? (uint32_t)(newline + 1 - source->text) : source->scanned + step;
        if (newline && !VECTOR_PUSH(source->heap, &source->line_starts, next))
            return false;
        if (next / EVICTION_STEP != source->scanned / EVICTION_STEP)
            source_evict(source, next);
        source->scanned = next;
    }
    return true;
}

const char *source_file(struct source *source, uint32_t offset)
{
    struct locator *locator = source->locator;
    const char *file = locator ? locator->position(locator, offset, &(struct position){0}) : NULL;
    return file ? file : source->name;
}

static struct position stored_position(struct locator *locator, uint32_t offset)
{
    struct position position = {0, offset};
    if (locator)
        locator->position(locator, offset, &position);
    return position;
}

struct position source_position(struct source *source, uint32_t offset)
{
    if (source->is_binary)
        return stored_position(source->locator, offset);
    offset = offset < source->length ? offset : source->length;
    if (!scan_lines(source, offset))
        return (struct position){0, 0};
    const uint32_t *starts = source->line_starts.items;
    uint32_t low = 0, high = source->line_starts.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (starts[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return (struct position){source->first_line + low, offset - (low ? starts[low - 1] : 0) + 1};
}
