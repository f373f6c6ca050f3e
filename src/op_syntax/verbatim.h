/* verbatim.h - the text of an op whose syntax is unknown, as a list of pieces.
 *
 * The pieces cover the op from its name to its location. Text stays in the module's source. Values,
 * blocks and regions are holes in it, so the op is written correctly under any names.
 */
#ifndef OP_SYNTAX_VERBATIM_H
#define OP_SYNTAX_VERBATIM_H

#include "ir/verbatim.h"

enum piece_kind {
    PIECE_TEXT,
    PIECE_LOOSE_NAME, /* text as well: a `%name` that stands for no value */
    PIECE_LINE_BREAK, /* `index` is how much deeper than the op the next line is indented */
    PIECE_OPERAND,    /* with an `argument`, that one goes by the operand's name */
    PIECE_ARGUMENT,
    PIECE_SUCCESSOR,
    PIECE_REGION, /* with an `argument`, its arguments go by the names of that region's */
    PIECE_LABELLED_REGION,
};

struct verbatim_piece {
    uint32_t kind;           /* enum piece_kind */
    uint32_t offset, length; /* of text */
    uint32_t index;          /* of the operand, successor or region */
    uint32_t argument;       /* of the next region, counting from 1; or zero */
};

struct pieces {
    const struct verbatim_piece *begin, *end;
};

static inline struct pieces verbatim_pieces(const inf_op *op)
{
    struct span data = op->properties->data;
    const struct verbatim_piece *begin = (const void *)data.start;
    return (struct pieces){begin, begin + data.length / sizeof *begin};
}

static inline struct span piece_text(const inf_module *module, const struct verbatim_piece *piece)
{
    return (struct span){module->source->text + piece->offset, piece->length};
}

/* Reports why the module cannot be written, if that is so. Every verbatim op prevents `form`, such
 * as "generic form"; for the custom form that is NULL. */
bool verbatim_ops_allow_writing(const inf_module *module, const char *form);

#endif
