/* ods_op.h - an op while it is translated. */
#ifndef IMPORT_ODS_OP_H
#define IMPORT_ODS_OP_H

#include "import/ods.h"

enum member_role { MEMBER_OPERAND, MEMBER_RESULT, MEMBER_ATTRIBUTE };

struct op_member {
    enum member_role role;
    const char *name;
    const json_t *record;
    struct translation constraint;
    const char *multiplicity; /* of an operand or result: "", "?", "..." or "... by NAME" */
    bool is_typed;            /* the format or a translated trait gives it its type */
};

struct ods_op {
    const struct ods *ods;
    const json_t *record;
    struct outline_entry *entry;
    struct op_member *members;
    size_t member_count;
    bool is_function; /* with the members that `custom<Function>` needs */
};

/* Adds items and clauses for the op's traits, and marks the results whose types they give. */
void ods_add_traits(struct ods_op *op);

/* "toy.add" */
const char *ods_op_name(const struct ods *ods, const json_t *record);

#endif
