/* type_reader.c - types and attributes, interfaces, and what implements them. */
#include "definitions/draft.h"

/* An interface's methods are known before any default is read, so that a default may mention a
 * type that implements the interface. */
struct method {
    struct rule_function function;
    const struct local_name *parameters;
    const char *fallback; /* where the default starts, or NULL */
};

static const struct method *method_of(const struct rule_function *function)
{
    return (const struct method *)(const void *)function;
}

/* method-header ::= `def` word parameters */
static struct method *read_method_header(struct definition_reader *reader, struct span *name)
{
    struct method *method = READER_NEW(reader, struct method);
    if (!method || !need_token(reader, "def") || !need_word(reader, "the name of a method", name))
        return NULL;
    struct rule_function *function = &method->function;
    function->parameter_count = 1;
    if (!(function->name = name_get(reader->context, *name)) ||
        !read_parameters(reader, function, &method->parameters))
        return NULL;
    return function->is_variadic ? fault(reader, name->start, "a method cannot be variadic")
                                 : method;
}

static bool read_defaults(struct definition_reader *reader, struct method *const *methods,
                          uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!methods[i]->fallback)
            continue;
        reader_seek(reader, methods[i]->fallback);
        if (!read_body(reader, &methods[i]->function, methods[i]->parameters, true, NULL) ||
            (!at_token(reader, "def") && !need_end(reader)))
            return false;
    }
    return true;
}

/* interface ::= `extern`? `interface` word (method-header body?)* */
void *read_interface(struct definition_reader *reader, struct declaration *declaration)
{
    VECTOR(struct method *) methods = {0};
    while (!at_end(&reader->parser)) {
        struct span name;
        struct method *method = read_method_header(reader, &name);
        if (!method)
            return NULL;
        for (uint32_t i = 0; i < methods.count; i++)
            if (methods.items[i]->function.name == method->function.name)
                return fault(reader, name.start, "there is already a method '%.*s'",
                             SPAN_ARGUMENTS(name));
        if (methods.count >= MOST_NAMES)
            return fault(reader, name.start, "an interface has at most %d methods", MOST_NAMES);
        if (at_token(reader, "=") || at_token(reader, "{")) {
            method->fallback = cursor(reader);
            reader_seek(reader, scan_for(reader, "def", ""));
        }
        if (!SCRATCH_PUSH(&reader->parser, &methods, method))
            return NULL;
    }

    struct interface *interface = READER_NEW(reader, struct interface);
    const struct rule_function **functions =
        ARENA_ARRAY(&reader->context->arena, const struct rule_function *, methods.count);
    if (!interface || !functions)
        return NULL;
    for (uint32_t i = 0; i < methods.count; i++)
        functions[i] = &methods.items[i]->function;
    *interface = (struct interface){name_get(reader->context, declaration->name), methods.count,
                                    functions, declaration->is_extern};
    declaration->result = interface;
    bool is_read = interface->name && read_defaults(reader, methods.items, methods.count);
    return is_read ? interface : NULL;
}

static const struct interface *interface_named(struct definition_reader *reader, struct span name)
{
    struct declaration *declaration =
        scope_resolve(reader->context, reader->scope, DECLARATION_INTERFACE, name);
    if (!declaration || declaration->kind != DECLARATION_INTERFACE)
        return unknown(reader, "interface", &(struct suggestion){.word = name},
                       KINDS(DECLARATION_INTERFACE));
    return declaration_refer(reader->context, declaration);
}

struct method_search {
    inf_context *context;
    struct suggestion suggestion;
};

/* An interface with a fault of its own might have had the method. */
static bool offers_method(void *user, struct definition_scope *scope)
{
    struct method_search *search = user;
    scope_declarations(search->context, scope);
    for (struct declaration *each = scope->interfaces.first; each; each = each->queued) {
        const struct interface *interface = declaration_refer(search->context, each);
        if (!interface)
            return true;
        for (uint32_t i = 0; i < interface->method_count; i++) {
            struct span name = name_span(interface->methods[i]->name);
            if (span_equals(name, search->suggestion.word))
                return true;
            suggestion_consider(&search->suggestion, name);
        }
    }
    return false;
}

bool check_method_name(struct definition_reader *reader, struct span name)
{
    struct method_search search = {reader->context, {.word = name}};
    return reader->scope->bundled ||
           scope_each_visible(reader->context, reader->scope, offers_method, &search) ||
           unknown(reader, "method", &search.suggestion, 0);
}

/* Puts one method in its place among `methods`, which starts as a copy of the interface's. */
static bool read_method(struct definition_reader *reader, const struct interface *interface,
                        const struct definition *owner, const struct rule_function **methods)
{
    struct span name;
    struct method *method = read_method_header(reader, &name);
    if (!method)
        return false;
    struct suggestion suggestion = {.word = name};
    for (uint32_t i = 0; i < interface->method_count; i++) {
        const struct rule_function *declared = interface->methods[i];
        if (declared->name != method->function.name)
            continue;
        if (methods[i] != declared)
            return fault(reader, name.start, "there is already a method '%.*s'",
                         SPAN_ARGUMENTS(name));
        if (declared->parameter_count != method->function.parameter_count)
            return fault(reader, name.start, "'%s' gives '%s' %u parameter%s, not %u",
                         interface->name->text, declared->name->text, declared->parameter_count - 1,
                         declared->parameter_count == 2 ? "" : "s",
                         method->function.parameter_count - 1);
        methods[i] = &method->function;
        return read_body(reader, &method->function, method->parameters, true, owner);
    }
    for (uint32_t i = 0; i < interface->method_count; i++)
        suggestion_consider(&suggestion, name_span(interface->methods[i]->name));
    return unknown(reader, "method", &suggestion, 0);
}

/* methods ::= (`{` (method-header body)* `}`)? */
static bool read_methods(struct definition_reader *reader, struct implementation *implementation,
                         const struct definition *owner, const char *at)
{
    const struct interface *interface = implementation->interface;
    const struct rule_function **methods = arena_copy(&reader->context->arena, interface->methods,
                                                      interface->method_count, sizeof *methods);
    if (!(implementation->methods = methods))
        return false;
    if (take_token(reader, "{"))
        while (!take_token(reader, "}"))
            if (!read_method(reader, interface, owner, methods))
                return false;
    for (uint32_t i = 0; i < interface->method_count; i++)
        if (methods[i] == interface->methods[i] && !method_of(methods[i])->fallback)
            return fault(reader, at, "'%s' needs the method '%s', which has no default",
                         interface->name->text, methods[i]->name->text);
    return true;
}

/* Only the library itself can say which builtin types have an interface that it acts on. */
static bool check_attachable(struct definition_reader *reader, const struct interface *interface,
                             const char *at)
{
    return !interface->is_extern || reader->scope->bundled ||
           fault(reader, at,
                 "'%s' changes how a type or attribute is stored or compared, so it "
                 "belongs in its definition, as 'implements %s'",
                 interface->name->text, interface->name->text);
}

/* implement ::= `implement` path `for` constraint methods */
void *read_implement(struct definition_reader *reader, struct declaration *declaration)
{
    struct implementation *implementation = READER_NEW(reader, struct implementation);
    bool ok = implementation &&
              (implementation->interface = interface_named(reader, declaration->name)) &&
              check_attachable(reader, implementation->interface, declaration->name.start) &&
              need_token(reader, "for") &&
              (implementation->subject = read_constraint(reader, ON_EITHER)) &&
              read_methods(reader, implementation, NULL, declaration->name.start) &&
              need_end(reader);
    return ok ? implementation : NULL;
}

/* The interfaces that the library acts on. A type has at most one of those that say how it is
 * stored. */
static const struct library_interface {
    const char *name;
    enum subject subject;
    bool decides_storage;
} library_interfaces[] = {
    {"Shaped", SUBJECT_TYPE, true},         {"IntegerLike", SUBJECT_TYPE, true},
    {"FloatLike", SUBJECT_TYPE, true},      {"Quantized", SUBJECT_TYPE, false},
    {"Encoding", SUBJECT_ATTRIBUTE, false}, {"Sparsity", SUBJECT_ATTRIBUTE, false},
    {"Bounds", SUBJECT_ATTRIBUTE, false},   {"Typed", SUBJECT_ATTRIBUTE, false},
    {"Synonym", SUBJECT_ATTRIBUTE, false},  {"Union", SUBJECT_TYPE, true},
    {"Measured", SUBJECT_TYPE, false},      {"Covariant", SUBJECT_TYPE, false},
    {"Mutable", SUBJECT_TYPE, false},       {"Absent", SUBJECT_TYPE, true},
};

/* NULL for one that suits any type or attribute. */
static const struct library_interface *library_interface(const struct interface *interface)
{
    for (size_t i = 0; interface->is_extern && i < COUNT_OF(library_interfaces); i++)
        if (span_is(name_span(interface->name), library_interfaces[i].name))
            return &library_interfaces[i];
    return NULL;
}

static bool check_implementable(struct definition_reader *reader,
                                const struct definition *definition,
                                const struct interface *interface, struct span name)
{
    const struct library_interface *own = library_interface(interface);
    if (own && own->subject != definition->subject)
        return fault(reader, name.start, "only %s can implement '%s'",
                     own->subject == SUBJECT_TYPE ? "a type" : "an attribute", own->name);
    for (const struct implementation *each = definition->implementations; each; each = each->next) {
        if (each->interface == interface)
            return fault(reader, name.start, "'%.*s' is already implemented", SPAN_ARGUMENTS(name));
        const struct library_interface *other = library_interface(each->interface);
        if (own && other && own->decides_storage && other->decides_storage)
            return fault(reader, name.start, "a type cannot be both '%s' and '%s'", other->name,
                         own->name);
    }
    return true;
}

/* implements ::= `implements` path methods */
static bool read_implements(struct definition_reader *reader, struct definition *definition)
{
    struct span name;
    struct implementation *implementation = READER_NEW(reader, struct implementation);
    if (!implementation || !need_path(reader, "the name of an interface", &name) ||
        !(implementation->interface = interface_named(reader, name)) ||
        !check_implementable(reader, definition, implementation->interface, name))
        return false;
    implementation->next = definition->implementations;
    definition->implementations = implementation;
    return read_methods(reader, implementation, definition, name.start);
}

const struct implementation *
definition_implements(inf_context *ctx, const struct definition *definition, const char *interface)
{
    const struct implementation *each = definition->implementations;
    if (!each)
        return NULL;
    const struct declaration *declaration =
        scope_find(ctx, scope_named(ctx, span_of("prelude")), DECLARATION_INTERFACE,
                   span_of(interface), (struct span){0});
    while (each && (!declaration || each->interface != declaration->result))
        each = each->next;
    return each;
}

/* The parameter that a method of `Shaped` returns as it is. */
static int returned_parameter(const struct implementation *shaped, const char *method)
{
    for (uint32_t i = 0; shaped && i < shaped->interface->method_count; i++) {
        const struct statement *body = shaped->methods[i]->body;
        if (span_is(name_span(shaped->methods[i]->name), method) && body &&
            body->kind == STATEMENT_RETURN && body->expression->kind == EXPRESSION_MEMBER)
            return (int)body->expression->index;
    }
    return NO_PARAMETER;
}

/* The type's own record holds these parameters, so each must be present and of the right sort. */
static bool check_kept_parameter(struct definition_reader *reader,
                                 const struct definition *definition, int index,
                                 enum constraint_kind storage, const char *word)
{
    const char *at = definition->source.source->text + definition->source.offset;
    if (index == NO_PARAMETER)
        return fault(reader, at,
                     "'Shaped' needs a parameter that is a '%s', and its method to "
                     "give that parameter as it is",
                     word);
    const struct member *member = &definition->members[index];
    const inf_attr *fallback = member->fallback;
    bool is_vague = !fallback || fallback->kind == ATTR_UNIT ||
                    (fallback->kind == ATTR_TYPE && fallback->type->is_any);
    if (member->arity == ARITY_ONE && is_vague &&
        constraint_storage(member->constraint)->kind == storage)
        return true;
    return fault(reader, at, "'Shaped' needs the parameter '%s' to be a '%s' that is required",
                 member->name->text, word);
}

static bool describe_type(struct definition_reader *reader, struct definition *definition)
{
    inf_context *ctx = reader->context;
    struct type_definition *kind = &definition->kind;
    const struct implementation *shaped = definition_implements(ctx, definition, "Shaped");
    kind->refinable = definition_implements(ctx, definition, "Refinable");
    kind->covariant = definition_implements(ctx, definition, "Covariant");
    kind->is_union = definition_implements(ctx, definition, "Union");
    kind->is_mutable = definition_implements(ctx, definition, "Mutable");
    kind->is_absent = definition_implements(ctx, definition, "Absent");
    kind->bounding = definition_implements(ctx, definition, "Bounds");
    kind->ignorable = definition_implements(ctx, definition, "Sparsity");
    kind->typed = definition_implements(ctx, definition, "Typed");
    kind->shape_parameter = returned_parameter(shaped, "shape");
    kind->element_parameter = returned_parameter(shaped, "element");
    if (!shaped)
        return true;
    kind->has_any_element = kind->element_parameter != NO_PARAMETER &&
                            definition->members[kind->element_parameter].fallback;
    return check_kept_parameter(reader, definition, kind->shape_parameter, CONSTRAINT_SHAPE,
                                "shape") &&
           check_kept_parameter(reader, definition, kind->element_parameter, CONSTRAINT_TYPE,
                                "type");
}

/* alias ::= `alias` string */
static bool read_alias(struct definition_reader *reader, struct type_definition *kind)
{
    const char *start = cursor(reader);
    if (!(kind->alias = read_plain_string(reader)))
        return false;
    return (kind->alias->length &&
            span_equals(word_at(reader, start + 1), name_span(kind->alias))) ||
           fault(reader, start, "an alias is one word, of letters, digits and '_'");
}

/* kind-item ::= `syntax` string | alias | implements | statement */
static bool read_type_item(struct definition_draft *draft, struct definition_reader *reader)
{
    static const char *const words[] = {"syntax", "alias", "implements", NULL};
    if (take_token(reader, "syntax"))
        return read_syntax(draft, reader, true);
    if (take_token(reader, "alias"))
        return read_alias(reader, &draft->definition->kind);
    if (take_token(reader, "implements"))
        return read_implements(reader, draft->definition);
    return read_rule_statement(draft, reader, words);
}

/* Their constraints are tested before there is a type or attribute, so they cannot see it. */
static bool read_type_parameters(struct definition_draft *draft, struct definition_reader *reader)
{
    struct name_scope *names = &draft->names;
    names->definition = NULL;
    names->has_self = false;
    bool ok = !at_token(reader, "(") || read_members(draft, reader, ROLE_ATTRIBUTE);
    names->definition = draft->definition;
    names->has_self = true;
    return ok && draft_settle_members(draft, reader);
}

static struct definition *draft_type(struct definition_draft *draft,
                                     struct definition_reader *reader,
                                     struct declaration *declaration)
{
    bool is_type = declaration->kind == DECLARATION_TYPE;
    if (!draft_start(draft, reader, is_type ? SUBJECT_TYPE : SUBJECT_ATTRIBUTE, declaration))
        return NULL;
    const struct name *dialect = declaration->scope->dialect.name;
    struct span name = declaration->name;
    struct span mnemonic = span_between(name.start + dialect->length + 1, name.start + name.length);
    struct definition *definition = declaration->result = draft->definition;
    definition->kind = (struct type_definition){.dialect = dialect,
                                                .mnemonic = name_get(reader->context, mnemonic),
                                                .shape_parameter = NO_PARAMETER,
                                                .element_parameter = NO_PARAMETER};
    if (!definition->kind.mnemonic || !read_type_parameters(draft, reader))
        return NULL;
    while (!at_end(&reader->parser))
        if (!read_type_item(draft, reader))
            return NULL;
    return describe_type(reader, definition) ? draft_finish(draft, reader->context) : NULL;
}

/* kind ::= (`type` `!` | `attribute` `#`) path members? kind-item* */
void *read_type_definition(struct definition_reader *reader, struct declaration *declaration)
{
    struct definition_draft draft;
    struct definition *definition = draft_type(&draft, reader, declaration);
    draft_release(&draft, reader->context);
    return definition;
}

const struct definition *read_type_name(struct definition_reader *reader)
{
    bool is_type = at_token(reader, "!");
    enum declaration_kind kind = is_type ? DECLARATION_TYPE : DECLARATION_ATTRIBUTE;
    struct span name = path_at(reader, cursor(reader) + 1);
    if (!name.length)
        return fault(reader, cursor(reader), "expected a name after '%c'", *cursor(reader));
    take_span(reader, name);
    struct declaration *declaration = scope_resolve(reader->context, NULL, kind, name);
    if (!declaration)
        return unknown(reader, is_type ? "type" : "attribute", &(struct suggestion){.word = name},
                       KINDS(kind));
    return declaration_refer(reader->context, declaration);
}

bool type_need_members(struct definition_reader *reader, const struct definition *definition,
                       const char *at)
{
    return record_of(definition)->has_members ||
           fault(reader, at, "the parameters of '%s.%s' depend on themselves",
                 definition->kind.dialect->text, definition->kind.mnemonic->text);
}
