/* notation.h - how formats write attributes, parameters and types.
 *
 * A format knows each member's constraint, so its text can leave out what that already says: the
 * type of a number, the name of a dialect's attribute or type.
 */
#ifndef OP_SYNTAX_NOTATION_H
#define OP_SYNTAX_NOTATION_H

#include "definitions/steps.h"
#include "op_syntax/directive.h"

struct notation {
    const struct constraint *storage; /* see constraint_storage */
    enum style style;
    bool is_parameter; /* of a type or attribute, or an item of a list that is styled */
};

static inline struct notation step_notation(const struct step *step, bool is_parameter)
{
    return (struct notation){constraint_storage(step->member->constraint), step->style,
                             is_parameter};
}

/* Whether such an attribute comes next. */
bool at_notation(const struct parser *parser, struct notation notation);
const inf_attr *parse_notation(struct parser *parser, struct notation notation);
void print_notation(struct printer *printer, struct notation notation, const inf_attr *attr);

/* False for a string that has a type, where only its text would be written. */
bool notation_keeps(struct notation notation, const inf_attr *attr);

/* A dialect's attribute in full. A `:` after it is left to the format. */
static inline const inf_attr *parse_untyped_attribute(struct parser *parser)
{
    const inf_type *none = type_none(parser->context);
    return none ? parse_attribute_of_type(parser, none) : NULL;
}

/* A STEP_CHARACTER or STEP_WORD. */
static inline bool at_literal_step(const struct parser *parser, const struct step *step)
{
    return at_char(parser, step->character) &&
           (step->kind == STEP_CHARACTER || at_literal(parser, step->word->text));
}

/* Reports a directive that a format calls where it has no function; returns false. */
bool reject_misplaced_directive(struct parser *parser);

/* In dialect_types.c: a type that may leave out `!dialect.`, as the `int` of `list<int>` does. */
const inf_type *parse_unprefixed_type(struct parser *parser, const struct name *dialect);
void print_unprefixed_type(struct printer *printer, const struct name *dialect,
                           const inf_type *type);

/* Likewise there: a dialect's type or attribute without its name. The parsers also take it in
 * full, and the printers write it so if it has an alias or nothing would be left. */
bool at_stripped(const struct parser *parser, const struct definition *definition);
const inf_type *parse_stripped_type(struct parser *parser, const struct definition *definition);
const inf_attr *parse_stripped_attr(struct parser *parser, const struct definition *definition);
void print_stripped_type(struct printer *printer, const inf_type *type);
void print_stripped_attr(struct printer *printer, const inf_attr *attr);

#endif
