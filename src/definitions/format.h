/* format.h - assembly formats, compiled once for both the parser and the printer. */
#ifndef DEFINITIONS_FORMAT_H
#define DEFINITIONS_FORMAT_H

#include "definitions/definition.h"

/* Compiles what stands between the quotes of a `syntax` item, once the rest of the definition is
 * complete. `text` is a span of `source`. Reports its errors there. `strings` is NULL, or a
 * dictionary of the strings that a directive may be passed by name. */
const struct format *format_compile(inf_context *ctx, const struct definition *definition,
                                    struct source *source, struct span text,
                                    const inf_attr *strings);

/* `<` params `>`, for a type or attribute that has parameters and no `syntax`. */
const struct format *format_default(inf_context *ctx, const struct definition *definition);

struct directive;

enum call_argument_kind {
    CALL_MEMBER,     /* `$name` */
    CALL_TYPES,      /* `type($name)` */
    CALL_DICTIONARY, /* `attr-dict` */
    CALL_STRING,     /* `\"text\"` or `` `text` `` */
};

struct call_argument {
    enum call_argument_kind kind;
    bool is_reference;           /* in `ref(...)`: read before, and not by this directive */
    const struct member *member; /* of the first two kinds */
    uint32_t index;              /* of that member among the definition's */
    struct span text;            /* of a string */
};

/* One `custom<Name>(...)` of a format; see op_syntax/directive.h. `type(operands)` and
 * `type(results)` give an argument for each member. */
struct directive_call {
    const struct directive *directive;
    const struct definition *definition;
    uint32_t count;
    const struct call_argument *arguments;
    uint64_t elided; /* for print_attribute_dictionary: the attributes that the format binds */
};

#endif
