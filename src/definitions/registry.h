/* registry.h - the dialects that a context knows.
 *
 * A bundled dialect costs nothing until it is named. Its files are then indexed by their first
 * columns, and each declaration is read when it is first needed. A user's file is read whole when
 * it is loaded, so that every error in it is reported.
 *
 * A lookup that finds a faulty declaration reports the fault and gives NULL.
 */
#ifndef DEFINITIONS_REGISTRY_H
#define DEFINITIONS_REGISTRY_H

#include "definitions/definition.h"

struct directive;
struct encoding;

/* C code that definitions refer to by name: an `extern def`, or a format's `custom<...>`. */
struct builtin {
    const char *name;
    inf_function *function;
    void *user;
    bool sees_unknown; /* otherwise an unknown argument gives an unknown result, with no call */
    bool observes;     /* it keeps to interpreter/recorder.h; otherwise its arguments are pinned */
    const struct directive *directive;
    const struct encoding *encoding; /* in bytecode, under the name of the dialect */
};

struct bundled_file {
    const char *name;
    const char *text; /* followed by SOURCE_PADDING zero bytes */
    uint32_t length;
};

struct bundled_dialect {
    const char *name;
    const struct bundled_file *files; /* ends with a NULL name */
    const struct builtin *builtins;   /* likewise; may be NULL */
    bool is_downstream;               /* as in struct dialect */
};

/* Generated from src/dialects/, and ends with a NULL name. One of them is "prelude". */
extern const struct bundled_dialect bundled_dialects[];

/* Sets `ctx->registry`. */
bool registry_create(inf_context *ctx, const struct bundled_dialect *bundled);
void registry_destroy(inf_context *ctx);

/* Finds the faults of an op, type or attribute that show only when its constraints are run. */
typedef bool definition_check(inf_context *ctx, const struct definition *definition);

/* Adds a user's definitions. A file with errors adds nothing. `check` may be NULL. */
bool registry_load(inf_context *ctx, struct source *source, definition_check *check);

/* Makes a C function known to the files that are loaded afterwards. */
bool registry_add_function(inf_context *ctx, const char *name, inf_function *function, void *user);

/* NULL if it is not loaded. Bundled dialects always are. */
const struct dialect *registry_dialect(inf_context *ctx, struct span name);
bool registry_has_user_files(const inf_context *ctx);
void registry_suggest_dialect(const inf_context *ctx, struct suggestion *suggestion);

/* Whether it is the `size_attribute` of a dialect that has been used so far. */
bool registry_is_size_attribute(inf_context *ctx, const struct name *attribute);

/* The one kind of that name, which lacks OP_REGISTERED if nothing defines it. A dialect's `op
 * NAME.*` defines all that it does not declare. */
const struct op_kind *registry_op(inf_context *ctx, struct span text);

/* Likewise, but NULL if nothing defines it, or `name` is NULL. */
const struct op_kind *registry_defined_op(inf_context *ctx, const struct name *name);

/* What a registered op has in its `variants by` attribute, as text; or NULL. */
const struct name *op_variant_key(const inf_op *op);

/* What diagnostics call an op: its name, or that of the op whose rule its key borrows. */
const char *op_title(const inf_op *op);

/* The definition that governs a registered op: its variant's, if it has one. A variant has the
 * members of the op's own definition. */
const struct definition *registry_variant(inf_context *ctx, const inf_op *op);

/* NULL if the dialect has no such type or attribute. */
const struct definition *registry_type_definition(inf_context *ctx, enum subject subject,
                                                  struct span dialect, struct span mnemonic);

/* These search the user's files and then the prelude; `name` may also be `dialect.name`. */
const struct interface *registry_interface(inf_context *ctx, struct span name);
const struct rule_function *registry_function(inf_context *ctx, struct span name);

/* Each `implement ... for` in the dialects that have been used so far, the latest first. */
const struct implementation *registry_implementations(inf_context *ctx);

/* Searches the user's files, the prelude, and the bundled dialect that the name starts with. */
const struct target *registry_target(inf_context *ctx, struct span name);

/* What a target asks of an op, not counting its `includes`: a definition with the op's members,
 * whose rule is the target's statements. NULL if it asks nothing. */
const struct definition *registry_target_rule(inf_context *ctx, const struct target *target,
                                              const struct definition *op);

/* Visits the full names of a dialect's ops, types or attributes, or of all targets, in the order of
 * declaration and without reading their definitions. */
typedef void name_visitor(void *user, struct span name);
void registry_each(inf_context *ctx, struct span dialect, enum subject subject, name_visitor *visit,
                   void *user);
void registry_each_target(inf_context *ctx, name_visitor *visit, void *user);

/* The visitor that offers each name to a `struct suggestion`. */
void suggest_name(void *suggestion, struct span name);

/* Reads every declaration of a bundled dialect, to find faults in it. */
bool registry_read_all(inf_context *ctx, struct span dialect);

/* A bundled dialect sees its builtins, those of the dialects it uses, and the prelude's. A user's
 * sees only the prelude's: the others take for granted what their own definitions say. */
const struct builtin *registry_builtin(inf_context *ctx, const struct dialect *dialect,
                                       struct span name);

#endif
