/* definition.c - questions about a finished definition. */
#include "definitions/definition.h"

const struct enum_case *enum_case_named(const struct enumeration *enumeration, struct span name)
{
    for (uint32_t i = 0; i < enumeration->count; i++)
        if (span_equals(name_span(enumeration->cases[i].name), name))
            return &enumeration->cases[i];
    return NULL;
}

const struct enum_case *enum_case_valued(const struct enumeration *enumeration, int64_t value)
{
    for (uint32_t i = 0; i < enumeration->count; i++)
        if (enumeration->cases[i].value == value)
            return &enumeration->cases[i];
    return NULL;
}

const struct constraint *constraint_storage(const struct constraint *constraint)
{
    while (constraint->kind == CONSTRAINT_NAMED || constraint->kind == CONSTRAINT_AND)
        constraint = constraint->first;
    return constraint;
}

const struct definition *constraint_sole_type(const struct constraint *constraint)
{
    constraint = constraint_storage(constraint);
    while (constraint->kind == CONSTRAINT_OF)
        constraint = constraint_storage(constraint->first);
    bool is_defined =
        constraint->kind == CONSTRAINT_DEFINED ||
        (constraint->kind == CONSTRAINT_PATTERN && constraint->container == TYPE_DIALECT);
    return is_defined ? constraint->definition : NULL;
}

const struct enumeration *definition_wrapped_enum(const struct definition *definition)
{
    if (definition->subject != SUBJECT_ATTRIBUTE || definition->member_count != 1)
        return NULL;
    const struct constraint *storage = constraint_storage(definition->members->constraint);
    return storage->kind == CONSTRAINT_ENUM ? storage->enumeration : NULL;
}

const char *role_noun(enum role role)
{
    static const char *const nouns[ROLE_COUNT] = {"operand", "result", "attribute", "region",
                                                  "successor"};
    return nouns[role];
}

struct span dialect_prefix(struct span name)
{
    const char *dot = name.length ? memchr(name.start, '.', name.length) : NULL;
    return dot ? span_between(name.start, dot) : name;
}

static uint32_t role_total(const inf_op *op, enum role role)
{
    switch (role) {
    case ROLE_OPERAND:
        return op->operand_count;
    case ROLE_RESULT:
        return op->result_count;
    case ROLE_REGION:
        return op->region_count;
    case ROLE_SUCCESSOR:
        return op->successor_count;
    default:
        return 0;
    }
}

static struct slice clamped(uint64_t first, uint64_t count, uint32_t total)
{
    if (first >= total)
        return (struct slice){total, 0};
    uint64_t room = total - first;
    return (struct slice){(uint32_t)first, (uint32_t)(count < room ? count : room)};
}

static uint64_t segment_length(const inf_attr *segments, uint32_t position)
{
    int64_t length = dense_array_at(segments, position);
    return length < 0 ? 0 : length > UINT32_MAX ? UINT32_MAX : (uint64_t)length;
}

static struct slice segment_slice(const inf_attr *segments, uint32_t position, uint32_t total)
{
    if (!segments || segments->kind != ATTR_DENSE_ARRAY || segments->integer <= position)
        return (struct slice){total, 0};
    uint64_t first = 0;
    for (uint32_t i = 0; i < position; i++)
        first += segment_length(segments, i);
    return clamped(first, segment_length(segments, position), total);
}

struct slice trailing_slice(const struct definition *definition, const struct member *member,
                            uint32_t total)
{
    uint32_t variadic = definition->variadic_counts[member->role];
    uint32_t fixed = definition->role_counts[member->role] - variadic;
    uint32_t spare = total > fixed ? total - fixed : 0, first = 0;
    for (const struct member *each = definition->members;; each++) {
        if (each->role != member->role)
            continue;
        uint32_t count = each->arity == ARITY_ONE        ? 1
                         : each->arity == ARITY_OPTIONAL ? spare > 0
                                                         : spare;
        if (each == member)
            return clamped(first, count, total);
        spare -= each->arity == ARITY_ONE ? 0 : count;
        first += count;
    }
}

bool trailing_count_fits(const struct definition *definition, enum role role, uint32_t total)
{
    uint32_t most = definition->role_counts[role];
    bool is_bounded = true;
    for (uint32_t i = 0; i < definition->member_count; i++)
        is_bounded &=
            definition->members[i].role != role || definition->members[i].arity < ARITY_VARIADIC;
    return total >= most - definition->variadic_counts[role] && (!is_bounded || total <= most);
}

struct slice op_member_slice(const inf_op *op, const struct member *member)
{
    const struct definition *definition = op_definition(op);
    uint32_t total = role_total(op, member->role);
    uint32_t variadic = definition->variadic_counts[member->role];
    if (!variadic)
        return clamped(member->position, 1, total);
    if (op_has(op, OP_TRAILING_OPTIONALS))
        return trailing_slice(definition, member, total);

    const struct member *segments = member->role == ROLE_OPERAND  ? definition->operand_segments
                                    : member->role == ROLE_RESULT ? definition->result_segments
                                                                  : NULL;
    if (segments)
        return segment_slice(op_property(op, segments), member->position, total);

    uint32_t fixed = definition->role_counts[member->role] - variadic;
    uint64_t each = total > fixed ? total - fixed : 0;
    if (variadic > 1)
        each /= variadic;
    return clamped(member->position - member->variadics_before + member->variadics_before * each,
                   member->arity == ARITY_ONE ? 1 : each, total);
}
