/* resources.c - reading and writing the blobs that `dense_resource` refers to. */
#include "op_syntax/resources.h"

#include "base/hex.h"
#include "ir/blobs.h"
#include "type_syntax/printer.h"
#include "type_syntax/scanner.h"

#define DIALECT_SECTION "dialect_resources"
#define EXTERNAL_SECTION "external_resources"

enum { ALIGNMENT_DIGITS = 8, BYTES_PER_EVICTION = 1 << 20, CHUNK_SIZE = 1024 };

struct section_reader {
    struct parser *parser;
    inf_module *module;
    const struct name *owner;
    struct resource entry;
    bool is_external;
};

typedef bool item_parser(struct section_reader *reader);

/* (item (`,` item)*)? closer */
static bool parse_items(struct section_reader *reader, item_parser *parse_item, const char *closer)
{
    if (accept_literal(reader->parser, closer))
        return true;
    do {
        if (!parse_item(reader))
            return false;
    } while (accept_char(reader->parser, ','));
    return expect_literal(reader->parser, closer);
}

static unsigned count_set_bits(const char *digits, size_t count)
{
    unsigned bits = 0;
    for (size_t i = 0; i < count; i++)
        bits += (unsigned)__builtin_popcount(hex_value(digits[i]));
    return bits;
}

/* blob ::= `"0x` (hex-digit hex-digit)* `"`, whose first four bytes are its alignment */
static bool parse_blob(struct parser *parser, const struct name *key)
{
    const char *start = parser->cursor, *digits = start + 3;
    const char *end = memcmp(start, "\"0x", 3) ? NULL : hex_skip(parser->source, digits);
    if (!end || *end != '"' || (end - digits) % 2)
        return parse_error(parser, start, E_SYNTAX,
                           "expected the blob '%s' as \"0x...\", with two digits for each byte",
                           key->text);
    if (end - digits < ALIGNMENT_DIGITS || count_set_bits(digits, ALIGNMENT_DIGITS) > 1)
        return parse_error(parser, start, E_INVALID_ATTRIBUTE,
                           "the blob '%s' must begin with its alignment, a power of two in four "
                           "bytes",
                           key->text);
    parser_advance(parser, end + 1);
    return true;
}

static bool parse_external_value(struct parser *parser)
{
    struct span value;
    return at_char(parser, '"') ? parse_string(parser, &value)
                                : accept_identifier(parser, &value) ||
                                      parse_expected(parser, "a string, 'true' or 'false'");
}

/* entry ::= (bare-id | string-literal) `:` value */
static bool parse_entry(struct section_reader *reader)
{
    struct parser *parser = reader->parser;
    reader->entry.key = parse_identifier_or_string(parser);
    if (!reader->entry.key || !expect_char(parser, ':'))
        return false;
    const char *start = parser->cursor;
    if (reader->is_external ? !parse_external_value(parser)
                            : !parse_blob(parser, reader->entry.key))
        return false;
    reader->entry.value = span_between(start, parser->previous_end);
    return reader->is_external || module_add_blob(reader->module, reader->entry);
}

/* bare-id `:` */
static const struct name *parse_label(struct parser *parser, const char *what)
{
    struct span label;
    if (!accept_identifier(parser, &label)) {
        parse_error(parser, parser->cursor, E_SYNTAX, "expected %s", what);
        return NULL;
    }
    return expect_char(parser, ':') ? name_get(parser->context, label) : NULL;
}

void warn_of_external_resources(struct parser *parser, const char *at, const struct name *group)
{
    report_warning(&parser->context->diagnostics, parser_place(parser, at), E_UNDEFINED,
                   "the external resources of '%s' are ignored", group->text);
}

/* group ::= bare-id `:` `{` entries `}` */
static bool parse_group(struct section_reader *reader)
{
    struct parser *parser = reader->parser;
    const char *start = parser->cursor;
    const struct name *group = reader->entry.group = parse_label(parser, "the owner of resources");
    if (!group || !expect_char(parser, '{'))
        return false;
    if (reader->is_external)
        warn_of_external_resources(parser, start, group);
    else if (group != reader->owner)
        return parse_error(parser, start, E_UNDEFINED,
                           "only the dialect '%s' can have resources, not '%s'",
                           reader->owner->text, group->text);
    return parse_items(reader, parse_entry, "}");
}

/* section ::= (`dialect_resources` | `external_resources`) `:` `{` groups `}` */
static bool parse_section(struct section_reader *reader)
{
    static const char wanted[] = "'" DIALECT_SECTION "' or '" EXTERNAL_SECTION "'";
    struct parser *parser = reader->parser;
    const char *start = parser->cursor;
    const struct name *section = parse_label(parser, wanted);
    if (!section)
        return false;
    reader->is_external = span_is(name_span(section), EXTERNAL_SECTION);
    if (!reader->is_external && !span_is(name_span(section), DIALECT_SECTION))
        return parse_error(parser, start, E_SYNTAX, "expected %s, found '%s'", wanted,
                           section->text);
    return expect_char(parser, '{') && parse_items(reader, parse_group, "}");
}

/* file-metadata ::= `{-#` sections `#-}` */
bool parse_resources(struct parser *parser, inf_module *module, const struct name *owner)
{
    struct section_reader reader = {.parser = parser, .module = module, .owner = owner};
    return expect_literal(parser, "{-#") && parse_items(&reader, parse_section, "#-}");
}

bool resource_uses_include(const struct resource_uses *uses, const void *item)
{
    return map_get(&uses->seen, pointer_key(item)).constant;
}

struct resource_search {
    struct heap *heap;
    struct resource_uses *uses;
    bool is_in_opaque_text;
};

/* A mention with a symbol in it may be an alias, which counts only if its definition is printed. */
static bool note_resources(void *user, const inf_type *type, const inf_attr *attr)
{
    struct resource_search search = *(struct resource_search *)user;
    struct resource_uses *uses = search.uses;
    const void *item = type ? (const void *)type : attr;
    uint8_t contents = type ? type->contents : attr ? attr->contents : 0;
    if (!(contents & CONTAINS_RESOURCE) || resource_uses_include(uses, item) ||
        (attr && search.is_in_opaque_text && contents & CONTAINS_SYMBOL))
        return true;
    if (attr && attr->kind == ATTR_RESOURCE && !resource_uses_include(uses, attr->name) &&
        !(map_put(search.heap, &uses->seen, pointer_key(attr->name), attr) &&
          VECTOR_PUSH(search.heap, &uses->keys, attr->name)))
        return false;
    search.is_in_opaque_text = type ? type->kind == TYPE_OPAQUE : attr->kind == ATTR_OPAQUE;
    return visit_parts(type, attr, note_resources, &search) &&
           map_put(search.heap, &uses->seen, pointer_key(item), item);
}

bool note_resources_in_attr(struct heap *heap, struct resource_uses *uses, const inf_attr *attr)
{
    return note_resources(&(struct resource_search){heap, uses, false}, NULL, attr);
}

bool note_resources_in_type(struct heap *heap, struct resource_uses *uses, const inf_type *type)
{
    return note_resources(&(struct resource_search){heap, uses, false}, type, NULL);
}

void resource_uses_release(struct heap *heap, struct resource_uses *uses)
{
    VECTOR_RELEASE(heap, &uses->keys);
    map_release(heap, &uses->seen);
}

/* Writes raw bytes as digits, or digits in upper case, and gives back the pages that it has read.
 */
static void write_digits(struct writer *out, struct source *source, struct span data, bool is_raw)
{
    static const char digits[] = "0123456789ABCDEF";
    for (size_t done = 0; done < data.length; done += CHUNK_SIZE) {
        char chunk[2 * CHUNK_SIZE];
        const unsigned char *from = (const unsigned char *)data.start + done;
        size_t count = data.length - done < CHUNK_SIZE ? data.length - done : CHUNK_SIZE;
        for (size_t i = 0; is_raw && i < count; i++) {
            chunk[2 * i] = digits[from[i] >> 4];
            chunk[2 * i + 1] = digits[from[i] & 15];
        }
        for (size_t i = 0; !is_raw && i < count; i++)
            chunk[i] = (char)(from[i] >= 'a' ? from[i] - ('a' - 'A') : from[i]);
        write_bytes(out, chunk, is_raw ? 2 * count : count);
        uintptr_t offset = source ? (uintptr_t)from - (uintptr_t)source->text : 0;
        if (source && done && done % BYTES_PER_EVICTION == 0 && offset < source->length)
            source_evict(source, (uint32_t)offset);
    }
}

/* As in MLIR, an empty blob has no alignment. */
static void print_blob(struct writer *out, struct source *source, const struct resource *blob)
{
    write_string(out, "\"0x");
    if (blob->is_raw) {
        uint32_t alignment = blob->value.length ? blob->alignment : 0;
        write_format(out, "%08X", __builtin_bswap32(alignment));
        write_digits(out, source, blob->value, true);
    } else {
        struct span digits = {blob->value.start + 3, blob->value.length - 4};
        write_digits(out, source, digits.length > ALIGNMENT_DIGITS ? digits : span_of("00000000"),
                     false);
    }
    write_char(out, '"');
}

void print_resources(inf_module *module, const struct resource_uses *uses, struct writer *out)
{
    bool started = false;
    for (uint32_t i = 0; i < uses->keys.count; i++) {
        const struct resource *blob = module_find_blob(module, uses->keys.items[i]);
        if (!blob)
            continue;
        if (!started)
            write_format(out, "\n{-#\n  " DIALECT_SECTION ": {\n    %s: {", blob->group->text);
        write_string(out, started ? ",\n      " : "\n      ");
        started = true;
        print_identifier_or_string(out, name_span(blob->key));
        write_string(out, ": ");
        print_blob(out, module->source, blob);
    }
    if (started)
        write_string(out, "\n    }\n  }\n#-}\n");
}
