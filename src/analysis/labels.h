/* labels.h - the names that a file gives to a function's arguments and sizes.
 *
 * A label proves nothing. It is a second name for an argument, or for the integer that a value
 * holds. An exporter may wrap the user's function in one of its own, so a function also has the
 * labels of the arguments that its first block passes values to.
 */
#ifndef ANALYSIS_LABELS_H
#define ANALYSIS_LABELS_H

#include "analysis/call_contexts.h"

struct size_label {
    const struct name *name;
    inf_value value;    /* holds the size; it is defined in the function's first block */
    const inf_op *site; /* by which it has its name and its meaning; NULL for an argument */
};

/* Initialise as `{.analysis = analysis, .function = function}`. */
struct labels {
    inf_analysis *analysis;
    const struct function *function;
    VECTOR(struct size_label) sizes; /* in the order of their sites; no two have one name */

    /* Found on first use. */
    const struct name **arguments;
    struct map positions; /* of each name of an argument, plus one */
};

/* The name of the size that an op without operands gives, if its first attribute is its dialect's
 * `size_attribute`; otherwise NULL. */
static inline const struct name *size_named_by(const inf_op *op)
{
    if (op->operand_count || op->result_count != 1 || !op->kind->property_count ||
        !op_has(op, OP_REGISTERED) ||
        op->kind->property_names[0] != op_definition(op)->dialect->size_attribute)
        return NULL;
    const inf_attr *name = op->properties ? op->properties->items[0] : NULL;
    return name && name->kind == ATTR_STRING ? name->name : NULL;
}

bool find_size_labels(struct labels *labels);
void labels_release(struct labels *labels);

/* The best of an argument's names: that of its value, that of its location, or else `arg0`. */
const struct name *argument_label(struct labels *labels, uint32_t position);

/* The argument that has any such name. A value's may have its `%`. */
bool find_argument(struct labels *labels, struct span name, uint32_t *position);

/* Whether the syntax of sizes could read the name. */
bool is_size_name(const struct name *name);

/* The names that would have been known, for the error about one that is not. Initialise as
 * `{.text.heap = heap, .suggestion.word = name}`. */
struct known_names {
    struct writer text;
    struct suggestion suggestion;
    uint32_t count;
};

void known_names_add(struct known_names *known, const struct name *name);

/* `noun` is "size" or "argument". Releases `known`, and returns false. */
bool report_unknown_name(const struct labels *labels, const char *noun, struct known_names *known);

const char *function_name(const struct function *function);

#endif
