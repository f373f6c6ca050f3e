/* diagnostic.h - errors and warnings as data.
 *
 * Whoever finds an error reports it, once; callers only pass the failure up. A diagnostic copies
 * what it needs from its source, so it outlives the module that it is about.
 */
#ifndef BASE_DIAGNOSTIC_H
#define BASE_DIAGNOSTIC_H

#include "base/source.h"
#include "base/writer.h"

/* The spellings are public and permanent; docs/errors.md has an example of each. */
#define DIAGNOSTIC_CODES(CODE)                                            \
    CODE(SYNTAX, "syntax")         /* text that is not MLIR */            \
    CODE(RANGE, "range")           /* a number that does not fit */       \
    CODE(UNDEFINED, "undefined")   /* a name that nothing defines */      \
    CODE(REDEFINED, "redefined")   /* a name defined twice */             \
    CODE(UNKNOWN_OP, "unknown-op") /* custom syntax with no definition */ \
    CODE(INVALID_TYPE, "invalid-type")                                    \
    CODE(INVALID_ATTRIBUTE, "invalid-attribute")                          \
    CODE(STRUCTURE, "structure") /* counts, terminators, parents */       \
    CODE(DOMINANCE, "dominance")                                          \
    CODE(CONSTRAINT, "constraint") /* a type that the op does not take */ \
    CODE(TYPE_CONFLICT, "type-conflict")                                  \
    CODE(RANK_CONFLICT, "rank-conflict")                                  \
    CODE(DIM_CONFLICT, "dim-conflict")                                    \
    CODE(INVALID_OP, "invalid-op") /* any other clause of a rule */       \
    CODE(ASSERTION, "assertion")                                          \
    CODE(ARGUMENT, "argument")     /* the entry or its given types */     \
    CODE(UNINFERRED, "uninferred") /* a type that stays unknown */        \
    CODE(UNCHECKED, "unchecked")   /* an op that no rule covers */        \
    CODE(TARGET, "target")                                                \
    CODE(DEFINITION, "definition") /* a fault in a definition file */     \
    CODE(BUDGET, "budget")                                                \
    CODE(LIMIT, "limit")                                                  \
    CODE(BYTECODE, "bytecode")                                            \
    CODE(ONNX, "onnx")                                                    \
    CODE(FILE, "file")                                                    \
    CODE(MEMORY, "out-of-memory")

enum code {
#define CODE(name, spelling) E_##name,
    DIAGNOSTIC_CODES(CODE)
#undef CODE
        E_EXPLANATION, /* of a note that stands alone */
    E_CANCELLED,       /* which the command never gives */
};

const char *code_spelling(enum code code);

struct inf_diagnostic {
    inf_severity severity;
    enum code code;
    const char *message; /* safe for a terminal */
    const char *file;    /* NULL without a place */
    struct position position;
    uint32_t width;            /* of the token at the place, in bytes; see token_width */
    const char *excerpt;       /* the text around the place, safe for a terminal; NULL in a note */
    uint32_t caret, underline; /* where the token is in the excerpt, in a terminal's columns */
    inf_diagnostic *first_note, *last_note, *next_note;
};

/* Initialise as `{.arena.heap = heap}`. */
struct diagnostics {
    struct arena arena;
    VECTOR(inf_diagnostic *) list;
    uint32_t error_count;   /* includes those that were past the limit and not kept */
    uint32_t warning_count; /* likewise */
    uint32_t muted;         /* while positive, nothing is recorded */
    bool dropped_last;
    /* Writes where the op at a place has come from, if that is known. May be NULL. */
    void (*write_origin)(struct writer *out, struct place place);
};

/* Whether the latest diagnostic is an E_LIMIT, and there are more than `errors` errors. Reaching a
 * limit is dear, so whoever reports one for each op stops at the first. */
bool diagnostics_end_in_limit(const struct diagnostics *diagnostics, uint32_t errors);

/* Returns false, for `return report_error(...)`. */
RARE bool report_error(struct diagnostics *diagnostics, struct place place, enum code code,
                       const char *format, ...) INF_PRINTF_LIKE(4);
RARE void report_warning(struct diagnostics *diagnostics, struct place place, enum code code,
                         const char *format, ...) INF_PRINTF_LIKE(4);

/* Adds to the latest error or warning. */
RARE void report_note(struct diagnostics *diagnostics, struct place place, const char *format, ...)
    INF_PRINTF_LIKE(3);

/* Starts a diagnostic of any severity. A note made so stands alone, as an explanation does. */
void report_list(struct diagnostics *diagnostics, inf_severity severity, struct place place,
                 enum code code, const char *format, va_list arguments);

/* For work that may be taken back: rewinding forgets what was reported since the mark. */
struct diagnostics_mark {
    struct arena arena;
    uint32_t count, error_count, warning_count;
    bool dropped_last;
    const char *message; /* these two are the latest diagnostic's, which may still grow */
    inf_diagnostic *last_note;
};

struct diagnostics_mark diagnostics_mark(const struct diagnostics *diagnostics);
void diagnostics_rewind(struct diagnostics *diagnostics, const struct diagnostics_mark *mark);
void diagnostics_release(struct diagnostics *diagnostics);

/* The diagnostic and its notes, as a terminal shows them. */
void diagnostic_render(const inf_diagnostic *diagnostic, bool color, struct writer *out);

/* Finds the candidate nearest to a misspelt word. Initialise as `{.word = word}`. */
struct suggestion {
    struct span word;
    struct span best; /* empty while no candidate is near enough */
    size_t distance;
};

void suggestion_consider(struct suggestion *suggestion, struct span candidate);

/* Adds "did you mean" to the message of the latest error, if there is a suggestion. */
void report_suggestion(struct diagnostics *diagnostics, const struct suggestion *suggestion);

#endif
