/* definition.h - ops, types, attributes, interfaces and targets, as their files declare them.
 *
 * docs/reference.md describes the language. A trait leaves no record of its own: its items are read
 * into each op that lists it, with each parameter standing for its argument's expression.
 */
#ifndef DEFINITIONS_DEFINITION_H
#define DEFINITIONS_DEFINITION_H

#include "definitions/expression.h"
#include "ir/ir.h"

struct enum_case {
    const struct name *name;
    int64_t value;
};

struct enumeration {
    const struct name *name;
    const inf_type *storage;
    bool is_flags;
    const char *separator;
    uint32_t count;
    const struct enum_case *cases;
};

/* NULL if there is none. */
const struct enum_case *enum_case_named(const struct enumeration *enumeration, struct span name);
const struct enum_case *enum_case_valued(const struct enumeration *enumeration, int64_t value);

enum role { ROLE_OPERAND, ROLE_RESULT, ROLE_ATTRIBUTE, ROLE_REGION, ROLE_SUCCESSOR, ROLE_COUNT };

/* "operand", "result" and so on. */
const char *role_noun(enum role role);

enum arity { ARITY_ONE, ARITY_OPTIONAL, ARITY_VARIADIC, ARITY_NESTED };

/* Of each role. The attributes that hold segment sizes count too. */
enum { MOST_MEMBERS = 64 };

/* A named part of an op. A parameter of a type or attribute has ROLE_ATTRIBUTE. */
struct member {
    const struct name *name;
    enum role role;
    enum arity arity;
    uint32_t position; /* among the members of its role; for an attribute, among the properties */
    uint32_t variadics_before; /* members of its role that come first and are not ARITY_ONE */
    const struct constraint *constraint; /* NULL for a region or successor */
    const inf_attr *fallback;     /* an attribute's default; stored unless the arity is optional */
    const struct member *lengths; /* the attribute of an ARITY_NESTED operand */
    bool is_constant;             /* listed under `constants` */
    bool is_changed;              /* listed under `changes` */
    bool is_held;                 /* an operand whose name stands for what it holds */
};

/* A method's first parameter is `self`, and `parameter_count` includes it. */
struct interface {
    const struct name *name;
    uint32_t method_count;
    const struct rule_function *const *methods; /* a NULL body where there is no default */
    bool is_extern; /* the library reads it from the definition of a type or attribute */
};

struct implementation {
    const struct interface *interface;
    const struct constraint *subject;           /* of an `implement ... for`; otherwise NULL */
    const struct rule_function *const *methods; /* in the interface's order, defaults filled in */
    const struct implementation *next;
};

struct name_list {
    const struct name *const *items;
    uint32_t count;
};

struct dialect {
    const struct name *name;
    struct name_list constant_ops, cast_ops;
    struct name_list version_attributes;
    const struct name *size_attribute; /* names the size that an argument holds; or NULL */
    const struct rule_function *annotation_check; /* or NULL */
    bool is_open;                                 /* may have ops that it does not declare */
    bool has_opaque_types;                        /* likewise types and attributes */
    bool is_partial; /* its ops may have spellings that their formats lack */
    bool is_bundled;

    /* Bundled, but unknown to the tools of MLIR and StableHLO. A user's dialect may replace it. */
    bool is_downstream;
};

/* What stands before the first dot of a name; all of it if there is none. */
struct span dialect_prefix(struct span name);

/* `where $T: C`. */
struct type_variable {
    uint32_t local;
    const struct name *name;
    const struct constraint *constraint;
    const struct type_variable *next;
};

/* The locals that an edge's expressions see beside `self`. */
enum { LOCAL_SELF, LOCAL_YIELDED, LOCAL_POSITION, FIRST_OP_LOCAL };

struct edge {
    const struct member *from;          /* a region, or NULL for `entry` */
    const struct member *to;            /* a region or successor, or NULL for `exit` */
    const struct expression *values;    /* NULL for `yielded`, which is empty at `entry` */
    const struct expression *condition; /* may be NULL */
    const struct edge *next;
};

struct region_rule {
    const struct member *region;
    const struct statement *body;
    const struct region_rule *next;
};

enum subject { SUBJECT_OP, SUBJECT_TYPE, SUBJECT_ATTRIBUTE };

struct definition {
    /* An op's `kind` points at the first, a type's or attribute's `definition` at the second. */
    union {
        struct op_kind op;
        struct type_definition kind;
    };
    enum subject subject;
    const struct dialect *dialect;
    struct place source;
    bool is_complete; /* until it is, other definitions may point at it but nothing can run it */

    /* In the order of declaration. OP_OPERAND_SEGMENTS and OP_RESULT_SEGMENTS each add their
     * `array<i32>` attribute; an op with several variadic operands or results and without
     * OP_EQUAL_SEGMENTS gets that trait by itself. */
    uint32_t member_count;
    const struct member *members;
    uint32_t role_counts[ROLE_COUNT];
    uint8_t variadic_counts[ROLE_COUNT]; /* of the members that are not ARITY_ONE */
    const struct member *operand_segments, *result_segments;

    const struct statement *rule;
    uint32_t local_count;        /* for the rule, the constraints and every control-flow item */
    const struct format *format; /* may be NULL */

    /* Of a type or attribute. */
    const struct implementation *implementations;

    /* Of an op. */
    const struct type_variable *type_variables;
    const struct edge *edges;
    bool compatible_edges;
    bool overwritten_edges; /* values keep their types along an edge, but not their elements */
    const struct region_rule *region_rules;
    const struct member *callee; /* a symbol attribute that is always stored */
    const struct expression *call_arguments;
    const struct member *variant_key;
    const struct name *variant_prefix; /* of attributes, where a key may name another op; or NULL */
    const struct name *terminator, *default_dialect;
    bool implicit_terminator;
    bool is_wildcard; /* only its dialect's `op NAME.*` defines it */
    uint32_t parent_count;
    const struct name *const *parents;
};

/* The op is OP_REGISTERED. */
static inline const struct definition *op_definition(const inf_op *op)
{
    return (const struct definition *)(const void *)op->kind;
}

static inline const struct definition *op_kind_definition(const struct op_kind *kind)
{
    return (const struct definition *)(const void *)kind;
}

static inline const struct definition *full_definition(const struct type_definition *kind)
{
    return (const struct definition *)(const void *)kind;
}

/* NULL if there is none. Inline, so that a literal name is compared without a call. */
static inline const struct member *definition_member(const struct definition *definition,
                                                     struct span name)
{
    for (uint32_t i = 0; i < definition->member_count; i++)
        if (span_equals(name, name_span(definition->members[i].name)))
            return &definition->members[i];
    return NULL;
}

/* The enum that is the one parameter of a dialect's attribute, or NULL. */
const struct enumeration *definition_wrapped_enum(const struct definition *definition);

/* The stored value of an attribute member, or NULL. */
static inline const inf_attr *op_property(const inf_op *op, const struct member *member)
{
    return op->properties ? op->properties->items[member->position] : NULL;
}

/* What is stored for an attribute member that is not given; may be NULL. */
static inline const inf_attr *member_stored_default(const struct member *member)
{
    return member->arity == ARITY_OPTIONAL ? NULL : member->fallback;
}

struct slice {
    uint32_t first, count;
};

/* Which of the op's operands, results, regions or successors a member stands for. Always within
 * the op, even if its counts are wrong. */
struct slice op_member_slice(const inf_op *op, const struct member *member);

/* The same for a role whose optional members are filled in order, from `total` values. A variadic
 * member takes all that the others leave. */
struct slice trailing_slice(const struct definition *definition, const struct member *member,
                            uint32_t total);

/* Whether trailing_slice shares out exactly so many values. */
bool trailing_count_fits(const struct definition *definition, enum role role, uint32_t total);

struct target {
    const struct name *name;
    uint32_t include_count;
    const struct target *const *includes;
    const struct constraint *values; /* may be NULL */
    bool is_bundled;
};

#endif
