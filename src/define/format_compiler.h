/* format_compiler.h - what format.c, which reads a format, shares with format_check.c. */
#ifndef DEFINE_FORMAT_COMPILER_H
#define DEFINE_FORMAT_COMPILER_H

#include "define/steps.h"
#include "text/parser.h"

/* Whether a format gives something a place. */
enum binding { UNBOUND, BOUND_IN_GROUP, BOUND };

struct bindings {
    enum binding value, types;
};

struct format_compiler {
    struct parser parser;
    const struct definition *definition;
    const char *start;
    struct {
        struct step *items;
        uint32_t count, capacity;
    } steps;
    struct bindings *members;
    bool has_dictionary, has_properties;
    bool is_whole;        /* one directive is the op's whole syntax */
    uint32_t group_depth; /* counts clauses too */
    bool wants_space, after_punctuation;
    struct format format;
};

#define FORMAT_ERROR(compiler, at, ...) \
    parse_error(&(compiler)->parser, at, E_DEFINITION, __VA_ARGS__)

bool format_add_step(struct format_compiler *compiler, struct step step);

/* Whether a member may be absent, or left at its default. */
bool member_is_optional(const struct member *member);

/* Checks a call against what its directive says that it takes. `name` is in the format's text. */
bool format_check_call(struct format_compiler *compiler, const struct directive_call *call,
                       struct span name);

/* Checks that the format as a whole loses nothing, and completes it. */
const struct format *format_finish(struct format_compiler *compiler);

#endif
