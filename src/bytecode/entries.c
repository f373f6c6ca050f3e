/* entries.c - decoding strings, types and attributes when they are first referred to. */
#include "bytecode/decoder.h"
#include "definitions/registry.h"
#include "interpreter/dialect_types.h"
#include "type_syntax/builtin_parser.h"

const struct name *string_at(struct cursor *cursor, uint64_t index)
{
    struct decoder *decoder = decoder_of(cursor);
    if (!insist(cursor, index < decoder->string_count, "a reference to no string"))
        return NULL;
    struct stored_string *string = &decoder->strings[index];
    if (!string->name)
        string->name = name_get(cursor_context(cursor), string->text);
    note_outcome(cursor, string->name);
    return string->name;
}

const struct name *read_string(struct cursor *cursor)
{
    return string_at(cursor, read_varint(cursor));
}

const struct name *read_resource_key(struct cursor *cursor)
{
    struct decoder *decoder = decoder_of(cursor);
    uint64_t index = read_varint(cursor);
    return insist(cursor, index < decoder->resource_keys.count, "a reference to no resource")
               ? decoder->resource_keys.items[index]
               : NULL;
}

/* array ::= count (attribute* | type*) */
static const inf_attr *read_array(struct cursor *cursor, const struct constraint *item)
{
    uint32_t count = read_count(cursor);
    const inf_attr **items = CURSOR_ARRAY(cursor, const inf_attr *, count);
    for (uint32_t i = 0; items && i < count; i++)
        items[i] = item->kind == CONSTRAINT_TYPE
                       ? attr_type(cursor_context(cursor), read_type(cursor))
                       : read_attribute(cursor);
    return has_failed(cursor) ? NULL : attr_array(cursor_context(cursor), items, count);
}

/* A parameter is stored as its constraint says. */
static const inf_attr *read_parameter(struct cursor *cursor, const struct constraint *storage)
{
    inf_context *ctx = cursor_context(cursor);
    const struct name *string;
    switch (storage->kind) {
    case CONSTRAINT_NUMBER:
        return read_number(cursor, storage->type);
    case CONSTRAINT_BOOL:
        return attr_bool(ctx, read_byte(cursor));
    case CONSTRAINT_ENUM:
        return attr_integer(ctx, storage->enumeration->storage, (int64_t)read_varint(cursor));
    case CONSTRAINT_STRING:
        return (string = read_string(cursor)) ? attr_string(ctx, name_span(string)) : NULL;
    case CONSTRAINT_ARRAY:
        return read_array(cursor, constraint_storage(storage->first));
    case CONSTRAINT_DENSE_ARRAY:
        return read_integers(cursor);
    case CONSTRAINT_TYPE:
        return attr_type(ctx, read_type(cursor));
    default:
        return read_attribute(cursor);
    }
}

/* optional ::= (integer or attribute, is-present):varint */
static const inf_attr *read_optional(struct cursor *cursor, const struct constraint *storage)
{
    if (storage->kind != CONSTRAINT_NUMBER)
        return read_optional_attribute(cursor);
    bool is_present;
    uint64_t stored = read_flagged(cursor, &is_present);
    return is_present ? attr_integer(cursor_context(cursor), storage->type, (int64_t)stored) : NULL;
}

static const void *read_defined(struct cursor *cursor, enum subject subject,
                                const struct name *dialect, struct code_reader reader)
{
    inf_context *ctx = cursor_context(cursor);
    struct place place = parser_place(cursor->decoding->parser, cursor->at);
    const struct definition *definition =
        registry_type_definition(ctx, subject, name_span(dialect), span_of(reader.mnemonic));
    const inf_attr **parameters =
        definition ? CURSOR_ARRAY(cursor, const inf_attr *, definition->member_count) : NULL;
    if (!parameters)
        return NULL;
    for (uint32_t i = 0; i < definition->member_count - reader.unstored; i++) {
        const struct member *member = &definition->members[i];
        parameters[i] = (member->arity == ARITY_OPTIONAL ? read_optional : read_parameter)(
            cursor, constraint_storage(member->constraint));
        if (!note_outcome(cursor, !ctx->heap.exhausted))
            return NULL;
    }
    if (subject == SUBJECT_TYPE)
        return rule_build_type(ctx, definition, parameters, place);
    return rule_build_attr(ctx, definition, parameters, place);
}

/* encoded ::= code:varint byte* */
static const void *read_encoded(struct cursor *cursor, enum subject subject,
                                const struct stored_dialect *dialect)
{
    const struct encoding *encoding = dialect->encoding;
    const char *noun = subject == SUBJECT_TYPE ? "type" : "attribute";
    if (!encoding) {
        report_unsupported(cursor,
                           "the dialect '%s' has its own %s encoding, which is not supported",
                           dialect->name->text, noun);
        return NULL;
    }
    struct code_table table = subject == SUBJECT_TYPE ? encoding->types : encoding->attributes;
    uint64_t code = read_varint(cursor);
    struct code_reader reader = code < table.count ? table.readers[code] : (struct code_reader){0};
    if (!reader.read_type && !reader.read_attribute && !reader.mnemonic) {
        reader = table.others;
        reader.variant = code < INT32_MAX ? (int)code : INT32_MAX;
    }
    if (reader.read_type)
        return reader.read_type(cursor, reader.variant);
    if (reader.read_attribute)
        return reader.read_attribute(cursor, reader.variant);
    if (reader.mnemonic)
        return read_defined(cursor, subject, dialect->name, reader);
    report_unsupported(cursor, "the %s with code %llu of the dialect '%s' is not supported", noun,
                       (unsigned long long)code, dialect->name->text);
    return NULL;
}

/* text ::= byte* NUL */
static const void *read_text(struct cursor *cursor, enum subject subject)
{
    struct parser *parser = cursor->decoding->parser;
    if (!insist(cursor, strnlen(cursor->at, bytes_left(cursor)) + 1 == bytes_left(cursor),
                "text that does not end in its one NUL"))
        return NULL;
    parser->cursor = parser->previous_end = cursor->at;
    parser->end = cursor->end - 1;
    const void *parsed =
        subject == SUBJECT_TYPE ? (const void *)parse_type(parser) : parse_attribute(parser);
    cursor->at = at_end(parser) ? cursor->end : parser->cursor;
    return parsed;
}

static const void *within_limits(struct parser *parser, const char *at, enum subject subject,
                                 const void *decoded)
{
    if (subject == SUBJECT_TYPE)
        return limit_type(parser, at, decoded);
    return limit_attribute(parser, at, decoded);
}

static const void *decode_entry(struct decoder *decoder, struct entry *entry, enum subject subject)
{
    struct parser *parser = &decoder->text.parser;
    const char *start = parser->source->text + entry->offset;
    struct cursor cursor = {&decoder->public, start, parser->source->text + entry[1].offset};
    parser->cursor = start;
    if (!insist(&cursor, !entry->is_started, "a type or attribute that contains itself") ||
        !note_outcome(&cursor, parser_enter(parser)))
        return NULL;
    entry->is_started = true;
    struct arena mark = parser->scratch;
    const void *decoded = entry->is_encoded
                              ? read_encoded(&cursor, subject, &decoder->dialects[entry->dialect])
                              : read_text(&cursor, subject);
    arena_rewind(&parser->scratch, &mark);
    parser_leave(parser);
    if (note_outcome(&cursor, decoded) &&
        insist(&cursor, !bytes_left(&cursor), "a type or attribute with bytes left over") &&
        note_outcome(&cursor, within_limits(parser, start, subject, decoded)))
        entry->decoded = decoded;
    return entry->decoded;
}

const inf_attr *attribute_at(struct cursor *cursor, uint64_t index)
{
    struct decoder *decoder = decoder_of(cursor);
    if (!insist(cursor, index < decoder->attribute_count, "a reference to no attribute"))
        return NULL;
    struct entry *entry = &decoder->entries[index];
    return entry->decoded ? entry->decoded : decode_entry(decoder, entry, SUBJECT_ATTRIBUTE);
}

const inf_type *type_at(struct cursor *cursor, uint64_t index)
{
    struct decoder *decoder = decoder_of(cursor);
    if (!insist(cursor, index < decoder->type_count, "a reference to no type"))
        return NULL;
    struct entry *entry = &decoder->entries[decoder->attribute_count + index];
    return entry->decoded ? entry->decoded : decode_entry(decoder, entry, SUBJECT_TYPE);
}

const inf_type *read_type(struct cursor *cursor)
{
    return type_at(cursor, read_varint(cursor));
}

const inf_attr *read_attribute(struct cursor *cursor)
{
    return attribute_at(cursor, read_varint(cursor));
}

const inf_attr *read_optional_attribute(struct cursor *cursor)
{
    bool is_present;
    uint64_t index = read_flagged(cursor, &is_present);
    return is_present ? attribute_at(cursor, index) : NULL;
}

const inf_attr *read_attribute_of_kind(struct cursor *cursor, enum attr_kind kind)
{
    const inf_attr *attr = read_attribute(cursor);
    return attr && insist(cursor, attr->kind == kind, "an attribute of the wrong kind") ? attr
                                                                                        : NULL;
}
