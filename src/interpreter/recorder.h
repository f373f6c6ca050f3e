/* recorder.h - writing down what a run does with sizes, as straight-line code.
 *
 * Most of a run handles lists, types and attributes, and comes out the same for any op that differs
 * only in its sizes. What is left are calls of *primitives*. A recorded run lists those calls, and
 * caches/specialization.h makes them again for later ops, in place of the rule.
 *
 * This holds only if the interpreter keeps one discipline: outside primitives and messages, nothing
 * may depend on a size unless that has been *observed*. An observation is a guard, and a later op
 * for which it comes out otherwise does not use the recording.
 */
#ifndef INTERPRETER_RECORDER_H
#define INTERPRETER_RECORDER_H

#include "interpreter/run.h"

enum { PRIMITIVE_OPERANDS = 3, MOST_INPUTS = 512, MOST_INSTRUCTIONS = 1024 };

/* It may use the solver and the run's mode, but nothing that the run has done before. */
typedef inf_size primitive(inf_rule *rule, const inf_size *operands);

/* Those that are left out are zero. */
#define OPERANDS(...) ((const struct tracked[PRIMITIVE_OPERANDS]){__VA_ARGS__})

enum instruction_kind {
    INSTRUCTION_COMPUTE,
    INSTRUCTION_OBSERVE, /* this and the later kinds are guards */
    INSTRUCTION_CREATE,  /* makes a variable */
    INSTRUCTION_STATE,   /* may add a fact; the last operand is the fact's sources */
};

/* Slots number the op's own sizes from 1, and after those the results of the instructions. */
struct instruction {
    primitive *function;
    inf_size constants[PRIMITIVE_OPERANDS]; /* zero where there is a slot */
    uint16_t slots[PRIMITIVE_OPERANDS];
    uint16_t kind;
    inf_size observed;
    struct specialization *otherwise; /* is the same up to here, but observed something else */
};

struct recorder {
    const struct value_slots *slots; /* by the position of an operand or result */
    uint32_t input_count, count;
    uint32_t size_uses;      /* calls of primitives that may differ, repeated ones too */
    uint32_t last_statement; /* how many instructions there were just after it */
    struct instruction instructions[MOST_INSTRUCTIONS];
};

/* What a guard compares: a constant, INF_DYNAMIC, or the one value for all symbolic sizes. */
static inline inf_size observable(inf_size size)
{
    return size_is_symbolic(size) ? INF_DYNAMIC + 1 : size;
}

/* But for what they have observed. */
bool instructions_are_alike(const struct instruction *a, const struct instruction *b);

/* The slot of the result, or zero if it is the same for every op that passes the guards. */
uint32_t record_instruction(inf_rule *rule, enum instruction_kind kind, primitive *function,
                            const struct tracked *operands, inf_size result);

__attribute__((always_inline)) static inline struct tracked
rule_execute(inf_rule *rule, enum instruction_kind kind, primitive *function,
             const struct tracked *operands)
{
    inf_size sizes[PRIMITIVE_OPERANDS] = {operands[0].size, operands[1].size, operands[2].size};
    struct tracked result = {function(rule, sizes), 0};
    if (rule->recorder)
        result.slot = record_instruction(rule, kind, function, operands, result.size);
    return result;
}

/* The caller may pass the result on, and no more. */
#define rule_compute(rule, function, ...) \
    rule_execute(rule, INSTRUCTION_COMPUTE, function, OPERANDS(__VA_ARGS__))

/* The caller may also tell which constant it is, or that it is symbolic or INF_DYNAMIC. */
#define rule_observe(rule, function, ...) \
    rule_execute(rule, INSTRUCTION_OBSERVE, function, OPERANDS(__VA_ARGS__))

/* Likewise, for a primitive that may tell the solver something of two sizes. */
#define rule_state(rule, function, a, b, sources) \
    rule_execute(rule, INSTRUCTION_STATE, function, OPERANDS(a, b, fixed((inf_size)(sources))))

/* For a run that is about to do what no instruction can repeat. It goes on unrecorded. */
static inline void abandon_recording(inf_rule *rule)
{
    rule->recorder = NULL;
}

/* Observes the constant sizes of the type that it was written with. */
void pin_written_sizes(inf_rule *rule, const struct partial_type *partial);

/* For code that looks at sizes without observing them. Afterwards the term has none that can
 * differ, or else the recording has been abandoned. */
void pin_term(inf_rule *rule, const inf_term *term);

#endif
