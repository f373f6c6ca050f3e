/* constraint_reader.c - constraints on types and attributes, and the defaults that go with them. */
#include "definitions/reader.h"

#include "base/limits.h"
#include "type_syntax/literal.h"

static const struct {
    const char *word;
    enum constraint_kind kind;
} attribute_words[] = {
    {"bool", CONSTRAINT_BOOL},
    {"unit", CONSTRAINT_UNIT},
    {"string", CONSTRAINT_STRING},
    {"symbol_name", CONSTRAINT_SYMBOL_NAME},
    {"symbol", CONSTRAINT_SYMBOL},
    {"symbol_path", CONSTRAINT_SYMBOL_PATH},
    {"type", CONSTRAINT_TYPE},
    {"array", CONSTRAINT_DENSE_ARRAY},
    {"dense", CONSTRAINT_ELEMENTS},
    {"dictionary", CONSTRAINT_DICTIONARY},
    {"affine_map", CONSTRAINT_AFFINE_MAP},
    {"integer_set", CONSTRAINT_INTEGER_SET},
    {"shape", CONSTRAINT_SHAPE},
};

static const struct {
    const char *word;
    enum type_kind kind;
} containers[] = {{"tensor", TYPE_TENSOR}, {"memref", TYPE_MEMREF}, {"vector", TYPE_VECTOR}};

/* CONSTRAINT_ANY unless the word is one of attribute_words. */
static enum constraint_kind attribute_word(struct span word)
{
    for (size_t i = 0; i < COUNT_OF(attribute_words); i++)
        if (*word.start == *attribute_words[i].word && span_is(word, attribute_words[i].word))
            return attribute_words[i].kind;
    return CONSTRAINT_ANY;
}

struct constraint *constraint_create(struct definition_reader *reader, enum constraint_kind kind,
                                     const char *start)
{
    struct constraint *constraint = READER_NEW(reader, struct constraint);
    if (constraint) {
        constraint->kind = kind;
        constraint->text = text_since(reader, start);
    }
    return constraint;
}

/* These three pass a failure on. */
static struct constraint *wrap(struct definition_reader *reader, enum constraint_kind kind,
                               const char *start, const struct constraint *first)
{
    struct constraint *constraint = first ? constraint_create(reader, kind, start) : NULL;
    if (constraint)
        constraint->first = first;
    return constraint;
}

static const struct constraint *pair(struct definition_reader *reader, enum constraint_kind kind,
                                     const char *start, const struct constraint *first,
                                     const struct constraint *second)
{
    struct constraint *constraint = second ? wrap(reader, kind, start, first) : NULL;
    if (constraint)
        constraint->second = second;
    return constraint;
}

static const struct constraint *exact(struct definition_reader *reader, const char *start,
                                      const inf_attr *attr)
{
    struct constraint *constraint =
        attr ? constraint_create(reader, CONSTRAINT_EXACT, start) : NULL;
    if (constraint)
        constraint->attr = attr;
    return constraint;
}

/* For what has been read since `start`, which only the `needed` side can meet. */
static bool need_side(struct definition_reader *reader, enum constraint_side side,
                      enum constraint_side needed, const char *start)
{
    if (side == needed || side == ON_EITHER)
        return true;
    struct span text = text_since(reader, start);
    if (needed == ON_TYPE)
        return fault(reader, start,
                     "'%.*s' constrains a type; for an attribute, put it in 'type<...>' or "
                     "'dense<...>'",
                     SPAN_ARGUMENTS(text));
    return fault(reader, start, "'%.*s' constrains an attribute, but this is a type",
                 SPAN_ARGUMENTS(text));
}

/* cases ::= case (`|` case)*, with more than one only for flags */
static const inf_attr *read_cases(struct definition_reader *reader,
                                  const struct enumeration *enumeration)
{
    int64_t value = 0;
    do {
        struct span name = {0};
        if (!(at_token(reader, "\"") ? read_raw_string(reader, &name)
                                     : need_path(reader, "a case of the enum", &name)))
            return NULL;
        const struct enum_case *found = enum_case_named(enumeration, name);
        if (!found) {
            struct suggestion suggestion = {.word = name};
            for (uint32_t i = 0; i < enumeration->count; i++)
                suggestion_consider(&suggestion, name_span(enumeration->cases[i].name));
            return unknown(reader, "case", &suggestion, 0);
        }
        value |= found->value;
    } while (enumeration->is_flags && take_token(reader, "|"));
    return attr_integer(reader->context, enumeration->storage, value);
}

/* A case, as the attribute of a dialect that holds nothing else. */
static const inf_attr *read_wrapped_case(struct definition_reader *reader,
                                         const struct definition *definition)
{
    const inf_attr *item = read_cases(reader, definition_wrapped_enum(definition));
    inf_attr description = {
        .kind = ATTR_DIALECT, .count = 1, .items = &item, .definition = &definition->kind};
    return item ? attr_get(reader->context, &description) : NULL;
}

const inf_attr *read_default(struct definition_reader *reader, const struct constraint *constraint)
{
    const struct constraint *storage = constraint_storage(constraint);
    bool is_case = word_at(reader, cursor(reader)).length || at_token(reader, "\"");
    switch (storage->kind) {
    case CONSTRAINT_NUMBER:
        return read_literal(reader, storage->type);
    case CONSTRAINT_ENUM:
        return is_case ? read_cases(reader, storage->enumeration)
                       : read_literal(reader, storage->enumeration->storage);
    case CONSTRAINT_DENSE_ARRAY:
        if (take_token(reader, "[")) {
            const inf_attr *array = parse_dense_array_items(&reader->parser, storage->type);
            return array && need_token(reader, "]") ? array : NULL;
        }
        break;
    case CONSTRAINT_DEFINED:
        if (!type_need_members(reader, storage->definition, cursor(reader)))
            return NULL;
        if (is_case && definition_wrapped_enum(storage->definition))
            return read_wrapped_case(reader, storage->definition);
        break;
    case CONSTRAINT_SHAPE:
        return take_token(reader, "*")
                   ? attr_unit(reader->context)
                   : fault(reader, cursor(reader), "a 'shape' can only be given as '*'");
    default:
        break;
    }
    return read_literal(reader, NULL);
}

/* size ::= integer | `{` expression `}` */
static const struct expression *read_size(struct definition_reader *reader)
{
    if (!take_token(reader, "{"))
        return read_integer(reader);
    bool outside = reader->declares_sizes;
    reader->declares_sizes = true;
    const struct expression *size = read_expression(reader);
    reader->declares_sizes = outside;
    return size && need_token(reader, "}") ? size : NULL;
}

/* batch ::= `{` word `...` `}` */
static bool at_batch(const struct definition_reader *reader)
{
    struct span word = word_at(reader, cursor(reader) + 1);
    return at_token(reader, "{") && word.length && !strncmp(word.start + word.length, "...}", 4);
}

static const struct expression *read_batch(struct definition_reader *reader)
{
    struct span name = word_at(reader, cursor(reader) + 1);
    const struct local_name **patterns = &reader->names->patterns;
    const struct local_name *known = binding_find(*patterns, name);
    if (known && known->is_size)
        return fault(reader, name.start, "'%.*s' is already one size", SPAN_ARGUMENTS(name));
    if (!known && !declare_local(reader, patterns, name))
        return NULL;
    take_span(reader, name);
    const struct expression *list = resolve_name(reader, name);
    return need_token(reader, "...") && need_token(reader, "}") ? list : NULL;
}

static bool need_times(struct definition_reader *reader)
{
    return (!at_end(&reader->parser) && accept_char(&reader->parser, 'x')) ||
           expected(reader, "'x'");
}

/* pattern ::= `<` (`*` `x` | ((size | batch | `?`) `x`)*) constraint `>` */
static struct constraint *read_pattern(struct definition_reader *reader, const char *start,
                                       enum type_kind container)
{
    if (!need_token(reader, "<"))
        return NULL;
    struct expression_list sizes = {0};
    uint32_t batch = 0;
    bool is_unranked = take_token(reader, "*");
    if (is_unranked && !need_times(reader))
        return NULL;
    while (!is_unranked &&
           (at_token(reader, "?") || at_token(reader, "{") || char_is_digit(*cursor(reader)))) {
        if (sizes.count >= LIMIT_RANK)
            return fault(reader, cursor(reader), "a rank is at most %d", LIMIT_RANK);
        const struct expression *size = NULL;
        bool is_batch = at_batch(reader);
        if (is_batch && batch)
            return fault(reader, cursor(reader), "a pattern has at most one list of sizes");
        batch = is_batch ? sizes.count + 1 : batch;
        if ((!take_token(reader, "?") && !(size = (is_batch ? read_batch : read_size)(reader))) ||
            !SCRATCH_PUSH(&reader->parser, &sizes, size) || !need_times(reader))
            return NULL;
    }
    const struct constraint *element = read_constraint(reader, ON_TYPE);
    struct constraint *pattern = element && need_token(reader, ">")
                                     ? wrap(reader, CONSTRAINT_PATTERN, start, element)
                                     : NULL;
    if (!pattern)
        return NULL;
    pattern->container = container;
    pattern->rank = is_unranked ? UNRANKED : (int32_t)sizes.count;
    pattern->count = sizes.count;
    pattern->batch = batch;
    return (pattern->arguments = READER_KEEP(reader, sizes)) ? pattern : NULL;
}

/* A constraint on one parameter, or the value that it must have. */
static const struct constraint *read_parameter(struct definition_reader *reader,
                                               const struct member *member)
{
    const char *start = cursor(reader);
    const struct constraint *storage = constraint_storage(member->constraint);
    if (storage->kind == CONSTRAINT_TYPE)
        return wrap(reader, CONSTRAINT_TYPE, start, read_constraint(reader, ON_TYPE));
    if (at_integer(&reader->parser) || at_token(reader, "\"") || at_token(reader, "true") ||
        at_token(reader, "false") ||
        (storage->kind == CONSTRAINT_ENUM &&
         enum_case_named(storage->enumeration, path_at(reader, start))))
        return exact(reader, start, read_default(reader, storage));
    return read_constraint(reader, ON_ATTRIBUTE);
}

/* defined ::= (`!` | `#`) path (pattern | `<` parameter (`,` parameter)* `>`)? */
static const struct constraint *read_defined(struct definition_reader *reader,
                                             enum constraint_side side)
{
    const char *start = cursor(reader);
    const struct definition *definition = read_type_name(reader);
    if (!definition || !need_side(reader, side, *start == '!' ? ON_TYPE : ON_ATTRIBUTE, start))
        return NULL;
    struct span name = text_since(reader, start);
    if (at_token(reader, "<") && definition_implements(reader->context, definition, "Shaped")) {
        struct constraint *pattern = read_pattern(reader, start, TYPE_DIALECT);
        if (pattern)
            pattern->definition = definition;
        return pattern;
    }

    VECTOR(const struct constraint *) list = {0};
    if (take_token(reader, "<")) {
        if (!type_need_members(reader, definition, start))
            return NULL;
        while (list.count < definition->member_count && (!list.count || take_token(reader, ","))) {
            const struct constraint *parameter =
                read_parameter(reader, &definition->members[list.count]);
            if (!parameter || !SCRATCH_PUSH(&reader->parser, &list, parameter))
                return NULL;
        }
        if (list.count < definition->member_count || !take_token(reader, ">"))
            return fault(reader, cursor(reader),
                         "'%.*s' takes a constraint for each of its parameters, %u in all",
                         SPAN_ARGUMENTS(name), definition->member_count);
    }
    struct constraint *defined = constraint_create(reader, CONSTRAINT_DEFINED, start);
    if (!defined)
        return NULL;
    defined->definition = definition;
    defined->count = list.count;
    return !list.count || (defined->parameters = READER_KEEP(reader, list)) ? defined : NULL;
}

/* variable ::= `$` word */
static const struct constraint *read_variable(struct definition_reader *reader,
                                              enum constraint_side side)
{
    const char *start = cursor(reader);
    struct span word = word_at(reader, start + 1);
    if (!word.length)
        return fault(reader, start, "expected a name after '$'");
    take_span(reader, word);
    if (!need_side(reader, side, ON_TYPE, start))
        return NULL;
    struct span name = text_since(reader, start);
    const struct local_name **patterns = &reader->names->patterns;
    const struct local_name *binding = binding_find(*patterns, name);
    if (!binding && !(binding = declare_local(reader, patterns, name)))
        return NULL;
    struct constraint *variable = constraint_create(reader, CONSTRAINT_VARIABLE, start);
    if (variable)
        variable->local = binding->local;
    return variable;
}

static const struct constraint *typed(struct definition_reader *reader, enum constraint_kind kind,
                                      const char *start, const inf_type *type)
{
    struct constraint *constraint = constraint_create(reader, kind, start);
    if (constraint)
        constraint->type = type;
    return constraint;
}

/* `i32` is that type, a number of that type, or either. */
static const struct constraint *scalar(struct definition_reader *reader, enum constraint_side side,
                                       const char *start, const inf_type *type)
{
    if (side == ON_ATTRIBUTE)
        return typed(reader, CONSTRAINT_NUMBER, start, type);
    const struct constraint *itself = exact(reader, start, attr_type(reader->context, type));
    return side == ON_TYPE ? itself
                           : pair(reader, CONSTRAINT_OR, start, itself,
                                  typed(reader, CONSTRAINT_NUMBER, start, type));
}

/* What follows one of attribute_words. */
static const struct constraint *read_attribute_form(struct definition_reader *reader,
                                                    enum constraint_kind kind, const char *start)
{
    if (kind == CONSTRAINT_DENSE_ARRAY) {
        struct span word;
        if (!need_token(reader, "<") || !need_word(reader, "a type such as 'i64'", &word))
            return NULL;
        const inf_type *type = scalar_type(reader->context, word);
        if (!type || !is_array_element(type))
            return fault(reader, word.start,
                         "a dense array holds integers or floats of whole bytes, or i1");
        return need_token(reader, ">") ? typed(reader, kind, start, type) : NULL;
    }
    if (kind != CONSTRAINT_TYPE && kind != CONSTRAINT_ELEMENTS)
        return constraint_create(reader, kind, start);
    if (!take_token(reader, "<"))
        return wrap(reader, kind, start, constraint_create(reader, CONSTRAINT_ANY, start));
    const struct constraint *inner = read_constraint(reader, ON_TYPE);
    return inner && need_token(reader, ">") ? wrap(reader, kind, start, inner) : NULL;
}

static const struct constraint *read_applied(struct definition_reader *reader, struct span name,
                                             const struct rule_function *function)
{
    if (function->parameter_count <= function->is_variadic)
        return fault(reader, name.start, "'%.*s' has no parameter for what it would constrain",
                     SPAN_ARGUMENTS(name));
    uint32_t name_uses = reader->names->name_uses;
    const struct expression *arguments = read_arguments(reader, name, function, 1);
    struct constraint *call =
        arguments ? constraint_create(reader, CONSTRAINT_CALL, name.start) : NULL;
    if (call) {
        call->function = function;
        call->uses_names = reader->names->name_uses != name_uses;
        call->count = arguments->count;
        call->arguments = arguments->operands;
    }
    return call;
}

static void *unknown_constraint(struct definition_reader *reader, struct span name)
{
    struct suggestion suggestion = {.word = name};
    scope_suggest(reader->context, reader->scope,
                  KINDS(DECLARATION_FUNCTION) | KINDS(DECLARATION_CONSTRAINT) |
                      KINDS(DECLARATION_ENUM) | KINDS(DECLARATION_INTERFACE),
                  &suggestion);
    suggestion_consider(&suggestion, span_of("Any"));
    suggestion_consider(&suggestion, span_of("index"));
    for (size_t i = 0; i < COUNT_OF(attribute_words); i++)
        suggestion_consider(&suggestion, span_of(attribute_words[i].word));
    for (size_t i = 0; i < COUNT_OF(containers); i++)
        suggestion_consider(&suggestion, span_of(containers[i].word));
    return unknown(reader, "constraint", &suggestion, 0);
}

/* declared ::= path (`(` items)? */
static const struct constraint *read_declared(struct definition_reader *reader,
                                              enum constraint_side side, struct span name)
{
    struct declaration *declaration =
        scope_resolve(reader->context, reader->scope, DECLARATION_CONSTRAINT, name);
    if (!declaration)
        return unknown_constraint(reader, name);
    if (declaration->kind != DECLARATION_FUNCTION && at_token(reader, "("))
        return fault(reader, cursor(reader), "'%.*s' takes no arguments", SPAN_ARGUMENTS(name));
    if (declaration->kind == DECLARATION_CONSTRAINT)
        return named_constraint(reader, declaration, side, name.start);

    const void *meaning = declaration_refer(reader->context, declaration);
    if (!meaning)
        return NULL;
    if (declaration->kind == DECLARATION_FUNCTION)
        return read_applied(reader, name, meaning);
    bool is_enum = declaration->kind == DECLARATION_ENUM;
    if (is_enum && !need_side(reader, side, ON_ATTRIBUTE, name.start))
        return NULL;
    struct constraint *constraint =
        constraint_create(reader, is_enum ? CONSTRAINT_ENUM : CONSTRAINT_INTERFACE, name.start);
    if (constraint && is_enum)
        constraint->enumeration = meaning;
    else if (constraint)
        constraint->interface = meaning;
    return constraint;
}

/* named ::= `Any` | scalar-type | container pattern | attribute-form | declared */
static const struct constraint *read_named(struct definition_reader *reader,
                                           enum constraint_side side)
{
    struct span name;
    if (!need_path(reader, "a constraint", &name))
        return NULL;
    if (at_token(reader, "("))
        return read_declared(reader, side, name);
    if (span_is(name, "Any"))
        return constraint_create(reader, CONSTRAINT_ANY, name.start);

    const inf_type *type = scalar_type(reader->context, name);
    if (type)
        return scalar(reader, side, name.start, type);
    for (size_t i = 0; i < COUNT_OF(containers); i++)
        if (span_is(name, containers[i].word))
            return need_side(reader, side, ON_TYPE, name.start)
                       ? read_pattern(reader, name.start, containers[i].kind)
                       : NULL;
    enum constraint_kind kind = attribute_word(name);
    if (kind == CONSTRAINT_ANY)
        return read_declared(reader, side, name);
    return need_side(reader, side, ON_ATTRIBUTE, name.start)
               ? read_attribute_form(reader, kind, name.start)
               : NULL;
}

/* atom ::= `(` constraint `)` | `[` constraint `]` | literal | defined | variable | named */
static const struct constraint *read_atom(struct definition_reader *reader,
                                          enum constraint_side side)
{
    const char *start = cursor(reader);
    if (take_token(reader, "(")) {
        const struct constraint *inner = read_constraint(reader, side);
        return inner && need_token(reader, ")") ? inner : NULL;
    }
    if (take_token(reader, "[")) {
        const struct constraint *item = read_constraint(reader, ON_ATTRIBUTE);
        if (item && constraint_storage(item)->kind == CONSTRAINT_SHAPE)
            return fault(reader, start, "a 'shape' is a whole parameter, and cannot be in a list");
        return item && need_token(reader, "]") && need_side(reader, side, ON_ATTRIBUTE, start)
                   ? wrap(reader, CONSTRAINT_ARRAY, start, item)
                   : NULL;
    }
    if (*start == '`') {
        const inf_attr *attr = read_literal(reader, NULL);
        if (attr && attr->kind != ATTR_TYPE && !need_side(reader, side, ON_ATTRIBUTE, start))
            return NULL;
        return exact(reader, start, attr);
    }
    if (*start == '!' || *start == '#')
        return read_defined(reader, side);
    return *start == '$' ? read_variable(reader, side) : read_named(reader, side);
}

/* term ::= `not` term | atom (`of` term)? */
static const struct constraint *read_term(struct definition_reader *reader,
                                          enum constraint_side side)
{
    if (!parser_enter(&reader->parser))
        return NULL;
    const char *start = cursor(reader);
    const struct constraint *term;
    if (take_token(reader, "not")) {
        term = wrap(reader, CONSTRAINT_NOT, start, read_term(reader, side));
    } else if ((term = read_atom(reader, side)) && take_token(reader, "of")) {
        term = pair(reader, CONSTRAINT_OF, start, term, read_term(reader, ON_TYPE));
        if (term && !need_side(reader, side, ON_TYPE, start))
            return NULL;
    }
    parser_leave(&reader->parser);
    return term;
}

/* alternatives ::= conjunction (`or` conjunction)*
 * conjunction  ::= term (`and` term)* */
static const struct constraint *read_chain(struct definition_reader *reader,
                                           enum constraint_side side, enum constraint_kind kind)
{
    const char *start = cursor(reader);
    uint32_t depth = reader->parser.depth;
    const struct constraint *chain = NULL;
    do {
        if (chain && !parser_enter(&reader->parser))
            return NULL;
        const struct constraint *link = kind == CONSTRAINT_OR
                                            ? read_chain(reader, side, CONSTRAINT_AND)
                                            : read_term(reader, side);
        chain = chain ? pair(reader, kind, start, chain, link) : link;
    } while (chain && take_token(reader, kind == CONSTRAINT_OR ? "or" : "and"));
    reader->parser.depth = depth;
    return chain;
}

/* Takes a `where`, unless it starts the item `where $T: ...`. */
static bool take_where(struct definition_reader *reader)
{
    const char *before = reader->parser.previous_end;
    if (!take_token(reader, "where"))
        return false;
    if (!at_token(reader, "$"))
        return true;
    reader_seek(reader, before);
    return false;
}

/* constraint ::= alternatives (`where` expression)? */
const struct constraint *read_constraint(struct definition_reader *reader,
                                         enum constraint_side side)
{
    const char *start = cursor(reader);
    const struct constraint *constraint = read_chain(reader, side, CONSTRAINT_OR);
    if (!constraint || !take_where(reader))
        return constraint;
    const char *predicate = cursor(reader);
    const struct rule_function *function = read_where(reader);
    struct constraint *call =
        function ? constraint_create(reader, CONSTRAINT_CALL, predicate) : NULL;
    if (call)
        call->function = function;
    return pair(reader, CONSTRAINT_AND, start, constraint, call);
}

const struct constraint *read_tested_constraint(struct definition_reader *reader)
{
    const char *before = reader->parser.previous_end;
    while (take_token(reader, "(") || take_token(reader, "not"))
        continue;
    bool on_attribute = at_token(reader, "#") || at_token(reader, "[") ||
                        attribute_word(word_at(reader, cursor(reader))) != CONSTRAINT_ANY;
    reader_seek(reader, before);
    return read_term(reader, on_attribute ? ON_ATTRIBUTE : ON_EITHER);
}
