/* primitives.h - the operations on sizes that most rules come down to. See recorder.h. */
#ifndef INTERPRETER_PRIMITIVES_H
#define INTERPRETER_PRIMITIVES_H

#include "interpreter/recorder.h"

static inline inf_size resolved(const inf_rule *rule, inf_size size)
{
    return size_is_symbolic(size) ? solver_resolve(rule->solver, size) : size;
}

/* Of one size. The last gives an enum size_kind, of the size as it stands. */
primitive primitive_itself, primitive_resolve, primitive_kind;

enum size_kind { SIZE_CONSTANT, SIZE_SYMBOLIC, SIZE_DYNAMIC };

/* Whether two sizes are one expression as they stand. */
primitive primitive_same;

/* Conditions. The first three resolve theirs: `decide` as solver_decide does, and `settle` makes an
 * open one INF_DYNAMIC unless the run solves. */
primitive primitive_truth, primitive_decide, primitive_settle, primitive_not, primitive_and,
    primitive_or;

/* Two sizes, and the kind of a comparison's expression. The result is settled. */
primitive primitive_compare;

/* Two sizes and an enum arithmetic. */
primitive primitive_arithmetic;

enum arithmetic {
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_FLOORDIV,
    ARITHMETIC_CEILDIV,
    ARITHMETIC_MOD,
    ARITHMETIC_QUOTIENT,
    ARITHMETIC_REMAINDER,
    ARITHMETIC_MIN,
    ARITHMETIC_MAX,
    ARITHMETIC_POWER,
    ARITHMETIC_AND,
    ARITHMETIC_OR,
    ARITHMETIC_XOR,
};

/* The ends of a range, where INF_DYNAMIC is no lower bound. */
primitive primitive_variable;

static inline struct tracked rule_variable(inf_rule *rule, struct range range)
{
    return rule_execute(rule, INSTRUCTION_CREATE, primitive_variable,
                        OPERANDS(fixed(size_of_integer(range.low)), fixed(range.high)));
}

/* The size of a term, resolved and observed. */
static inline inf_size rule_read_size(inf_rule *rule, const inf_term *term)
{
    return term->slot ? rule_observe(rule, primitive_resolve, tracked(term)).size
                      : resolved(rule, term->size);
}

/* These observe less, so that a recording serves more ops. */
static inline enum size_kind rule_kind_of(inf_rule *rule, struct tracked size)
{
    return (enum size_kind)rule_observe(rule, primitive_kind, size).size;
}

static inline bool rule_sees(inf_rule *rule, struct tracked size, inf_size value)
{
    return size.slot ? rule_observe(rule, primitive_same, size, fixed(value)).size
                     : size.size == value;
}

#endif
