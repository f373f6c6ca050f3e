/* span.h - a run of bytes that something else owns. */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct span {
    const char *start;
    size_t length;
};

/* The two arguments of a `%.*s`, cut to what suits a message. */
#define SPAN_ARGUMENTS(span) (int)((span).length < 200 ? (span).length : 200), (span).start

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

static inline bool span_equals(struct span a, struct span b)
{
    return a.length == b.length && (!a.length || memcmp(a.start, b.start, a.length) == 0);
}

static inline bool span_is(struct span span, const char *string)
{
    return span_equals(span, span_of(string));
}

#endif
