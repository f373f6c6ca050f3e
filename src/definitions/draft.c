/* draft.c - what ops, types and attributes have in common: members, a rule and a format. */
#include "definitions/draft.h"

#include "definitions/steps.h"

_Static_assert((int)MOST_MEMBERS <= (int)FORMAT_SET_SIZE,
               "a format has a bit for each member of a role");

static bool draft_open(struct definition_draft *draft, struct definition_reader *reader, bool is_op)
{
    *draft = (struct definition_draft){.record = READER_NEW(reader, struct record)};
    if (!draft->record)
        return false;
    draft->definition = &draft->record->definition;
    draft->rule_tail = &draft->definition->rule;
    draft->names = (struct name_scope){.definition = draft->definition,
                                       .local_count = is_op ? FIRST_OP_LOCAL : 1,
                                       .has_self = true,
                                       .is_op = is_op};
    reader->names = &draft->names;
    return true;
}

bool draft_start(struct definition_draft *draft, struct definition_reader *reader,
                 enum subject subject, const struct declaration *declaration)
{
    if (!draft_open(draft, reader, subject == SUBJECT_OP))
        return false;
    draft->members = heap_resize(&reader->context->heap, NULL, (size_t)ROLE_COUNT * MOST_MEMBERS,
                                 sizeof *draft->members);
    *draft->definition = (struct definition){.subject = subject,
                                             .dialect = &declaration->scope->dialect,
                                             .source = declaration_place(declaration),
                                             .members = draft->members};
    return draft->members;
}

bool draft_extend(struct definition_draft *draft, struct definition_reader *reader,
                  const struct definition *op)
{
    if (!draft_open(draft, reader, true))
        return false;
    *draft->record = *record_of(op);
    draft->definition->rule = NULL;
    draft->names.patterns = draft->record->patterns;
    draft->names.local_count = op->local_count;
    return true;
}

void draft_release(struct definition_draft *draft, inf_context *ctx)
{
    /* What was read meanwhile may point at a definition that failed. */
    if (draft->record && !draft->record->has_members) {
        draft->definition->members = NULL;
        draft->definition->member_count = 0;
    }
    heap_free(&ctx->heap, draft->members);
    heap_free(&ctx->heap, draft->length_names);
}

struct member *draft_add_member(struct definition_draft *draft, struct definition_reader *reader,
                                enum role role, struct span name, const char *at)
{
    struct definition *definition = draft->definition;
    if (definition_member(definition, name) || binding_find(draft->names.patterns, name))
        return fault(reader, at, "the name '%.*s' is already taken", SPAN_ARGUMENTS(name));
    if (definition->role_counts[role] >= MOST_MEMBERS)
        return fault(reader, at, "a definition names at most %d %ss", MOST_MEMBERS,
                     role_noun(role));
    const struct name *interned = name_get(reader->context, name);
    if (!interned)
        return NULL;
    struct member *member = &draft->members[definition->member_count++];
    *member = (struct member){.name = interned,
                              .role = role,
                              .position = definition->role_counts[role]++,
                              .variadics_before = definition->variadic_counts[role]};
    return member;
}

/* attribute ::= path `:` constraint `?`? (`=` default)? */
static bool read_attribute(struct definition_reader *reader, struct member *member)
{
    const char *start = cursor(reader);
    if (!need_token(reader, ":") || !(member->constraint = read_constraint(reader, ON_ATTRIBUTE)))
        return false;
    /* A unit attribute says something only by being absent at times. */
    if (take_token(reader, "?") || constraint_storage(member->constraint)->kind == CONSTRAINT_UNIT)
        member->arity = ARITY_OPTIONAL;
    if (constraint_storage(member->constraint)->kind == CONSTRAINT_SHAPE &&
        (reader->names->is_op || member->arity == ARITY_OPTIONAL))
        return fault(reader, start, "a 'shape' is a required parameter of a type or attribute");
    return !take_token(reader, "=") ||
           (member->fallback = read_default(reader, member->constraint));
}

/* A file may have a constraint of its own that is called `held`. */
static bool take_held(struct definition_reader *reader)
{
    if (!at_token(reader, "held"))
        return false;
    const struct declaration *own =
        scope_resolve(reader->context, reader->scope, DECLARATION_CONSTRAINT, span_of("held"));
    return (!own || own->scope->bundled) && take_token(reader, "held");
}

/* value ::= word `:` `held`? constraint (`?` | `...` (`by` path)?)? */
static bool read_value(struct definition_draft *draft, struct definition_reader *reader,
                       struct member *member)
{
    if (!need_token(reader, ":"))
        return false;
    member->is_held = member->role == ROLE_OPERAND && take_held(reader);
    if (!(member->constraint = read_constraint(reader, ON_TYPE)))
        return false;
    member->arity = take_token(reader, "?")     ? ARITY_OPTIONAL
                    : take_token(reader, "...") ? ARITY_VARIADIC
                                                : ARITY_ONE;
    if (member->arity != ARITY_VARIADIC || member->role != ROLE_OPERAND ||
        !take_token(reader, "by"))
        return true;
    member->arity = ARITY_NESTED;
    if (!draft->length_names)
        draft->length_names =
            heap_zeroed(&reader->context->heap, MOST_MEMBERS, sizeof *draft->length_names);
    return draft->length_names &&
           need_path(reader, "the name of an attribute", &draft->length_names[member->position]);
}

/* A member that only some versions have is optional, and a statement says when it may be there. */
static bool read_member_versions(struct definition_draft *draft, struct definition_reader *reader,
                                 struct member *member)
{
    if (!(at_token(reader, "since") || at_token(reader, "until")) || !on_same_line(reader))
        return true;
    struct statement *statement = read_versions(reader, member);
    if (!statement)
        return false;
    member->arity = member->arity == ARITY_ONE ? ARITY_OPTIONAL : member->arity;
    *draft->rule_tail = statement;
    draft->rule_tail = &statement->next;
    return true;
}

/* Reads the second declaration of a member, which an amendment has made one of the two. */
static bool read_member_again(struct definition_draft *draft, struct definition_reader *reader,
                              struct member *member)
{
    struct member again = {.role = member->role, .position = member->position};
    if (member->role == ROLE_ATTRIBUTE)
        return read_attribute(reader, &again);
    if (!read_value(draft, reader, &again))
        return false;
    member->constraint = again.constraint;
    return again.arity == member->arity ||
           fault(reader, cursor(reader), "'%s' must stay as variadic as it is", member->name->text);
}

bool read_member(struct definition_draft *draft, struct definition_reader *reader, enum role role)
{
    struct span name;
    if (!(role == ROLE_ATTRIBUTE ? need_path : need_word)(reader, "a name", &name))
        return false;
    bool may_repeat =
        role == ROLE_ATTRIBUTE ? draft->is_amended : role < ROLE_ATTRIBUTE && draft->is_amending;
    const struct member *known = may_repeat ? definition_member(draft->definition, name) : NULL;
    if (known && known->role == role)
        return read_member_again(draft, reader, &draft->members[known - draft->members]);
    struct member *member = draft_add_member(draft, reader, role, name, name.start);
    if (!member)
        return false;
    if (role == ROLE_ATTRIBUTE) {
        if (!read_attribute(reader, member))
            return false;
    } else if (role == ROLE_OPERAND || role == ROLE_RESULT) {
        if (!read_value(draft, reader, member))
            return false;
    } else if (take_token(reader, "...")) {
        if (member->variadics_before)
            return fault(reader, name.start, "only one of an op's %ss can be variadic",
                         role_noun(role));
        member->arity = ARITY_VARIADIC;
    }
    if (role <= ROLE_ATTRIBUTE && !read_member_versions(draft, reader, member))
        return false;
    if (member->arity != ARITY_ONE)
        draft->definition->variadic_counts[role]++;
    return true;
}

bool read_members(struct definition_draft *draft, struct definition_reader *reader, enum role role)
{
    if (!need_token(reader, "("))
        return false;
    while (!take_token(reader, ")"))
        if (!read_member(draft, reader, role) || !need_separator(reader, ")"))
            return false;
    return true;
}

/* The attribute is declared after the operand that names it. */
static bool resolve_lengths(struct definition_draft *draft, struct definition_reader *reader,
                            struct member *member)
{
    struct span name = draft->length_names[member->position];
    reader_seek(reader, name.start);
    if (!(member->lengths = read_member_name(reader, KINDS(ROLE_ATTRIBUTE), "attribute")))
        return false;
    const struct constraint *storage = constraint_storage(member->lengths->constraint);
    return (storage->kind == CONSTRAINT_DENSE_ARRAY && storage->type->kind == TYPE_INTEGER &&
            storage->type->width == 32) ||
           fault(reader, name.start, "'%.*s' holds lengths, so it must be an 'array<i32>'",
                 SPAN_ARGUMENTS(name));
}

bool draft_settle_members(struct definition_draft *draft, struct definition_reader *reader)
{
    struct definition *definition = draft->definition;
    struct member *members = arena_copy(&reader->context->arena, draft->members,
                                        definition->member_count, sizeof *members);
    if (!members)
        return false;
    definition->members = members;
    draft->record->has_members = true;
    for (uint32_t i = 0; i < definition->member_count; i++)
        if (members[i].arity == ARITY_NESTED && !resolve_lengths(draft, reader, &members[i]))
            return false;
    return true;
}

const struct member *draft_settled(const struct definition_draft *draft,
                                   const struct member *member)
{
    return member ? draft->definition->members + (member - draft->members) : NULL;
}

/* The strings that the trait being read was given, by its parameters; NULL if there are none. */
static bool gather_strings(struct definition_reader *reader, const inf_attr **strings)
{
    inf_context *ctx = reader->context;
    *strings = NULL;
    for (const struct local_name *binding = reader->arguments; binding; binding = binding->next) {
        if (!binding->argument || binding->argument->kind != EXPRESSION_STRING)
            continue;
        const struct name *name = name_get(ctx, binding->name);
        const inf_attr *string = attr_string(ctx, name_span(binding->argument->name));
        if (!name || !string || !(*strings = dictionary_with(ctx, *strings, name, string)))
            return false;
    }
    return true;
}

bool read_syntax(struct definition_draft *draft, struct definition_reader *reader, bool is_own)
{
    const char *start = cursor(reader);
    struct span text;
    if (draft->is_amending && take_token(reader, "generic"))
        return draft->has_own_syntax = true;
    if (!read_raw_string(reader, &text))
        return false;
    if (draft->has_own_syntax)
        return !is_own || draft->is_amended || fault(reader, start, "there is already a 'syntax'");
    draft->syntax_source = reader->parser.source;
    draft->syntax = text;
    draft->has_own_syntax = is_own;
    return gather_strings(reader, &draft->syntax_strings);
}

bool read_rule_statement(struct definition_draft *draft, struct definition_reader *reader,
                         const char *const *items)
{
    struct statement *statement = read_statement(reader, items);
    if (!statement)
        return false;
    *draft->rule_tail = statement;
    draft->rule_tail = &statement->next;
    return true;
}

struct definition *draft_finish(struct definition_draft *draft, inf_context *ctx)
{
    struct definition *definition = draft->definition;
    definition->local_count = draft->names.local_count;
    if (definition->subject == SUBJECT_OP)
        definition->op.traits |= draft->names.traits;
    draft->record->patterns = draft->names.patterns;
    bool has_format =
        draft->syntax_source || (definition->subject != SUBJECT_OP && definition->member_count);
    if (draft->syntax_source)
        definition->format = format_compile(ctx, definition, draft->syntax_source, draft->syntax,
                                            draft->syntax_strings);
    else if (has_format)
        definition->format = format_default(ctx, definition);
    definition->is_complete = !has_format || definition->format;
    return definition->is_complete ? definition : NULL;
}
