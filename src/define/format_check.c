/* format_check.c - checking that a format says everything, and supplying what it leaves out. */
#include "define/format_compiler.h"

static const char *const role_nouns[ROLE_COUNT] = {"operand", "result", "attribute", "region",
                                                   "successor"};

/* Calls */

static bool is_integer_array(const struct member *member)
{
    const struct constraint *storage = constraint_storage(member->constraint);
    return storage->kind == CONSTRAINT_DENSE_ARRAY && storage->type->interfaces & TYPE_INTEGER_LIKE;
}

/* Whether an argument is what a word of struct directive's `takes` asks for. */
static bool argument_is(const struct directive_call *call, struct call_argument argument,
                        struct span word)
{
    const struct member *member = argument.member;
    if (argument.kind == CALL_STRING)
        return span_is(word, "string");
    if (argument.kind == CALL_DICTIONARY)
        return span_is(word, "attr-dict");
    if (argument.kind == CALL_TYPES)
        return span_is(word, "types") || (span_is(word, "type") && member->arity == ARITY_ONE);
    if (call->definition->subject != SUBJECT_OP)
        return span_is(word, "parameter");
    if (member->role == ROLE_OPERAND)
        return span_is(word, "operands") ||
               (span_is(word, "operand") && member->arity == ARITY_ONE);
    return span_is(word, role_nouns[member->role]) ||
           (member->role == ROLE_ATTRIBUTE && span_is(word, "array") && is_integer_array(member));
}

static bool has_member(const struct directive_call *call, struct span kind, struct span name)
{
    const struct member *member = definition_member(call->definition, name);
    if (!member)
        return false;
    struct call_argument argument = {.kind = CALL_MEMBER, .member = member};
    return argument_is(call, argument, kind);
}

static bool remove_suffix(struct span *word, const char *suffix)
{
    size_t length = strlen(suffix);
    if (word->length < length || memcmp(word->start + word->length - length, suffix, length) != 0)
        return false;
    word->length -= length;
    return true;
}

/* Moves `next` past the arguments that a word stands for. */
static bool match_word(const struct directive_call *call, struct span word, uint32_t *next)
{
    const char *colon = memchr(word.start, ':', word.length);
    if (colon)
        return has_member(call, span_between(word.start, colon),
                          span_between(colon + 1, word.start + word.length));
    bool repeats = remove_suffix(&word, "..."), is_optional = remove_suffix(&word, "?");
    uint32_t first = *next;
    while (*next < call->count && (repeats || *next == first) &&
           argument_is(call, call->arguments[*next], word))
        ++*next;
    return repeats || is_optional || *next > first;
}

bool format_check_call(struct format_compiler *compiler, const struct directive_call *call,
                       struct span name)
{
    const char *takes = *(const char *const *)(const void *)call->directive;
    if (!takes)
        return true;
    uint32_t next = 0;
    bool matches = true;
    for (const char *at = takes; *at && matches; at += strspn(at, " ")) {
        struct span word = {at, strcspn(at, " ")};
        matches = match_word(call, word, &next);
        at += word.length;
    }
    if (matches && next == call->count)
        return true;
    return FORMAT_ERROR(compiler, name.start, "the directive '%.*s' takes (%s)",
                        SPAN_ARGUMENTS(name), takes);
}

/* Members */

static bool check_members_bound(struct format_compiler *compiler)
{
    const struct definition *definition = compiler->definition;
    bool is_op = definition->subject == SUBJECT_OP;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        enum binding binding = compiler->members[i].value;
        if (is_op && (member->role == ROLE_RESULT || member->role == ROLE_ATTRIBUTE))
            continue;
        const char *noun = is_op ? role_nouns[member->role] : "parameter";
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

/* A member whose one type is always written, or else -1. */
static int written_type(const struct format_compiler *compiler)
{
    for (uint32_t i = 0; i < compiler->definition->member_count; i++)
        if (compiler->members[i].types == BOUND &&
            compiler->definition->members[i].arity == ARITY_ONE)
            return (int)i;
    return -1;
}

/* Says where the parser finds what the text may not tell about a member. */
static bool complete_member(struct format_compiler *compiler, uint16_t index, int shared)
{
    const struct definition *definition = compiler->definition;
    const struct member *member = &definition->members[index];
    struct bindings bindings = compiler->members[index];
    bool is_result = member->role == ROLE_RESULT, is_single = member->arity == ARITY_ONE;
    struct step step = {.kind = STEP_SETTLE, .index = index, .member = member};
    if ((is_result && !is_single && bindings.types == BOUND_IN_GROUP) ||
        (member->lengths && bindings.value == BOUND_IN_GROUP))
        return format_add_step(compiler, step);
    if (bindings.types != UNBOUND || (!is_result && member->role != ROLE_OPERAND))
        return true;
    if (is_single && shared >= 0) {
        step.kind = STEP_SAME_TYPE;
        step.source = (uint16_t)shared;
        return format_add_step(compiler, step);
    }
    if (is_single && is_result && exact_type(member)) {
        step.kind = STEP_EXACT_TYPE;
        step.type = exact_type(member);
        return format_add_step(compiler, step);
    }
    bool follows_operand =
        definition->op.traits & OP_SAME_TYPES &&
        definition->role_counts[ROLE_OPERAND] > definition->variadic_counts[ROLE_OPERAND];
    if (is_result && !follows_operand)
        compiler->format.omitted |= UINT64_C(1) << member->position;
    return true;
}

static bool complete_op(struct format_compiler *compiler)
{
    const struct definition *definition = compiler->definition;
    if (!check_compatible_types(compiler))
        return false;
    int shared = definition->op.traits & OP_SAME_TYPES ? written_type(compiler) : -1;
    for (uint32_t i = 0; i < definition->member_count; i++)
        if (!complete_member(compiler, (uint16_t)i, shared))
            return false;
    compiler->format.elided = compiler->has_properties ? UINT64_MAX : compiler->format.bound;
    for (uint32_t i = 0; i < compiler->steps.count; i++)
        if (compiler->steps.items[i].kind == STEP_CUSTOM)
            compiler->steps.items[i].call->elided = compiler->format.elided;
    return true;
}

const struct format *format_finish(struct format_compiler *compiler)
{
    if (!compiler->is_whole &&
        !(check_members_bound(compiler) &&
          (compiler->definition->subject != SUBJECT_OP || complete_op(compiler))))
        return NULL;
    struct arena *arena = &compiler->parser.context->arena;
    struct format *format = &compiler->format;
    format->count = compiler->steps.count;
    format->steps = arena_copy(arena, compiler->steps.items, format->count, sizeof(struct step));
    return format->steps ? arena_copy(arena, format, 1, sizeof *format) : NULL;
}
