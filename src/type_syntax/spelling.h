/* spelling.h - finding a type or attribute by its text, without parsing it.
 *
 * A program spells a few hundred types a few hundred thousand times. So the parser guesses where
 * the next one ends and looks that text up. A guess may be wrong: text is only remembered if
 * parsing ended just where the guess did, and used nothing that is local to the file. Arrays and
 * dictionaries are known only to the parser that read them, so they may use its aliases.
 */
#ifndef TYPE_SYNTAX_SPELLING_H
#define TYPE_SYNTAX_SPELLING_H

#include "type_syntax/parser.h"

struct spelling {
    struct span text; /* empty if there is no guess */
    uint64_t hash;
    uint32_t alias_uses, unrepeatable_uses; /* the parser's, at the start of the text */
};

/* Each takes the text at the cursor if it is known. Otherwise it gives NULL and fills `guess`. */
const inf_type *accept_known_type(struct parser *parser, struct spelling *guess);

/* Knows only `#name<...>`, dense arrays, and affine maps. */
const inf_attr *accept_known_attribute(struct parser *parser, struct spelling *guess);

/* At `[` or `{`. */
const inf_attr *accept_known_collection(struct parser *parser, struct spelling *guess);

/* Call with what was parsed in place of the guess. False if that is NULL or memory runs out. */
bool remember_spelling(struct parser *parser, const struct spelling *guess, const void *meaning);

#endif
