/* names.c - what a name means inside a declaration. */
#include "definitions/reader.h"

const struct local_name *binding_find(const struct local_name *bindings, struct span name)
{
    while (bindings && !span_equals(bindings->name, name))
        bindings = bindings->next;
    return bindings;
}

struct local_name *binding_add(struct definition_reader *reader, const struct local_name **bindings,
                               struct span name)
{
    struct local_name *binding = READER_NEW(reader, struct local_name);
    if (!binding)
        return NULL;
    *binding = (struct local_name){.name = name, .next = *bindings};
    *bindings = binding;
    return binding;
}

struct local_name *declare_local(struct definition_reader *reader,
                                 const struct local_name **bindings, struct span name)
{
    struct name_scope *names = reader->names;
    if (names->is_closed)
        return fault(reader, name.start,
                     "'%.*s' would be a new name, which only an op, a type or a function can have",
                     SPAN_ARGUMENTS(name));
    if (names->local_count >= MOST_NAMES)
        return fault(reader, name.start, "a rule has at most %d names", MOST_NAMES);
    names->name_uses++;
    struct local_name *binding = binding_add(reader, bindings, name);
    if (binding)
        binding->local = names->local_count++;
    return binding;
}

static const struct expression *indexed(struct definition_reader *reader, enum expression_kind kind,
                                        struct span name, uint32_t index)
{
    struct expression *expression = expression_create(reader, kind, name.start);
    if (expression)
        expression->index = index;
    return expression;
}

static const struct expression *bound(struct definition_reader *reader,
                                      const struct local_name *binding, struct span name)
{
    if (binding->argument)
        return binding->argument;
    return indexed(reader, binding->is_size ? EXPRESSION_SIZE : EXPRESSION_LOCAL, name,
                   binding->local);
}

static void suggest_members(const struct definition *definition, uint32_t roles,
                            struct suggestion *suggestion)
{
    for (uint32_t i = 0; definition && i < definition->member_count; i++)
        if (roles & KINDS(definition->members[i].role))
            suggestion_consider(suggestion, name_span(definition->members[i].name));
}

static void *unknown_name(struct definition_reader *reader, struct span name)
{
    const struct declaration *function =
        scope_resolve(reader->context, reader->scope, DECLARATION_FUNCTION, name);
    if (function && function->kind == DECLARATION_FUNCTION)
        return fault(reader, name.start, "'%.*s' is a function, so a '(' must follow it",
                     SPAN_ARGUMENTS(name));

    struct suggestion suggestion = {.word = name};
    const struct local_name *lists[] = {reader->locals, reader->arguments, reader->names->patterns};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const struct local_name *binding = lists[i]; binding; binding = binding->next)
            suggestion_consider(&suggestion, binding->name);
    suggest_members(reader->names->definition, UINT32_MAX, &suggestion);
    if (reader->names->is_op) {
        suggestion_consider(&suggestion, span_of("operands"));
        suggestion_consider(&suggestion, span_of("results"));
    }
    return unknown(reader, "visible name", &suggestion, 0);
}

/* A name that nothing in the declaration has claimed. */
static const struct expression *resolve_builtin(struct definition_reader *reader, struct span name)
{
    struct name_scope *names = reader->names;
    if (names->has_self && span_is(name, "self"))
        return indexed(reader, EXPRESSION_LOCAL, name, LOCAL_SELF);
    if (names->is_op && span_is(name, "operands"))
        return expression_create(reader, EXPRESSION_OPERANDS, name.start);
    if (names->is_op && span_is(name, "results"))
        return expression_create(reader, EXPRESSION_RESULTS, name.start);

    if (names->is_op && !reader->declares_sizes && span_is(name, "version")) {
        names->traits |= OP_VERSIONED;
        return expression_create(reader, EXPRESSION_VERSION, name.start);
    }
    const inf_type *type = scalar_type(reader->context, name);
    if (type) {
        struct expression *literal = expression_create(reader, EXPRESSION_LITERAL, name.start);
        return literal && (literal->attr = attr_type(reader->context, type)) ? literal : NULL;
    }
    if (names->is_trial)
        return expression_create(reader, EXPRESSION_NONE, name.start);
    if (!reader->declares_sizes || *name.start == '$')
        return unknown_name(reader, name);
    struct local_name *size = declare_local(reader, &names->patterns, name);
    if (!size)
        return NULL;
    size->is_size = true;
    return bound(reader, size, name);
}

static const struct expression *find_name(struct definition_reader *reader, struct span name)
{
    const struct local_name *binding;
    if ((binding = binding_find(reader->locals, name)) ||
        (binding = binding_find(reader->arguments, name)) ||
        (binding = binding_find(reader->names->patterns, name)))
        return bound(reader, binding, name);
    const struct definition *definition = reader->names->definition;
    const struct member *member = definition ? definition_member(definition, name) : NULL;
    if (member)
        return indexed(reader, EXPRESSION_MEMBER, name, (uint32_t)(member - definition->members));
    return resolve_builtin(reader, name);
}

const struct expression *resolve_name(struct definition_reader *reader, struct span name)
{
    const struct expression *meaning = find_name(reader, name);
    reader->names->name_uses += meaning && meaning->kind != EXPRESSION_INTEGER &&
                                meaning->kind != EXPRESSION_STRING &&
                                meaning->kind != EXPRESSION_LITERAL;
    return meaning;
}

const struct member *read_member_name(struct definition_reader *reader, uint32_t roles,
                                      const char *what)
{
    static const struct member any_member;
    struct span name;
    if (!need_path(reader, "a name", &name))
        return NULL;
    if (reader->names->is_trial)
        return &any_member;

    const struct definition *definition = reader->names->definition;
    const struct local_name *parameter = binding_find(reader->arguments, name);
    const struct member *member = NULL;
    if (!parameter)
        member = definition_member(definition, name);
    else if (parameter->argument->kind == EXPRESSION_MEMBER)
        member = &definition->members[parameter->argument->index];
    if (member && roles & KINDS(member->role))
        return member;
    struct suggestion suggestion = {.word = name};
    suggest_members(definition, roles, &suggestion);
    return unknown(reader, what, &suggestion, 0);
}
