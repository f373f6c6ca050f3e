/* catalog.h - where every declaration is, before anything has read it.
 *
 * A scope holds the declarations of one dialect, or those that a user's file has above its first
 * `dialect` line. Only src/definitions/ includes this header.
 */
#ifndef DEFINITIONS_CATALOG_H
#define DEFINITIONS_CATALOG_H

#include "definitions/registry.h"

/* The first four share their names; each of the others has its own. */
enum declaration_kind {
    DECLARATION_FUNCTION,
    DECLARATION_CONSTRAINT,
    DECLARATION_ENUM,
    DECLARATION_INTERFACE,
    DECLARATION_TRAIT,
    DECLARATION_OP,
    DECLARATION_TYPE,
    DECLARATION_ATTRIBUTE,
    DECLARATION_VARIANT,
    DECLARATION_AMENDMENT,
    DECLARATION_TARGET,
    DECLARATION_IMPLEMENT,
    DECLARATION_DIALECT,
    DECLARATION_USE,
};

#define KINDS(kind) (1u << (kind))

enum progress { UNREAD, READING, READ, FAULTY };

/* A declaration that lists several ops or keys has one of these for each. */
struct declaration {
    enum declaration_kind kind;
    enum progress progress;
    bool is_extern, is_flags, is_table;
    bool is_extension;     /* a DECLARATION_USE that is spelt `extend` */
    struct span name, key; /* only a variant has a key */
    struct definition_scope *scope;
    struct source *source;
    uint32_t body, end;         /* the text after the names */
    void *result;               /* may be set while it is still being read */
    struct declaration *leader; /* the first that shares this text */
    struct declaration *next;   /* in its scope */
    struct declaration *queued; /* the next in its queue */
};

struct queue {
    struct declaration *first, *last;
};

struct definition_scope {
    struct dialect dialect;
    const struct bundled_dialect *bundled; /* NULL for a user's */
    struct definition_scope *file;         /* of a user's: the part above the first `dialect` */
    struct definition_scope *earlier;      /* among all scopes */
    struct table names;
    struct declaration *first, *last, *header;
    struct queue uses, interfaces;
    uint64_t borrowed; /* of a file: bytes of other declarations that its own have taken in */
    bool is_indexed, has_index_fault;
    bool is_checked;   /* is being read whole, with the checks that only find faults */
    bool is_withdrawn; /* its file had errors */
    bool is_displaced; /* a bundled one that uses a dialect which the user has replaced */
};

struct added_function {
    struct builtin builtin;
    const struct added_function *next;
};

struct registry {
    const struct bundled_dialect *bundled;
    struct definition_scope *bundled_scopes, *user_scopes; /* the latest first */
    struct map dialects;                                   /* scopes by name */
    struct map ops;                                        /* op kinds by name */
    struct table target_rules;
    struct table like_variants;
    uint32_t load_count;
    const struct added_function *functions;
    const struct implementation *implementations;
    struct queue unread_bodies, unread_implementations;
    struct definition_reader *reader; /* the innermost that is open */
};

void queue_push(struct queue *queue, struct declaration *declaration);
struct declaration *queue_pop(struct queue *queue);

static inline struct place declaration_place(const struct declaration *declaration)
{
    return (struct place){declaration->source, .offset = (uint32_t)(declaration->name.start -
                                                                    declaration->source->text)};
}

/* An empty scope, put at the front of `list`. */
struct definition_scope *scope_create(inf_context *ctx, struct span name,
                                      struct definition_scope **list);

/* A loaded dialect, perhaps not yet indexed; or NULL. */
struct definition_scope *scope_named(inf_context *ctx, struct span name);

/* These two look in one scope, which they index if they must. `scope` may be NULL. */
struct declaration *scope_find(inf_context *ctx, struct definition_scope *scope,
                               enum declaration_kind kind, struct span name, struct span key);
struct declaration *scope_declarations(inf_context *ctx, struct definition_scope *scope);

/* What has taken the name of a declaration so far, or NULL. */
const struct declaration *scope_declared(const struct definition_scope *scope,
                                         const struct declaration *declaration);

/* Makes the name known in `scope`, and reports one that is taken. */
bool scope_declare(inf_context *ctx, struct definition_scope *scope,
                   struct declaration *declaration);

/* Visits the scopes whose names `scope` sees, the nearest first, until `visit` returns true. */
typedef bool scope_visitor(void *user, struct definition_scope *scope);
bool scope_each_visible(inf_context *ctx, struct definition_scope *scope, scope_visitor *visit,
                        void *user);

/* A name as `scope` sees it. `dialect.name`, as any op's is, means that dialect's. */
struct declaration *scope_resolve(inf_context *ctx, struct definition_scope *scope,
                                  enum declaration_kind kind, struct span name);

/* Offers the names that scope_resolve could have found, among a set of KINDS. */
void scope_suggest(inf_context *ctx, struct definition_scope *scope, uint32_t kinds,
                   struct suggestion *suggestion);

/* Finds the declarations of a bundled dialect, once. False only if memory runs out. */
bool index_bundled(inf_context *ctx, struct definition_scope *scope);

/* A file of `base`, as `scope` reads it when it extends that. NULL when memory runs out. */
struct source *inherited_source(inf_context *ctx, const struct definition_scope *scope,
                                struct definition_scope *base, const struct bundled_file *file);

/* Finds those of a user's file, starting in its own scope and adding one for each dialect. */
bool index_user_file(inf_context *ctx, struct definition_scope *file, struct source *source);

#endif
