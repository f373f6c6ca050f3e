/* lookahead.h - telling the shape of text without knowing its grammar.
 *
 * Where these have a choice they take text for a part of the op at hand. That is the safe side:
 * such text is not checked, but it is written back as it stands, and nothing is ever put into it.
 */
#ifndef OP_SYNTAX_LOOKAHEAD_H
#define OP_SYNTAX_LOOKAHEAD_H

#include "op_syntax/reader.h"

/* The first token at or after `at`. */
const char *next_token(const struct parser *parser, const char *at);

/* Whether the token at the cursor is the first of its line. */
bool at_line_start(const struct parser *parser);

/* Of the line that holds `at`. */
uint32_t indentation_at(const struct parser *parser, const char *at);

/* Whether the last token is one that no op ends with: `,`, `:`, `=` or `->`. */
bool awaits_more(const struct parser *parser);

enum boundary { OP_GOES_ON, OP_ENDS, OP_MAY_END };

/* What the cursor means for the op that is named at `start` and has no bracket open. A trailing
 * location ends it. */
enum boundary boundary_at_cursor(struct op_reader *reader, const char *start);

/* Whether the `{` at the cursor opens a region that holds something. */
bool at_region(struct op_reader *reader);

/* Whether the cursor, which is outside every op, is at something that a file may hold. */
bool at_top_level_item(struct op_reader *reader);

#endif
