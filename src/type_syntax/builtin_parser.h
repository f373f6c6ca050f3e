/* builtin_parser.h - what the parsers of types, attributes and locations share among themselves. */
#ifndef TYPE_SYNTAX_BUILTIN_PARSER_H
#define TYPE_SYNTAX_BUILTIN_PARSER_H

#include "type_syntax/scanner.h"

/* Aliases can make something deeper or larger than its text. These report that at `at`, and give
 * NULL; they pass on anything else, NULL included. */
const inf_type *limit_type(struct parser *parser, const char *at, const inf_type *type);
const inf_attr *limit_attribute(struct parser *parser, const char *at, const inf_attr *attr);

/* These charge the source's allowance, and report at `at` if it is spent: for a use of an alias,
 * whose meaning is `type` or else `attr`; and for `count` numbers of the type `scalar`. */
bool limit_alias_use(struct parser *parser, const char *at, const inf_type *type,
                     const inf_attr *attr);
bool limit_numbers(struct parser *parser, const char *at, const inf_type *scalar, size_t count);

/* What a builtin type may be made of. The setters report at `at`, and take the layout first. */
bool is_valid_element(enum type_kind container, const inf_type *element);
bool set_memref_layout(struct parser *parser, const char *at, inf_type *memref,
                       const inf_attr *layout);
bool set_memref_space(struct parser *parser, const char *at, inf_type *memref,
                      const inf_attr *space);

/* At `!` or `#`: an alias, or something of a dialect. */
const inf_type *parse_extended_type(struct parser *parser);
const inf_attr *parse_extended_attribute(struct parser *parser, const inf_type *type);

/* Takes the text from the `<` at the cursor to its `>`. Brackets nest, and `->` closes nothing. */
bool skip_balanced_text(struct parser *parser);

/* The type, for the sigil `!`, or else the attribute that an alias stands for; or NULL. */
const void *find_alias(struct parser *parser, char sigil, struct span text);

/* Lists the mentions (see measure.h) of an opaque type or attribute, and notes its aliases and
 * distinct numbers in the parser. `text` lies in the source and has been scanned. */
bool find_mentions(struct parser *parser, struct span text, struct attribute_list *mentions);

/* The alias that `sigil` and `name` spell, which stands for `meaning`. */
static inline struct quoted_alias alias_of(char sigil, const struct name *name, const void *meaning)
{
    return (struct quoted_alias){
        .name = name, .type = sigil == '!' ? meaning : NULL, .attr = sigil == '!' ? NULL : meaning};
}

/* In quotations.c. A use is quoted if it stands in opaque text. `first_use` is how many uses the
 * parser's quotations had where the definition began. */
bool note_alias_use(struct parser *parser, struct quoted_alias alias, bool is_quoted);
bool note_alias_definition(struct parser *parser, struct quoted_alias alias, uint32_t first_use);

/* unknown-size ::= `?` | `{` size `}` */
static inline bool at_unknown_size(const struct parser *parser)
{
    return at_char(parser, '?') || at_char(parser, '{');
}

bool parse_unknown_size(struct parser *parser, inf_size *size);

/* At their keywords. */
const inf_attr *parse_affine_map(struct parser *parser);
const inf_attr *parse_affine_set(struct parser *parser);

#endif
