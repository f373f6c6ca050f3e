/* recorder.c - adding instructions to a recording. */
#include "interpreter/recorder.h"
#include "interpreter/primitives.h"

enum { INSTRUCTIONS_SEARCHED = 24 };

bool instructions_are_alike(const struct instruction *a, const struct instruction *b)
{
    return a->function == b->function && a->kind == b->kind &&
           memcmp(a->slots, b->slots, sizeof a->slots) == 0 &&
           memcmp(a->constants, b->constants, sizeof a->constants) == 0;
}

/* The position of one that has given the same since the solver last learned, or else the end. */
static uint32_t find_earlier(const struct recorder *recorder, const struct instruction *wanted)
{
    for (uint32_t i = recorder->count;
         i-- > recorder->last_statement && recorder->count - i <= INSTRUCTIONS_SEARCHED;)
        if (instructions_are_alike(&recorder->instructions[i], wanted))
            return i;
    return recorder->count;
}

uint32_t record_instruction(inf_rule *rule, enum instruction_kind kind, primitive *function,
                            const struct tracked *operands, inf_size result)
{
    struct recorder *recorder = rule->recorder;
    struct instruction instruction = {.function = function, .kind = (uint16_t)kind};
    bool may_differ = kind == INSTRUCTION_CREATE || size_is_symbolic(result), is_lost = false;
    for (uint32_t i = 0; i < PRIMITIVE_OPERANDS; i++) {
        bool is_size = kind != INSTRUCTION_STATE || i + 1 < PRIMITIVE_OPERANDS;
        instruction.slots[i] = (uint16_t)operands[i].slot;
        instruction.constants[i] = operands[i].slot ? 0 : operands[i].size;
        may_differ |= operands[i].slot != 0;
        is_lost |= is_size && size_is_symbolic(instruction.constants[i]);
    }
    if (is_lost || recorder->count == MOST_INSTRUCTIONS) {
        abandon_recording(rule);
        return 0;
    }
    if (!may_differ)
        return 0;
    recorder->size_uses++;
    instruction.observed = kind == INSTRUCTION_COMPUTE ? 0 : observable(result);
    uint32_t position =
        kind <= INSTRUCTION_OBSERVE ? find_earlier(recorder, &instruction) : recorder->count;
    if (position == recorder->count)
        recorder->instructions[recorder->count++] = instruction;
    if (kind == INSTRUCTION_STATE)
        recorder->last_statement = recorder->count;
    return kind == INSTRUCTION_COMPUTE || size_is_symbolic(result)
               ? recorder->input_count + position + 1
               : 0;
}

void pin_written_sizes(inf_rule *rule, const struct partial_type *partial)
{
    uint32_t first = rule->recorder ? partial->slots.written : 0;
    for (int32_t i = 0; first && i < partial->written->rank; i++)
        if (partial->written->sizes[i] != INF_DYNAMIC)
            rule_observe(rule, primitive_itself, {partial->written->sizes[i], first + (uint32_t)i});
}

static bool may_lead_to_sizes(const struct partial_type *partial)
{
    const inf_type *type = partial->base ? partial->base : partial->written;
    return !type || partial->members || partial->slots.written || partial->slots.fact ||
           (type_is_shaped(type) && (partial->is_open || partial->value));
}

void pin_term(inf_rule *rule, const inf_term *term)
{
    switch (rule->recorder && term ? term->kind : TERM_NONE) {
    case TERM_UNKNOWN:
    case TERM_NONE:
    case TERM_STRING:
    case TERM_ATTRIBUTE:
    case TERM_ELEMENT:
        break;
    case TERM_SIZE:
        if (size_is_symbolic(rule_observe(rule, primitive_itself, tracked(term)).size))
            abandon_recording(rule);
        break;
    case TERM_LIST:
        for (uint32_t i = 0; i < term->count; i++)
            pin_term(rule, term->items[i]);
        break;
    default:
        if (term->kind != TERM_TYPE || may_lead_to_sizes(term->partial))
            abandon_recording(rule);
    }
}
