/* core.h - the handles that every part of the API shares.
 *
 * A context owns types, attributes, dialect definitions and diagnostics. A module owns its
 * operations. Contexts share nothing, so each thread may use its own.
 */
#ifndef INFIMUM_CORE_H
#define INFIMUM_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define INF_API __attribute__((visibility("default")))
#define INF_PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define INF_API
#define INF_PRINTF_LIKE(index)
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inf_context inf_context;
typedef struct inf_type inf_type;
typedef struct inf_attr inf_attr;
typedef struct inf_module inf_module;
typedef struct inf_op inf_op;
typedef struct inf_block inf_block;
typedef struct inf_region inf_region;
typedef struct inf_diagnostic inf_diagnostic;
typedef struct inf_analysis inf_analysis;

/* An op result or a block argument, numbered within its module. Zero is no value. */
typedef uint32_t inf_value;

/* An integer, or an expression over named sizes: see size.h. */
typedef int64_t inf_size;

/* A size that is not a known integer. */
#define INF_DYNAMIC INT64_MIN

typedef enum inf_severity { INF_ERROR, INF_WARNING, INF_NOTE } inf_severity;

/* As realloc, except that a size of zero frees the block and returns NULL. */
typedef void *inf_allocator(void *user, void *block, size_t size);

/* Takes the next piece of some output. Returns false to stop the writing. */
typedef bool inf_sink(void *user, const char *bytes, size_t length);

#ifdef __cplusplus
}
#endif
#endif
