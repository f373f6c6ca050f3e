/* steps.h - the compiled form of an assembly format.
 *
 * A format is a flat array. Literals are classified and spacing is decided when it is compiled, and
 * a step that holds others is followed by them, up to its `end`.
 */
#ifndef DEFINITIONS_STEPS_H
#define DEFINITIONS_STEPS_H

#include "definitions/format.h"

/* Sets of attributes, results, parameters and clauses are kept as the bits of a word. */
enum { FORMAT_SET_SIZE = 64 };

enum step_kind {
    STEP_CHARACTER, /* character */
    STEP_WORD,      /* word: a keyword, or punctuation that one character does not decide */
    STEP_SPACE,
    STEP_NEWLINE,

    /* These have `member` and `index`. */
    STEP_OPERAND,
    STEP_OPERANDS, /* optional, variadic or nested */
    STEP_TYPE,
    STEP_TYPES,     /* likewise */
    STEP_ATTRIBUTE, /* or a parameter */
    STEP_FLAG,      /* a unit attribute, which is there whenever its group or clause is */
    STEP_REGIONS,
    STEP_SUCCESSORS,

    /* These stand for all the members of `role`. */
    STEP_ALL,
    STEP_ALL_TYPES,

    STEP_DICTIONARY,
    STEP_KEYWORD_DICTIONARY,
    STEP_PROPERTIES,
    STEP_CUSTOM, /* call */

    /* These have `end`. */
    STEP_FUNCTION_TYPE, /* holds the steps of its inputs and of its results */
    STEP_GROUP,         /* holds its first branch, which ends in a STEP_ELSE if there is a second */
    STEP_ELSE,          /* holds the second branch */
    STEP_OILIST,        /* holds clauses */
    STEP_CLAUSE,        /* holds a literal and what follows it */
    STEP_PARAMS,        /* holds a step for each parameter */
    STEP_STRUCT,        /* likewise */

    /* These follow all the others, and complete a `member` without reading anything. */
    STEP_SETTLE,     /* if its group was absent, it has no values */
    STEP_EXACT_TYPE, /* it has `type` */
};

/* How an attribute or type is written. */
enum style {
    STYLE_PLAIN,
    STYLE_QUALIFIED, /* in full */
    STYLE_BRACKETED, /* a list in `[...]` */
    STYLE_BARE,      /* a list without */
};

struct step {
    uint8_t kind;  /* enum step_kind */
    uint8_t style; /* enum style */
    uint8_t role;  /* enum role */
    char character;
    bool spaced;      /* a space is written first */
    bool is_optional; /* an attribute that is read only if it comes next */
    bool is_inverted; /* a group whose anchor is in its second branch */
    bool needs_items; /* a list of types that the stock tools cannot read when it is empty */
    uint16_t index;   /* of `member` among the definition's */
    uint16_t end;
    uint16_t opener; /* of a group: the step that the parser tells the first branch by */
    uint16_t anchor, anchor_end; /* a group or clause is present if any of these steps is */
    union {
        const struct name *word;
        const struct member *member;
        struct directive_call *call;
        const inf_type *type;
    };
};

struct format {
    uint32_t count;
    const struct step *steps;
    uint64_t bound;      /* the attributes that have a place of their own, by position */
    uint64_t elided;     /* those that `attr-dict` leaves out */
    uint64_t omitted;    /* the results whose types only the rule can tell, by position */
    bool is_conditional; /* whether it fits an op depends on more than `omitted` */
    bool is_whole;       /* one directive is the op's whole syntax */
};

/* Whether an attribute or parameter needs to be written. */
static inline bool attribute_is_present(const struct member *member, const inf_attr *attr)
{
    return attr && attr != member->fallback;
}

/* Whether the members of a role have a property that tells their lengths. */
static inline bool role_has_segments(const struct definition *definition, enum role role)
{
    return (role == ROLE_OPERAND && definition->operand_segments) ||
           (role == ROLE_RESULT && definition->result_segments);
}

#endif
