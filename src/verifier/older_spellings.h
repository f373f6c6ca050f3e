/* older_spellings.h - recognising an op that an earlier version of its dialect wrote.
 *
 * Older spellings are never read. Once an op has failed, a note says what it is now.
 */
#ifndef VERIFIER_OLDER_SPELLINGS_H
#define VERIFIER_OLDER_SPELLINGS_H

#include "ir/ir.h"

/* What gives an older op away. */
enum older_sign {
    OLDER_NAME,
    OLDER_ATTRIBUTE,    /* it has the attribute `word` */
    OLDER_DENSE,        /* it has elements for a property that is now a dense array */
    OLDER_STRING,       /* its attribute `word` is a string */
    OLDER_I64,          /* its attribute `word` is an i64 */
    OLDER_NO_KEYWORD,   /* its custom form lacks `word` */
    OLDER_NO_ATTRIBUTE, /* it lacks the attribute `word` */
    OLDER_OPERANDS,     /* it has just `operand_count` */
};

struct older_spelling {
    const char *ops; /* with spaces between; `dialect.*` stands for all of that dialect's */
    enum older_sign sign;
    const char *word;
    uint32_t operand_count;
    const char *version; /* that wrote it */
    const char *now;
};

/* In dialects/prelude/older_spellings.c. Ends with NULL `ops`; the first row that fits counts. */
extern const struct older_spelling older_spellings[];

bool is_older_op_name(struct span name);

/* These add a note to the latest error, if there is a row for the op. The first is for one that
 * could not be read, and `text` is from its name on. The second returns false. */
void note_older_text(inf_context *ctx, struct place place, struct span name, struct span text);
bool note_older_op(const inf_module *module, const inf_op *op);

#endif
