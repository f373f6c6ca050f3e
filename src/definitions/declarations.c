/* declarations.c - reading a declaration when it is first needed; functions, enums, constraints. */
#include "definitions/reader.h"

/* The body of a function is read after whatever mentions it. Functions can then call each other in
 * cycles, and in chains of any length, without the reader recursing. */
struct function_record {
    struct rule_function function;
    const struct local_name *parameters;
    const char *body;
};

/* A user's file names only what the user has registered. Bundled C code relies on the parameters
 * that its own declaration gives it. */
static const struct builtin *find_builtin(struct definition_reader *reader, struct span name)
{
    if (reader->scope->bundled)
        return registry_builtin(reader->context, &reader->scope->dialect, name);
    const struct added_function *added = reader->context->registry->functions;
    while (added && !span_is(name, added->builtin.name))
        added = added->next;
    return added ? &added->builtin : NULL;
}

/* def ::= `def` word parameters body | `extern` `def` word parameters */
static void *read_function(struct definition_reader *reader, struct declaration *declaration)
{
    inf_context *ctx = reader->context;
    struct span name = declaration->name;
    struct function_record *record = READER_NEW(reader, struct function_record);
    if (!record || !(record->function.name = name_get(ctx, name)) ||
        !read_parameters(reader, &record->function, &record->parameters))
        return NULL;
    if (!declaration->is_extern) {
        record->body = reader->parser.previous_end;
        queue_push(&ctx->registry->unread_bodies, declaration);
        return record;
    }
    const struct builtin *builtin = find_builtin(reader, name);
    if (!builtin || !builtin->function)
        return fault(reader, name.start, "no C function has been registered as '%.*s'",
                     SPAN_ARGUMENTS(name));
    record->function.builtin = builtin;
    return need_end(reader) ? record : NULL;
}

static bool read_function_body(inf_context *ctx, struct declaration *declaration)
{
    struct function_record *record = declaration->result;
    struct definition_reader reader;
    bool ok = reader_open(&reader, ctx, declaration);
    reader_seek(&reader, record->body);
    ok = ok &&
         (declaration->is_table
              ? read_table(&reader, &record->function)
              : read_body(&reader, &record->function, record->parameters, false, NULL)) &&
         need_end(&reader);
    reader_close(&reader);
    return ok;
}

bool read_function_bodies(inf_context *ctx)
{
    struct queue *queue = &ctx->registry->unread_bodies;
    bool ok = true;
    for (struct declaration *declaration; (declaration = queue_pop(queue));) {
        if (declaration->scope->is_withdrawn || read_function_body(ctx, declaration))
            continue;
        if (ctx->heap.exhausted) {
            queue_push(queue, declaration);
            return false;
        }
        declaration->progress = FAULTY;
        ok = false;
    }
    return ok;
}

static bool fits(int64_t value, const inf_type *type)
{
    if (type->width >= 64)
        return true;
    int64_t half = type->width ? INT64_C(1) << (type->width - 1) : 0;
    return value >= -half && value / 2 < half;
}

/* Several flags are written in one string, with no escapes. */
static bool is_flag_name(const struct name *name)
{
    for (size_t i = 0; i < name->length; i++)
        if ((unsigned char)name->text[i] <= ' ' || strchr("|,\"\\", name->text[i]))
            return false;
    return true;
}

/* case ::= (path | string) (`=` integer)? */
static bool read_case(struct definition_reader *reader, const struct enumeration *enumeration,
                      struct enum_case *item)
{
    const char *start = cursor(reader);
    struct span word;
    if (at_token(reader, "\""))
        item->name = read_plain_string(reader);
    else
        item->name = need_path(reader, "a case", &word) ? name_get(reader->context, word) : NULL;
    if (!item->name)
        return false;
    if (!item->name->length || (enumeration->is_flags && !is_flag_name(item->name)))
        return fault(reader, start, "'%s' could not be read back as a case", item->name->text);
    if (enum_case_named(enumeration, name_span(item->name)))
        return fault(reader, start, "there is already a case '%s'", item->name->text);
    if (enumeration->count >= MOST_NAMES)
        return fault(reader, start, "an enum has at most %d cases", MOST_NAMES);

    bool overflows = false;
    item->value = 0;
    if (take_token(reader, "=")) {
        if (!parse_integer(&reader->parser, &item->value))
            return false;
    } else if (enumeration->is_flags) {
        return expected(reader, "'=' and the bits of the flag");
    } else if (enumeration->count) {
        overflows = __builtin_add_overflow(enumeration->cases[enumeration->count - 1].value, 1,
                                           &item->value);
    }
    return (!overflows && fits(item->value, enumeration->storage)) ||
           fault(reader, start, "the value of '%s' does not fit in %u bits", item->name->text,
                 enumeration->storage->width);
}

static const inf_type *read_storage(struct definition_reader *reader)
{
    if (!take_token(reader, ":"))
        return type_integer(reader->context, 32, SIGNLESS);
    struct span word;
    if (!need_word(reader, "an integer type", &word))
        return NULL;
    const inf_type *type = scalar_type(reader->context, word);
    if (!type || !(type->interfaces & TYPE_INTEGER_LIKE) || type->width > 64)
        return fault(reader, word.start, "an enum is stored in an integer of at most 64 bits");
    return type;
}

static bool read_separator(struct definition_reader *reader, struct enumeration *enumeration)
{
    const char *start = cursor(reader);
    const struct name *separator = read_plain_string(reader);
    if (!separator)
        return false;
    enumeration->separator = separator->text;
    const char *mark = separator->text + strspn(separator->text, " ");
    return ((*mark == '|' || *mark == ',') && !mark[1 + strspn(mark + 1, " ")]) ||
           fault(reader, start, "a separator is '|' or ',', with any spaces round it");
}

/* Gives each case the value that an attribute has for it: 255 in an `i8` is -1. */
static bool wrap_cases(inf_context *ctx, struct enumeration *enumeration, struct enum_case *cases)
{
    for (uint32_t i = 0; cases && i < enumeration->count; i++) {
        const inf_attr *stored = attr_integer(ctx, enumeration->storage, cases[i].value);
        if (!stored)
            return false;
        cases[i].value = stored->integer;
    }
    enumeration->cases = cases;
    return cases;
}

/* enum ::= (`enum` | `flags`) word (`:` type)? `{` (case `,`?)* `}` (`separator` string)? */
static void *read_enum(struct definition_reader *reader, struct declaration *declaration)
{
    struct enumeration *enumeration = READER_NEW(reader, struct enumeration);
    if (!enumeration || !(enumeration->name = name_get(reader->context, declaration->name)) ||
        !(enumeration->storage = read_storage(reader)) || !need_token(reader, "{"))
        return NULL;
    enumeration->is_flags = declaration->is_flags;
    enumeration->separator = " | ";
    VECTOR(struct enum_case) cases = {0};
    while (!take_token(reader, "}")) {
        struct enum_case item;
        if (!read_case(reader, enumeration, &item) ||
            !SCRATCH_PUSH(&reader->parser, &cases, item) || !need_separator(reader, "}"))
            return NULL;
        enumeration->cases = cases.items;
        enumeration->count = cases.count;
    }
    if (enumeration->is_flags && take_token(reader, "separator") &&
        !read_separator(reader, enumeration))
        return NULL;
    bool is_read =
        wrap_cases(reader->context, enumeration, READER_KEEP(reader, cases)) && need_end(reader);
    return is_read ? enumeration : NULL;
}

/* `i32` is one constraint on a type and another on an attribute, so each side is read apart. */
struct constraint_record {
    const struct constraint *sides[SIDE_COUNT];
    bool is_open[SIDE_COUNT];
};

/* constraint ::= `constraint` word string? `=` constraint */
static const struct constraint *read_named_constraint(struct definition_reader *reader,
                                                      struct span name, enum constraint_side side)
{
    struct constraint *named = READER_NEW(reader, struct constraint);
    if (!named)
        return NULL;
    *named = (struct constraint){.kind = CONSTRAINT_NAMED, .text = name};
    if (at_token(reader, "\"")) {
        const struct name *description = read_plain_string(reader);
        if (!description)
            return NULL;
        named->description = description->text;
    }
    return need_token(reader, "=") && (named->first = read_constraint(reader, side)) &&
                   need_end(reader)
               ? named
               : NULL;
}

const struct constraint *named_constraint(struct definition_reader *user,
                                          struct declaration *declaration,
                                          enum constraint_side side, const char *use)
{
    inf_context *ctx = user->context;
    if (!declaration->result)
        declaration->result = READER_NEW(user, struct constraint_record);
    struct constraint_record *record = declaration->result;
    if (!record || declaration->progress == FAULTY)
        return NULL;
    if (record->sides[side])
        return record->sides[side];
    if (record->is_open[side])
        return fault(user, use, "the constraint '%.*s' is defined in terms of itself",
                     SPAN_ARGUMENTS(declaration->name));

    uint32_t errors = ctx->diagnostics.error_count;
    struct name_scope names = {.is_closed = true};
    struct definition_reader reader;
    record->is_open[side] = true;
    if (reader_open(&reader, ctx, declaration)) {
        reader.names = &names;
        record->sides[side] = read_named_constraint(&reader, declaration->name, side);
    }
    record->is_open[side] = false;
    reader_close(&reader);
    if (record->sides[side])
        return record->sides[side];

    /* A bundled constraint may only have been used on the wrong side. */
    if (!declaration->scope->bundled)
        declaration->progress = FAULTY;
    if (use != declaration->name.start && ctx->diagnostics.error_count > errors)
        report_note(&ctx->diagnostics, parser_place(&user->parser, use), "'%.*s' is used here",
                    SPAN_ARGUMENTS(declaration->name));
    return NULL;
}

static void *read_unused_constraint(struct definition_reader *reader,
                                    struct declaration *declaration)
{
    return named_constraint(reader, declaration, ON_EITHER, declaration->name.start)
               ? declaration->result
               : NULL;
}

/* use ::= `use` word */
static void *read_use(struct definition_reader *reader, struct declaration *declaration)
{
    struct definition_scope *used = scope_named(reader->context, declaration->name);
    if (used)
        return need_end(reader) ? used : NULL;
    struct suggestion suggestion = {.word = declaration->name};
    registry_suggest_dialect(reader->parser.context, &suggestion);
    return unknown(reader, "dialect", &suggestion, 0);
}

static declaration_reader *const readers[] = {
    [DECLARATION_FUNCTION] = read_function,
    [DECLARATION_CONSTRAINT] = read_unused_constraint,
    [DECLARATION_ENUM] = read_enum,
    [DECLARATION_INTERFACE] = read_interface,
    [DECLARATION_TRAIT] = read_trait,
    [DECLARATION_OP] = read_op,
    [DECLARATION_TYPE] = read_type_definition,
    [DECLARATION_ATTRIBUTE] = read_type_definition,
    [DECLARATION_VARIANT] = read_variant,
    [DECLARATION_AMENDMENT] = read_amendment,
    [DECLARATION_TARGET] = read_target,
    [DECLARATION_IMPLEMENT] = read_implement,
    [DECLARATION_DIALECT] = read_dialect,
    [DECLARATION_USE] = read_use,
};

static void *report_cycle(inf_context *ctx, const struct declaration *declaration)
{
    struct definition_reader *user = ctx->registry->reader;
    return fault(user, user->parser.previous_end - 1, "'%.*s' is needed here to define itself",
                 SPAN_ARGUMENTS(declaration->name));
}

void *declaration_refer(inf_context *ctx, struct declaration *declaration)
{
    if (declaration->progress == FAULTY || declaration->leader->progress == FAULTY)
        return NULL;
    if (declaration->progress != UNREAD)
        return declaration->result ? declaration->result : report_cycle(ctx, declaration);

    struct name_scope names = {.is_closed = true};
    struct definition_reader reader;
    void *result = NULL;
    declaration->progress = READING;
    if (reader_open(&reader, ctx, declaration)) {
        reader.names = &names;
        result = readers[declaration->kind](&reader, declaration);
    }
    reader_close(&reader);
    declaration->result = result;
    if (result)
        declaration->progress = READ;
    else if (declaration->scope->is_checked && !ctx->heap.exhausted)
        declaration->progress = declaration->leader->progress = FAULTY;
    else
        declaration->progress = UNREAD; /* it may have lacked only memory or depth */
    return result;
}

void *declaration_get(inf_context *ctx, struct declaration *declaration)
{
    if (!declaration)
        return NULL;
    if (declaration->progress == READING && declaration->kind != DECLARATION_DIALECT &&
        declaration->kind != DECLARATION_INTERFACE)
        return report_cycle(ctx, declaration);
    void *result = declaration_refer(ctx, declaration);
    return read_function_bodies(ctx) ? result : NULL;
}
