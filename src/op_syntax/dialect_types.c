/* dialect_types.c - the types and attributes of dialects, read and written by their formats. */
#include "interpreter/dialect_types.h"
#include "base/limits.h"
#include "definitions/registry.h"
#include "op_syntax/module.h"
#include "op_syntax/notation.h"

/* The parameter that a step of `params` or `struct` stands for. */
static const struct member *field_member(const struct step *field)
{
    return field->kind == STEP_CUSTOM ? field->call->arguments->member : field->member;
}

static bool is_required(const struct member *member)
{
    return member->arity == ARITY_ONE && !member->fallback;
}

/* A shape ends in `x`, so no comma follows it. */
static bool wants_comma(const struct step *field)
{
    return constraint_storage(field->member->constraint)->kind != CONSTRAINT_SHAPE;
}

/* Reading */

static bool at_step(const struct parser *parser, const struct step *step)
{
    switch (step->kind) {
    case STEP_CHARACTER:
    case STEP_WORD:
        return at_literal_step(parser, step);
    case STEP_ATTRIBUTE:
        return at_notation(parser, step_notation(step, true));
    case STEP_STRUCT:
        return peek_identifier(parser).length;
    default:
        return step->kind == STEP_PARAMS && step[1].kind == STEP_ATTRIBUTE &&
               at_notation(parser, step_notation(step + 1, true));
    }
}

static bool parse_field(struct parser *parser, const struct step *step, const inf_attr **parameters)
{
    if (step->kind == STEP_CUSTOM) {
        const struct directive *directive = step->call->directive;
        return directive->parse_parameters
                   ? directive->parse_parameters(parser, parameters, step->call)
                   : reject_misplaced_directive(parser);
    }
    parameters[step->index] = parse_notation(parser, step_notation(step, true));
    return parameters[step->index];
}

/* params ::= value (`,` value)* */
static bool parse_params(struct parser *parser, const struct step *field, const struct step *end,
                         const inf_attr **parameters)
{
    for (bool comma = false; field < end; field++) {
        if (field->is_optional) {
            struct parser ahead = *parser;
            if ((comma && !accept_char(&ahead, ',')) || !at_step(&ahead, field))
                continue;
        }
        if ((comma && !expect_char(parser, ',')) || !parse_field(parser, field, parameters))
            return false;
        comma = wants_comma(field);
    }
    return true;
}

static const struct step *parse_key(struct parser *parser, const struct step *first,
                                    const struct step *end)
{
    struct suggestion suggestion = {0};
    struct span *key = &suggestion.word;
    if (!accept_identifier(parser, key)) {
        parse_expected(parser, "the name of a parameter");
        return NULL;
    }
    for (const struct step *field = first; field < end; field++)
        if (span_equals(*key, name_span(field_member(field)->name)))
            return field;
    for (const struct step *field = first; field < end; field++)
        suggestion_consider(&suggestion, name_span(field_member(field)->name));
    parse_error(parser, key->start, E_SYNTAX, "there is no parameter '%.*s'", SPAN_ARGUMENTS(*key));
    report_suggestion(&parser->context->diagnostics, &suggestion);
    return NULL;
}

/* struct ::= (key `=` value (`,` key `=` value)*)? */
static bool parse_struct(struct parser *parser, const struct step *first, const struct step *end,
                         const inf_attr **parameters)
{
    uint64_t seen = 0;
    bool more = peek_identifier(parser).length;
    for (const struct step *left = first; more; more = ++left < end && accept_char(parser, ',')) {
        const char *at = parser->cursor;
        const struct step *field = parse_key(parser, first, end);
        if (!field)
            return false;
        if (seen >> (field - first) & 1)
            return parse_error(parser, at, E_REDEFINED, "the parameter '%s' is given twice",
                               field_member(field)->name->text);
        seen |= UINT64_C(1) << (field - first);
        if (!expect_char(parser, '=') || !parse_field(parser, field, parameters))
            return false;
    }
    for (const struct step *field = first; field < end; field++)
        if (!(seen >> (field - first) & 1) && is_required(field_member(field)))
            return parse_error(parser, parser->cursor, E_SYNTAX, "the parameter '%s' is missing",
                               field_member(field)->name->text);
    return true;
}

/* Reads the step at `*next`, and moves that on. */
static bool parse_step(struct parser *parser, const struct step *steps, uint32_t *next,
                       const inf_attr **parameters)
{
    const struct step *step = &steps[(*next)++];
    const char *at = parser->cursor;
    switch (step->kind) {
    case STEP_CHARACTER:
        return expect_char(parser, step->character);
    case STEP_WORD:
        return expect_literal(parser, step->word->text);
    case STEP_ATTRIBUTE:
    case STEP_CUSTOM:
        return (step->is_optional && !at_step(parser, step)) ||
               parse_field(parser, step, parameters);
    case STEP_FLAG:
        parameters[step->index] = attr_unit(parser->context);
        return parameters[step->index];
    case STEP_GROUP:
        if (steps[step->opener].kind != STEP_CUSTOM) {
            *next = at_step(parser, &steps[step->opener]) ? *next : step->end;
            return true;
        }
        if (!parse_field(parser, &steps[step->opener], parameters))
            return false;
        *next = parser->cursor == at ? step->end : step->opener + 1U;
        return true;
    case STEP_ELSE:
        *next = step->end;
        return true;
    case STEP_PARAMS:
    case STEP_STRUCT:
        *next = step->end;
        return (step->kind == STEP_PARAMS ? parse_params : parse_struct)(
            parser, step + 1, steps + step->end, parameters);
    default:
        return true;
    }
}

/* What follows the mnemonic, as a parameter for each member. */
static const inf_attr **parse_parameters(struct parser *parser, const struct definition *definition)
{
    const struct format *format = definition->format;
    const inf_attr **parameters =
        ARENA_ARRAY(&parser->scratch, const inf_attr *, definition->member_count);
    for (uint32_t next = 0; parameters && format && next < format->count;)
        if (!parse_step(parser, format->steps, &next, parameters))
            return NULL;
    return parameters;
}

static const inf_type *parse_type_body(struct parser *parser, const struct definition *definition,
                                       const char *at)
{
    const inf_attr **parameters = parse_parameters(parser, definition);
    if (!parameters)
        return NULL;
    return rule_build_type(parser->context, definition, parameters, parser_place(parser, at));
}

static const inf_attr *parse_attr_body(struct parser *parser, const struct definition *definition,
                                       const char *at)
{
    const inf_attr **parameters = parse_parameters(parser, definition);
    if (!parameters)
        return NULL;
    return rule_build_attr(parser->context, definition, parameters, parser_place(parser, at));
}

static char sigil_of(enum subject subject)
{
    return subject == SUBJECT_TYPE ? '!' : '#';
}

bool at_stripped(const struct parser *parser, const struct definition *definition)
{
    const struct format *format = definition->format;
    if (at_char(parser, sigil_of(definition->subject)))
        return true;
    if (!format || !format->count || parser->depth >= LIMIT_NESTING)
        return false;

    /* A definition may start with a parameter of its own kind. */
    struct parser deeper = *parser;
    deeper.depth++;
    const struct step *first = format->steps;
    return at_step(&deeper, first->kind == STEP_GROUP ? first + first->opener : first);
}

static bool is_written_in_full(const struct parser *parser, const struct definition *definition)
{
    return at_char(parser, sigil_of(definition->subject)) || !definition->format;
}

const inf_type *parse_stripped_type(struct parser *parser, const struct definition *definition)
{
    if (is_written_in_full(parser, definition))
        return parse_type(parser);
    if (!parser_enter(parser))
        return NULL;
    const inf_type *type = parse_type_body(parser, definition, parser->cursor);
    parser_leave(parser);
    return type;
}

const inf_attr *parse_stripped_attr(struct parser *parser, const struct definition *definition)
{
    if (is_written_in_full(parser, definition))
        return parse_untyped_attribute(parser);
    if (!parser_enter(parser))
        return NULL;
    const inf_attr *attr = parse_attr_body(parser, definition, parser->cursor);
    parser_leave(parser);
    return attr;
}

/* Writing */

static bool step_is_present(const struct step *step, const inf_attr *const *parameters)
{
    if (step->kind == STEP_ATTRIBUTE || step->kind == STEP_FLAG)
        return attribute_is_present(step->member, parameters[step->index]);
    for (uint32_t i = 0; step->kind == STEP_CUSTOM && i < step->call->count; i++) {
        const struct call_argument *argument = &step->call->arguments[i];
        if (argument->member && !argument->is_reference &&
            attribute_is_present(argument->member, parameters[argument->index]))
            return true;
    }
    return false;
}

static bool any_present(const struct step *step, const struct step *end,
                        const inf_attr *const *parameters)
{
    while (step < end && !step_is_present(step, parameters))
        step++;
    return step < end;
}

/* The first step from `next` on that writes something, or the format's count. */
static uint32_t next_written(const struct format *format, uint32_t next,
                             const inf_attr *const *parameters)
{
    const struct step *steps = format->steps;
    while (next < format->count) {
        const struct step *step = &steps[next];
        if (step->kind == STEP_GROUP) {
            bool present = any_present(steps + step->anchor, steps + step->anchor_end, parameters);
            next = present != step->is_inverted ? next + 1 : step->end;
        } else if (step->kind == STEP_ELSE) {
            next = step->end;
        } else if (step->kind == STEP_FLAG ||
                   (step->is_optional && !step_is_present(step, parameters))) {
            next++;
        } else {
            break;
        }
    }
    return next;
}

static void print_field(struct printer *printer, const struct step *step,
                        const inf_attr *const *parameters)
{
    if (step->kind == STEP_CUSTOM) {
        if (step->call->directive->print_parameters)
            step->call->directive->print_parameters(printer, parameters, step->call);
    } else if (parameters[step->index]) {
        print_notation(printer, step_notation(step, true), parameters[step->index]);
    }
}

static void print_fields(struct printer *printer, const struct step *holder, const struct step *end,
                         const inf_attr *const *parameters)
{
    bool comma = false;
    for (const struct step *field = holder + 1; field < end; field++) {
        if (!step_is_present(field, parameters))
            continue;
        if (comma)
            write_string(printer->out, ", ");
        if (holder->kind == STEP_STRUCT) {
            write_span(printer->out, name_span(field_member(field)->name));
            write_string(printer->out, " = ");
        }
        print_field(printer, field, parameters);
        comma = holder->kind == STEP_STRUCT || wants_comma(field);
    }
}

static void print_parameters(struct printer *printer, const struct format *format,
                             const inf_attr *const *parameters)
{
    for (uint32_t i = 0; (i = next_written(format, i, parameters)) < format->count;) {
        const struct step *step = &format->steps[i++];
        if (step->spaced || step->kind == STEP_SPACE)
            write_char(printer->out, ' ');
        if (step->kind == STEP_CHARACTER) {
            write_char(printer->out, step->character);
        } else if (step->kind == STEP_WORD) {
            write_span(printer->out, name_span(step->word));
        } else if (step->kind == STEP_NEWLINE) {
            write_char(printer->out, '\n');
        } else if (step->kind == STEP_PARAMS || step->kind == STEP_STRUCT) {
            i = step->end;
            print_fields(printer, step, format->steps + i, parameters);
        } else if (step->kind != STEP_SPACE) {
            print_field(printer, step, parameters);
        }
    }
}

/* False, with the failure left in the writer, if memory runs out. */
static bool gather_parameters(struct printer *printer, const inf_type *type,
                              const inf_attr *parameters[FORMAT_SET_SIZE])
{
    for (uint32_t i = 0; i < full_definition(type->definition)->member_count; i++)
        parameters[i] = type_parameter(printer->context, type, i);
    printer->out->failed |= printer->context->heap.exhausted;
    return !printer->out->failed;
}

static void print_type_body(struct printer *printer, const inf_type *type)
{
    const struct format *format = full_definition(type->definition)->format;
    const inf_attr *parameters[FORMAT_SET_SIZE];
    if (format && gather_parameters(printer, type, parameters))
        print_parameters(printer, format, parameters);
}

static void print_attr_body(struct printer *printer, const inf_attr *attr)
{
    const struct format *format = full_definition(attr->definition)->format;
    if (format)
        print_parameters(printer, format, attr->items);
}

void print_stripped_type(struct printer *printer, const inf_type *type)
{
    const struct format *format = full_definition(type->definition)->format;
    const inf_attr *parameters[FORMAT_SET_SIZE];
    if (format && !type->definition->alias && gather_parameters(printer, type, parameters) &&
        next_written(format, 0, parameters) < format->count)
        print_parameters(printer, format, parameters);
    else
        print_type(printer, type);
}

void print_stripped_attr(struct printer *printer, const inf_attr *attr)
{
    const struct format *format = full_definition(attr->definition)->format;
    if (format && !attr->definition->alias && next_written(format, 0, attr->items) < format->count)
        print_parameters(printer, format, attr->items);
    else
        print_attribute(printer, attr);
}

/* The hooks */

static bool is_loaded(inf_context *ctx, bool is_type, struct span dialect, struct span mnemonic)
{
    const struct dialect *loaded = registry_dialect(ctx, dialect);
    return loaded && (!loaded->has_opaque_types ||
                      registry_type_definition(ctx, is_type ? SUBJECT_TYPE : SUBJECT_ATTRIBUTE,
                                               dialect, mnemonic));
}

static void consider_mnemonic(void *suggestion, struct span name)
{
    const char *dot = memchr(name.start, '.', name.length);
    suggestion_consider(suggestion, dot ? span_between(dot + 1, name.start + name.length) : name);
}

static const struct definition *find_definition(struct parser *parser, enum subject subject,
                                                struct span dialect, struct span mnemonic)
{
    inf_context *ctx = parser->context;
    uint32_t errors = ctx->diagnostics.error_count;
    const struct definition *definition = registry_type_definition(ctx, subject, dialect, mnemonic);
    if (definition || ctx->diagnostics.error_count != errors || ctx->heap.exhausted)
        return definition;
    struct suggestion suggestion = {.word = mnemonic};
    registry_each(ctx, dialect, subject, consider_mnemonic, &suggestion);
    parse_error(parser, mnemonic.start, E_UNDEFINED, "the dialect '%.*s' has no %s '%.*s'",
                SPAN_ARGUMENTS(dialect), subject == SUBJECT_TYPE ? "type" : "attribute",
                SPAN_ARGUMENTS(mnemonic));
    report_suggestion(&ctx->diagnostics, &suggestion);
    return NULL;
}

static const inf_type *parse_named_type(struct parser *parser, struct span dialect,
                                        struct span mnemonic)
{
    const struct definition *definition = find_definition(parser, SUBJECT_TYPE, dialect, mnemonic);
    return definition ? parse_type_body(parser, definition, dialect.start - 1) : NULL;
}

static const inf_attr *parse_named_attr(struct parser *parser, struct span dialect,
                                        struct span mnemonic)
{
    const struct definition *definition =
        find_definition(parser, SUBJECT_ATTRIBUTE, dialect, mnemonic);
    return definition ? parse_attr_body(parser, definition, dialect.start - 1) : NULL;
}

const inf_type *parse_unprefixed_type(struct parser *parser, const struct name *dialect)
{
    const char *at = parser->cursor;
    struct span mnemonic;
    if (at_char(parser, '!') || !accept_identifier(parser, &mnemonic))
        return parse_type(parser);
    const struct definition *definition =
        find_definition(parser, SUBJECT_TYPE, name_span(dialect), mnemonic);
    if (!definition || !parser_enter(parser))
        return NULL;
    const inf_type *type = parse_type_body(parser, definition, at);
    parser_leave(parser);
    return type;
}

void print_unprefixed_type(struct printer *printer, const struct name *dialect,
                           const inf_type *type)
{
    if (!type->definition || type->definition->dialect != dialect) {
        print_type(printer, type);
        return;
    }
    write_span(printer->out, name_span(type->definition->mnemonic));
    print_type_body(printer, type);
}

const struct dialect_hooks definition_hooks = {
    .alternatives = rule_alternatives,
    .is_loaded = is_loaded,
    .parse_type = parse_named_type,
    .parse_attr = parse_named_attr,
    .print_type = print_type_body,
    .print_attr = print_attr_body,
    .verify_encoding = rule_verify_encoding,
    .combine_types = rule_combine_types,
    .combine_attrs = rule_combine_attrs,
    .read_bounds = rule_read_bounds,
    .with_bounds = rule_with_bounds,
};
