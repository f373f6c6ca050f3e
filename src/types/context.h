/* context.h - the owner of everything that is uniqued.
 *
 * Names, sizes, types and attributes are compared with == and live as long as their context.
 * Constructors return NULL (or INF_DYNAMIC) when memory runs out.
 */
#ifndef TYPES_CONTEXT_H
#define TYPES_CONTEXT_H

#include "base/diagnostic.h"
#include "base/table.h"

struct parser;
struct printer;
struct type_definition;

/* An interned string: an identifier, a symbol, or the text of a string attribute. */
struct name {
    uint32_t length;
    char text[]; /* NUL-terminated */
};

/* What the lower layers ask of the dialect definitions above them. */
struct dialect_hooks {
    /* False if the type or attribute is to be kept as text. */
    bool (*is_loaded)(inf_context *ctx, bool is_type, struct span dialect, struct span mnemonic);

    /* The cursor is just past the mnemonic of `!dialect.mnemonic` or `#dialect<mnemonic`. These
     * read the rest and verify it, and report a mnemonic that the loaded dialect lacks. */
    const inf_type *(*parse_type)(struct parser *parser, struct span dialect, struct span mnemonic);
    const inf_attr *(*parse_attr)(struct parser *parser, struct span dialect, struct span mnemonic);

    /* These write what follows the mnemonic. */
    void (*print_type)(struct printer *printer, const inf_type *type);
    void (*print_attr)(struct printer *printer, const inf_attr *attr);

    /* Lets a dialect's attribute verify the tensor that has it as its encoding. */
    bool (*verify_encoding)(inf_context *ctx, const inf_type *tensor, struct place place);

    /* The meet or join of two of one Refinable kind, or NULL if they have none. For encodings,
     * one side is NULL where a type has none, and a unit attribute as the result stands for none.
     */
    const inf_type *(*combine_types)(inf_context *ctx, bool meet, const inf_type *a,
                                     const inf_type *b);
    const inf_attr *(*combine_attrs)(inf_context *ctx, bool meet, const inf_attr *a,
                                     const inf_attr *b);

    /* An array of the types that a Union stands for, or a unit attribute for every type. */
    const inf_attr *(*alternatives)(inf_context *ctx, const inf_type *type);

    /* The methods of an encoding that implements Bounds, on `count` bounds or INF_DYNAMIC. */
    bool (*read_bounds)(inf_context *ctx, const inf_attr *encoding, int64_t *bounds, size_t count);
    const inf_attr *(*with_bounds)(inf_context *ctx, const inf_attr *encoding,
                                   const int64_t *bounds, size_t count);
};

struct inf_context {
    struct heap heap;
    struct arena arena;
    struct diagnostics diagnostics;
    struct table names, types, attrs;
    struct table spellings; /* types and attributes by the text that they were read from */
    struct table answers;   /* see context_cached_answer */
    const inf_type *signless_integers[65]; /* by width, once they have been asked for */
    const inf_type *index_type;            /* likewise */
    struct size_store *sizes;
    VECTOR(struct source *) sources; /* those that definitions and large constants point into */
    uint64_t distinct_count;
    bool caches_nothing;               /* see inf_context_set_caching */
    const struct dialect_hooks *hooks; /* NULL: no dialect is loaded */
    struct registry *registry;         /* see definitions/registry.h */
    struct engine *engine;             /* see interpreter/run.h */
};

/* A context with no dialects. `allocator` may be NULL. */
inf_context *context_create(inf_allocator *allocator, void *user);
void context_destroy(inf_context *ctx);

/* Keeps the source for as long as the context. */
bool context_keep_source(inf_context *ctx, struct source *source);

/* A question whose answer never changes. All three live as long as the context. */
struct question {
    const void *topic; /* tells one asker's questions from another's */
    const void *first, *second;
};

/* NULL if no answer has been remembered. */
const inf_attr *context_cached_answer(const inf_context *ctx, const struct question *question);

/* Returns the answer, which may be NULL; or NULL when memory runs out. */
const inf_attr *context_cache_answer(inf_context *ctx, const struct question *question,
                                     const inf_attr *answer);

const struct name *name_get(inf_context *ctx, struct span text);

/* NULL if no such name has been made. */
const struct name *name_find(const inf_context *ctx, struct span text);

static inline struct span name_span(const struct name *name)
{
    return (struct span){name->text, name->length};
}

#endif
