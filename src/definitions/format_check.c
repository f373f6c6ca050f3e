/* format_check.c - checking that a format says everything, and supplying what it leaves out. */
#include "definitions/format_compiler.h"

/* Members */

static bool check_members_bound(struct format_compiler *compiler)
{
    const struct definition *definition = compiler->definition;
    bool is_op = definition->subject == SUBJECT_OP;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        enum coverage binding = compiler->members[i].value;
        if (is_op && (member->role == ROLE_RESULT || member->role == ROLE_ATTRIBUTE))
            continue;
        const char *noun = is_op ? role_noun(member->role) : "parameter";
        if (binding == UNBOUND)
            return FORMAT_ERROR(compiler, compiler->start, "the format leaves out the %s '%s'",
                                noun, member->name->text);
        if (binding == BOUND_IN_GROUP && !member_is_optional(member))
            return FORMAT_ERROR(compiler, compiler->start,
                                "the %s '%s' is required, but the format makes it optional", noun,
                                member->name->text);
    }
    if (is_op && !compiler->has_dictionary)
        return FORMAT_ERROR(compiler, compiler->start,
                            "the format has no 'attr-dict', so it would lose attributes");
    return true;
}

/* Types */

static const inf_type *exact_type(const struct member *member)
{
    const struct constraint *storage = constraint_storage(member->constraint);
    return storage->kind == CONSTRAINT_EXACT && storage->attr->kind == ATTR_TYPE
               ? storage->attr->type
               : NULL;
}

/* Only identical types may share one that is written: compatible ones could differ from it. */
static bool check_compatible_types(struct format_compiler *compiler)
{
    const struct definition *definition = compiler->definition;
    if ((definition->op.traits & (OP_COMPATIBLE_TYPES | OP_SAME_TYPES)) != OP_COMPATIBLE_TYPES)
        return true;
    const struct member *written = NULL, *left_out = NULL;
    for (uint32_t i = definition->member_count; i--;) {
        const struct member *member = &definition->members[i];
        if (compiler->members[i].types != UNBOUND)
            written = member;
        else if (member->role == ROLE_OPERAND && !exact_type(member))
            left_out = member;
    }
    if (!written || !left_out)
        return true;
    return FORMAT_ERROR(compiler, compiler->start,
                        "the format writes the type of '%s' and not that of '%s', which need only "
                        "be compatible with it",
                        written->name->text, left_out->name->text);
}

/* Whether the parser is always given one type that all the op's values have. */
static bool has_common_type(const struct format_compiler *compiler)
{
    const struct definition *definition = compiler->definition;
    for (uint32_t i = 0; definition->op.traits & OP_SAME_TYPES && i < definition->member_count; i++)
        if (definition->members[i].arity == ARITY_ONE &&
            (compiler->members[i].types == BOUND || definition->members[i].role == ROLE_OPERAND))
            return true;
    return false;
}

/* Says where the parser finds what the text may not tell about a member. */
static bool complete_member(struct format_compiler *compiler, uint16_t index)
{
    const struct definition *definition = compiler->definition;
    const struct member *member = &definition->members[index];
    struct member_coverage bindings = compiler->members[index];
    bool is_result = member->role == ROLE_RESULT, is_single = member->arity == ARITY_ONE;
    struct step step = {.kind = STEP_SETTLE, .index = index, .member = member};
    if ((is_result && !is_single && bindings.types == BOUND_IN_GROUP) ||
        (member->lengths && bindings.value == BOUND_IN_GROUP))
        return format_add_step(compiler, step);
    if (!is_result || bindings.types != UNBOUND)
        return true;
    if (is_single && exact_type(member)) {
        step.kind = STEP_EXACT_TYPE;
        step.type = exact_type(member);
        compiler->format.is_conditional = true;
        return format_add_step(compiler, step);
    }
    if (!has_common_type(compiler))
        compiler->format.omitted |= UINT64_C(1) << member->position;
    return true;
}

static bool complete_op(struct format_compiler *compiler)
{
    const struct definition *definition = compiler->definition;
    if (!check_compatible_types(compiler))
        return false;
    for (uint32_t i = 0; i < definition->member_count; i++)
        if (!complete_member(compiler, (uint16_t)i))
            return false;
    compiler->format.elided = compiler->has_properties ? UINT64_MAX : compiler->format.bound;
    for (uint32_t i = 0; i < compiler->steps.count; i++)
        if (compiler->steps.items[i].kind == STEP_CUSTOM)
            compiler->steps.items[i].call->elided = compiler->format.elided;
    return true;
}

const struct format *format_finish(struct format_compiler *compiler)
{
    if (!compiler->format.is_whole &&
        !(check_members_bound(compiler) &&
          (compiler->definition->subject != SUBJECT_OP || complete_op(compiler))))
        return NULL;
    struct arena *arena = &compiler->parser.context->arena;
    struct format *format = &compiler->format;
    format->count = compiler->steps.count;
    format->steps = arena_copy(arena, compiler->steps.items, format->count, sizeof(struct step));
    return format->steps ? arena_copy(arena, format, 1, sizeof *format) : NULL;
}
