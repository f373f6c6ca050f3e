/* format_compiler.h - what the files that compile a format share. */
#ifndef DEFINITIONS_FORMAT_COMPILER_H
#define DEFINITIONS_FORMAT_COMPILER_H

#include "definitions/steps.h"
#include "type_syntax/parser.h"

/* Whether a format gives something a place. */
enum coverage { UNBOUND, BOUND_IN_GROUP, BOUND };

struct member_coverage {
    enum coverage value, types;
};

struct format_compiler {
    struct parser parser;
    const struct definition *definition;
    const inf_attr *strings; /* as for format_compile */
    const char *start;
    struct {
        struct step *items;
        uint32_t count, capacity;
    } steps;
    struct member_coverage *members;
    bool has_dictionary, has_properties;
    uint32_t group_depth; /* counts clauses too */
    bool wants_space, after_punctuation;
    struct format format;
};

#define FORMAT_ERROR(compiler, at, ...) \
    parse_error(&(compiler)->parser, at, E_DEFINITION, __VA_ARGS__)

static inline const char *format_cursor(const struct format_compiler *compiler)
{
    return compiler->parser.cursor;
}

static inline bool format_is_for_op(const struct format_compiler *compiler)
{
    return compiler->definition->subject == SUBJECT_OP;
}

static inline uint16_t format_index_of(const struct format_compiler *compiler,
                                       const struct member *member)
{
    return (uint16_t)(member - compiler->definition->members);
}

/* Tokens. A word may hold `-`, and is empty where there is none. */
bool format_expected(struct format_compiler *compiler, const char *what);
bool format_expect(struct format_compiler *compiler, char character);
struct span format_word_at(const char *start);
struct span format_take_word(struct format_compiler *compiler);
bool format_accept_word(struct format_compiler *compiler, const char *word);
const struct member *format_read_variable(struct format_compiler *compiler);

/* What stands between two of `quote`, the first of which is at the cursor. */
bool format_read_quoted(struct format_compiler *compiler, struct span quote, struct span *text);

/* `operands` or `results`. */
bool format_accept_typed_role(struct format_compiler *compiler, enum role *role);

/* Steps, and the spaces between them. */
bool format_add_step(struct format_compiler *compiler, struct step step);
bool format_add_literal(struct format_compiler *compiler, struct span text);
void format_suppress_space(struct format_compiler *compiler);

/* Adds a step that writes something other than a literal. */
bool format_add_spaced(struct format_compiler *compiler, struct step step);

/* Bindings: of a member, or with `types` of its types. `at` is where an error is reported. */
enum coverage *format_binding_of(struct format_compiler *compiler, const struct member *member,
                                 bool types);
bool format_bind(struct format_compiler *compiler, const char *at, const struct member *member,
                 bool types);
bool format_bind_once(struct format_compiler *compiler, struct span word, bool *bound);

/* A nested operand's parentheses give its lengths. */
bool format_bind_value(struct format_compiler *compiler, const char *at,
                       const struct member *member);

/* Whether `$member`, or its type, can be written at all. */
bool format_check_writable(struct format_compiler *compiler, const char *at,
                           const struct member *member, bool types);

/* Whether a member may be absent, or left at its default. */
bool member_is_optional(const struct member *member);

/* In format_call.c: what follows `word`, which is `custom`. */
bool format_compile_custom(struct format_compiler *compiler, struct span word);

/* In format_check.c: checks that the format as a whole loses nothing, and completes it. */
const struct format *format_finish(struct format_compiler *compiler);

#endif
