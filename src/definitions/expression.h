/* expression.h - rules and constraints, as the definition parser leaves them.
 *
 * Names are resolved: a local is an index into its set of names, and local 0 of an op, type,
 * attribute, method or `where` is `self`. Everything lives as long as the context.
 */
#ifndef DEFINITIONS_EXPRESSION_H
#define DEFINITIONS_EXPRESSION_H

#include "types/attr.h"

#include <infimum/rule.h>

struct constraint;
struct definition;
struct builtin;

enum expression_kind {
    EXPRESSION_INTEGER, /* integer; `true` and `false` too */
    EXPRESSION_STRING,  /* name */
    EXPRESSION_TEXT,    /* operands: the parts of a string that has `{...}` in it */
    EXPRESSION_LITERAL, /* attr; a type is an ATTR_TYPE */
    EXPRESSION_NONE,
    EXPRESSION_LOCAL,    /* index */
    EXPRESSION_SIZE,     /* index of a local that a pattern names: a new size when first read */
    EXPRESSION_MEMBER,   /* index among the members of `self` */
    EXPRESSION_OPERANDS, /* of `self`, unless a member has the name */
    EXPRESSION_RESULTS,
    EXPRESSION_VERSION,
    EXPRESSION_TABLE,   /* operands: the rows; index: how many of the first locals are its keys */
    EXPRESSION_LIST,    /* operands */
    EXPRESSION_COLLECT, /* body: nested STATEMENT_FOR and STATEMENT_IF round a STATEMENT_COLLECT */
    EXPRESSION_CALL,    /* function; operands, with those of a `rest...` in one EXPRESSION_LIST */
    EXPRESSION_METHOD,  /* name; operands, the receiver first */
    EXPRESSION_FIELD,   /* name; one operand */
    EXPRESSION_BUILD,   /* definition of a type or attribute; an operand for each parameter */
    EXPRESSION_IS,      /* constraint; one operand */
    EXPRESSION_INDEX,
    EXPRESSION_SLICE,  /* three operands, of which the ends may be NULL */
    EXPRESSION_CHOICE, /* three operands */
    EXPRESSION_NOT,    /* `not in` is this round EXPRESSION_IN */
    EXPRESSION_AND,    /* a chain of comparisons is joined by this */
    EXPRESSION_OR,
    EXPRESSION_EQUAL,
    EXPRESSION_UNEQUAL,
    EXPRESSION_LESS,
    EXPRESSION_AT_MOST,
    EXPRESSION_GREATER,
    EXPRESSION_AT_LEAST,
    EXPRESSION_IN,
    EXPRESSION_ADD,
    EXPRESSION_SUBTRACT, /* `-x` is `0 - x` */
    EXPRESSION_MULTIPLY,
    EXPRESSION_CONCATENATE,
};

struct expression {
    enum expression_kind kind;
    uint32_t count;
    const struct expression *const *operands;
    struct span text; /* as written, for messages */
    union {
        int64_t integer;
        uint32_t index;
        const struct name *name;
        const inf_attr *attr;
        const struct statement *body;
        const struct rule_function *function;
        const struct definition *definition;
        const struct constraint *constraint;
    };
};

enum statement_kind {
    STATEMENT_LET,     /* locals, expression; several locals unpack a list */
    STATEMENT_VERIFY,  /* expression; message and place, each perhaps NULL */
    STATEMENT_REQUIRE, /* likewise */
    STATEMENT_ASSERT,  /* likewise */
    STATEMENT_FOR,     /* locals, expression, body */
    STATEMENT_IF,      /* expression, body, otherwise */
    STATEMENT_RUNTIME, /* body */
    STATEMENT_RETURN,  /* expression */
    STATEMENT_COLLECT, /* expression: the next item of a comprehension */
    STATEMENT_COMPUTE, /* place: the result; expression */
    STATEMENT_FOLD,    /* expression */
    STATEMENT_HOLD,    /* place: the result; expression */
    STATEMENT_WRITES,  /* expression */
    STATEMENT_COSTS,   /* expression: an EXPRESSION_LIST of factors */
    STATEMENT_RUNS,    /* likewise; place: the region */
    STATEMENT_VERSION, /* versions */
    STATEMENT_LIKE,    /* likeness */
    STATEMENT_STATIC,  /* form */
};

struct static_attribute {
    const struct name *name;
    const struct expression *value;
};

struct static_form {
    const struct name *op;
    const struct expression *operands; /* an EXPRESSION_LIST, flattened when it is run */
    uint32_t attribute_count;
    const struct static_attribute *attributes;
    const struct expression *body; /* a symbol, or NULL */
    const struct name *terminator;
};

/* The version of a module that names none. */
enum { LATEST_VERSION = INT32_MAX };

/* The versions that have an op, or one of its members. */
struct versions {
    int64_t since, until;
    const struct name *member; /* NULL for the op */
    bool is_required;          /* the member, in those versions */
};

/* Another op's rule, and what its members stand for. */
struct likeness {
    const struct definition *op;
    const struct expression *const *members; /* by index; NULL, or NULL for one, takes the usual */
    const struct name *prefix;               /* before the names of attributes, or NULL */
};

struct statement {
    enum statement_kind kind;
    bool is_bundled;
    uint32_t first_local, local_count;
    const struct expression *expression, *message, *place;
    const struct statement *body, *otherwise, *next;
    union {
        const struct static_form *form;
        const struct versions *versions;
        const struct likeness *likeness;
    };
    struct place source;
};

/* The parameters are its first locals. `def f() = x` has the body `return x`. */
struct rule_function {
    const struct name *name;
    uint32_t parameter_count, local_count;
    bool is_variadic;
    const struct statement *body;
    const struct builtin *builtin; /* of an `extern def` */
};

enum constraint_kind {
    CONSTRAINT_ANY,
    CONSTRAINT_NAMED, /* first; description or NULL */
    CONSTRAINT_NOT,   /* first */
    CONSTRAINT_AND,   /* first, second; `A where e` is `A and` a CONSTRAINT_CALL */
    CONSTRAINT_OR,    /* first, second */
    CONSTRAINT_CALL,  /* function; arguments: those that follow the subject */
    CONSTRAINT_INTERFACE,
    CONSTRAINT_EXACT,   /* attr; a type is an ATTR_TYPE */
    CONSTRAINT_DEFINED, /* definition; parameters: none, or one for each of its members */

    /* Only on types. */
    CONSTRAINT_OF,       /* first, second */
    CONSTRAINT_VARIABLE, /* local */
    CONSTRAINT_PATTERN,  /* container, definition for TYPE_DIALECT, rank; arguments: the sizes,
                          * NULL for `?`; first: the element */

    /* Only on attributes. */
    CONSTRAINT_NUMBER, /* type */
    CONSTRAINT_BOOL,
    CONSTRAINT_UNIT,
    CONSTRAINT_STRING,
    CONSTRAINT_SYMBOL_NAME,
    CONSTRAINT_SYMBOL,
    CONSTRAINT_SYMBOL_PATH,
    CONSTRAINT_TYPE,        /* first, on the type */
    CONSTRAINT_DENSE_ARRAY, /* type */
    CONSTRAINT_ARRAY,       /* first, on each item */
    CONSTRAINT_ELEMENTS,    /* first, on the shaped type */
    CONSTRAINT_DICTIONARY,
    CONSTRAINT_AFFINE_MAP,
    CONSTRAINT_INTEGER_SET,
    CONSTRAINT_SHAPE, /* an `array<i64>`, or a unit attribute for no rank */
    CONSTRAINT_ENUM,  /* enumeration */
};

/* Locals and arguments are those of the set of names that the constraint is written in; a named
 * constraint has none. */
struct constraint {
    enum constraint_kind kind;
    struct span text;
    const char *description;
    const struct constraint *first, *second;
    const struct rule_function *function;
    uint32_t count;  /* of arguments or parameters */
    bool uses_names; /* a call whose arguments mean nothing outside their set of names */
    const struct expression *const *arguments;
    const struct constraint *const *parameters;
    const struct interface *interface;
    const struct definition *definition;
    const struct enumeration *enumeration;
    const inf_attr *attr;
    const inf_type *type;
    enum type_kind container;
    int32_t rank;
    uint32_t batch; /* of a pattern: the argument that is a list of sizes, counting from 1 */
    uint32_t local;
};

/* The part of a constraint that decides how its attribute is stored and written: it looks through
 * names and to the left of `and`. */
const struct constraint *constraint_storage(const struct constraint *constraint);

/* The one dialect type that a constraint allows, or NULL. */
const struct definition *constraint_sole_type(const struct constraint *constraint);

#endif
