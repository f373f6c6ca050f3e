/* draft.h - a definition while it is being read. Only src/definitions/ includes this header. */
#ifndef DEFINITIONS_DRAFT_H
#define DEFINITIONS_DRAFT_H

#include "definitions/reader.h"

/* Every definition is the first member of one of these. */
struct record {
    struct definition definition;
    const struct local_name *patterns, *locals; /* what a variant or a target of an op sees */
    bool has_members;                           /* all of them, at their lasting addresses */
};

static inline const struct record *record_of(const struct definition *definition)
{
    return (const struct record *)(const void *)definition;
}

struct definition_draft {
    struct record *record;
    struct definition *definition;
    struct name_scope names;
    const struct statement **rule_tail;

    /* Until the record has its members they are here, on the heap. */
    struct member *members;
    struct span *length_names; /* of each ARITY_NESTED operand, by its position */

    struct source *syntax_source;
    struct span syntax;
    const inf_attr *syntax_strings; /* as for format_compile */
    bool has_own_syntax;

    /* An amendment is read after an op's operands and results, and may give those other
     * constraints. Its attributes and its syntax then take the place of the op's own. */
    bool is_amending, is_amended;
};

/* Makes the reader add to a new definition. A draft is released whether or not this succeeds. */
bool draft_start(struct definition_draft *draft, struct definition_reader *reader,
                 enum subject subject, const struct declaration *declaration);

/* Likewise, to a copy of a finished op that has no statements yet and can gain no members. */
bool draft_extend(struct definition_draft *draft, struct definition_reader *reader,
                  const struct definition *op);
void draft_release(struct definition_draft *draft, inf_context *ctx);

/* The member has ARITY_ONE and no constraint. A fault is reported at `at`. */
struct member *draft_add_member(struct definition_draft *draft, struct definition_reader *reader,
                                enum role role, struct span name, const char *at);

/* One member, with whatever its role has after the name. */
bool read_member(struct definition_draft *draft, struct definition_reader *reader, enum role role);

/* `(member, ...)`. */
bool read_members(struct definition_draft *draft, struct definition_reader *reader, enum role role);

/* Moves the members to the context. Pointers into `draft->members` must then be settled. */
bool draft_settle_members(struct definition_draft *draft, struct definition_reader *reader);
const struct member *draft_settled(const struct definition_draft *draft,
                                   const struct member *member);

/* What follows `syntax`. A definition's own outranks that of any trait. */
bool read_syntax(struct definition_draft *draft, struct definition_reader *reader, bool is_own);

/* Appends to the rule. `items` is as for read_statement. */
bool read_rule_statement(struct definition_draft *draft, struct definition_reader *reader,
                         const char *const *items);

/* Counts the locals and compiles the format. */
struct definition *draft_finish(struct definition_draft *draft, inf_context *ctx);

#endif
