/* sections.c - finding a file's sections, and reading the tables in them. */
#include "bytecode/decoder.h"
#include "definitions/registry.h"
#include "ir/blobs.h"
#include "op_syntax/properties.h"
#include "op_syntax/resources.h"

enum { MOST_DIALECTS = 1 << 16 };

/* NULL after any failure. */
static void *new_table(struct cursor *cursor, size_t count, size_t item_size)
{
    void *table = arena_zeroed(&decoder_of(cursor)->arena, count, item_size);
    return note_outcome(cursor, table) ? table : NULL;
}

static void expect_end(struct cursor *cursor)
{
    insist(cursor, !bytes_left(cursor), "a section that is longer than its contents");
}

/* section ::= id:byte length:varint (alignment:varint padding)? byte* */
static struct cursor read_any_section(struct cursor *cursor, unsigned *id)
{
    unsigned head = read_byte(cursor);
    uint64_t length = read_varint(cursor);
    if (head & SECTION_IS_ALIGNED)
        skip_padding(cursor, read_varint(cursor));
    *id = head & ~(unsigned)SECTION_IS_ALIGNED;
    return read_bytes(cursor, length);
}

struct cursor read_section(struct cursor *cursor, enum section expected)
{
    unsigned id;
    struct cursor section = read_any_section(cursor, &id);
    insist(&section, id == expected, "a section in the wrong place");
    return section;
}

/* strings ::= count length:varint* (byte* NUL)*, with the lengths from last to first */
static void read_strings(struct cursor *cursor)
{
    struct decoder *decoder = decoder_of(cursor);
    uint32_t count = read_count(cursor);
    if (!(decoder->strings = new_table(cursor, count, sizeof *decoder->strings)))
        return;
    for (uint32_t i = count; i-- > 0;) {
        uint64_t length = read_varint(cursor);
        if (!insist(cursor, length && length <= bytes_left(cursor), "a string that does not fit"))
            return;
        cursor->end -= length;
        decoder->strings[i].text = (struct span){cursor->end, length - 1};
    }
    decoder->string_count = count;
    expect_end(cursor);
}

/* properties ::= count blob* */
static void read_properties(struct cursor *cursor)
{
    struct decoder *decoder = decoder_of(cursor);
    uint32_t count = bytes_left(cursor) ? read_count(cursor) : 0;
    if (!(decoder->properties = new_table(cursor, count, sizeof *decoder->properties)))
        return;
    for (uint32_t i = 0; i < count; i++)
        decoder->properties[i] = read_blob(cursor);
    decoder->property_count = count;
    expect_end(cursor);
}

static void check_dialect_version(struct cursor version, const struct stored_dialect *dialect)
{
    uint64_t newest = dialect->encoding ? dialect->encoding->major_version : 0;
    if (bytes_left(&version) && (!newest || read_varint(&version) > newest))
        report_unsupported(&version, "this version of the dialect '%s' is not supported",
                           dialect->name->text);
}

/* dialect ::= (name, has-version):varint section? */
static void read_dialect(struct cursor *cursor, struct stored_dialect *dialect)
{
    inf_context *ctx = cursor_context(cursor);
    bool has_version = false;
    dialect->name = decoder_of(cursor)->version < VERSION_DIALECT_VERSIONS
                        ? read_string(cursor)
                        : string_at(cursor, read_flagged(cursor, &has_version));
    if (!dialect->name || !afford(cursor, dialect->name->length))
        return;
    dialect->encoding = find_encoding(ctx, name_span(dialect->name));
    if (!has_version)
        return;
    struct cursor version = read_section(cursor, SECTION_DIALECT_VERSION);
    if (registry_dialect(ctx, name_span(dialect->name)))
        check_dialect_version(version, dialect);
}

/* NULL on failure. */
static const struct stored_dialect *read_dialect_reference(struct cursor *cursor)
{
    struct decoder *decoder = decoder_of(cursor);
    uint64_t index = read_varint(cursor);
    return insist(cursor, index < decoder->dialect_count, "a reference to no dialect")
               ? &decoder->dialects[index]
               : NULL;
}

/* A name with no dot in it is stored as a dialect with an empty mnemonic. */
static const struct op_kind *find_op(struct cursor *cursor, const struct name *dialect,
                                     const struct name *mnemonic)
{
    size_t length = (size_t)dialect->length + (mnemonic->length > 0) + mnemonic->length;
    char *name = afford(cursor, length) ? CURSOR_ARRAY(cursor, char, length + 1) : NULL;
    if (!name)
        return NULL;
    memcpy(name, dialect->text, dialect->length);
    name[dialect->length] = '.';
    memcpy(name + length - mnemonic->length, mnemonic->text, mnemonic->length);
    if (!insist(cursor, length && !memchr(name, '\0', length), "an op with no proper name"))
        return NULL;
    return registry_op(cursor_context(cursor), (struct span){name, length});
}

/* op-names ::= dialect:varint count (mnemonic, was-registered):varint* */
static void read_op_names(struct cursor *cursor)
{
    struct decoder *decoder = decoder_of(cursor);
    const struct stored_dialect *dialect = read_dialect_reference(cursor);
    for (uint32_t left = read_count(cursor); left && !has_failed(cursor); left--) {
        struct stored_op_name *name = &decoder->op_names[decoder->op_name_count++];
        const struct name *mnemonic =
            decoder->version < VERSION_PROPERTIES
                ? read_string(cursor)
                : string_at(cursor, read_flagged(cursor, &name->was_registered));
        name->dialect = dialect;
        name->mnemonic = mnemonic;
        if (mnemonic && dialect->encoding && dialect->encoding->ops)
            name->kind = dialect->encoding->ops->find(cursor, mnemonic);
        else if (mnemonic)
            name->kind = find_op(cursor, dialect->name, mnemonic);
        note_outcome(cursor, name->kind);
    }
}

/* dialects ::= count dialect* total:varint? op-names* */
static void read_dialects(struct cursor *cursor)
{
    struct decoder *decoder = decoder_of(cursor);
    uint32_t count = read_count(cursor);
    if (!insist(cursor, count <= MOST_DIALECTS, "too many dialects") ||
        !(decoder->dialects = new_table(cursor, count, sizeof *decoder->dialects)))
        return;
    while (decoder->dialect_count < count && !has_failed(cursor))
        read_dialect(cursor, &decoder->dialects[decoder->dialect_count++]);
    if (decoder->version >= VERSION_OPTIONAL_ARGUMENT_LOCATIONS)
        read_varint(cursor);
    decoder->op_names = new_table(cursor, bytes_left(cursor), sizeof *decoder->op_names);
    while (bytes_left(cursor) && !has_failed(cursor))
        read_op_names(cursor);
}

/* entry-sizes ::= attributes:varint types:varint (dialect count (size, is-encoded):varint*)* */
static void read_entry_sizes(struct cursor *sizes, struct cursor *contents)
{
    struct decoder *decoder = decoder_of(sizes);
    uint32_t attributes = read_count(sizes), types = read_count(sizes);
    uint32_t total = checked_count(sizes, (uint64_t)attributes + types), next = 0;
    struct entry *entries = new_table(sizes, (size_t)total + 1, sizeof *entries);
    while (next < total && !has_failed(sizes)) {
        const struct stored_dialect *dialect = read_dialect_reference(sizes);
        uint32_t count = read_count(sizes);
        if (!insist(sizes, count <= total - next, "more types and attributes than it declares"))
            return;
        for (; count; count--, next++) {
            bool is_encoded;
            uint64_t size = read_flagged(sizes, &is_encoded);
            entries[next] = (struct entry){.offset = cursor_offset(contents),
                                           .dialect = (uint16_t)(dialect - decoder->dialects),
                                           .is_encoded = is_encoded};
            read_bytes(contents, size);
        }
    }
    expect_end(sizes);
    if (has_failed(sizes))
        return;
    entries[total].offset = cursor_offset(contents);
    decoder->entries = entries;
    decoder->attribute_count = attributes;
    decoder->type_count = types;
}

/* blob ::= alignment:varint size:varint padding byte* */
static void keep_blob(struct cursor *cursor, const struct name *group, const struct name *key)
{
    uint64_t alignment = read_varint(cursor);
    uint64_t size = read_varint(cursor);
    skip_padding(cursor, alignment);
    struct cursor bytes = read_bytes(cursor, size);
    struct resource blob = {
        .group = group,
        .key = key,
        .value = span_between(bytes.at, bytes.end),
        .is_raw = true,
        .alignment = (uint32_t)alignment,
    };
    note_outcome(cursor, module_add_blob(decoder_of(cursor)->text.module, blob));
}

/* resources ::= count (key:varint size:varint kind:byte)*
 * Those of no `owner` are passed over. One of size zero is only declared. */
static void read_resource_group(struct cursor *sizes, struct cursor *contents,
                                const struct name *owner)
{
    struct decoder *decoder = decoder_of(sizes);
    for (uint32_t left = read_count(sizes); left && !has_failed(sizes); left--) {
        const struct name *key = read_string(sizes);
        struct cursor value = read_bytes(contents, read_varint(sizes));
        bool is_blob = read_byte(sizes) == RESOURCE_BLOB;
        if (owner &&
            note_outcome(sizes,
                         VECTOR_PUSH(&cursor_context(sizes)->heap, &decoder->resource_keys, key)) &&
            bytes_left(&value) && insist(sizes, is_blob, "a resource that is not a blob"))
            keep_blob(&value, owner, key);
    }
}

/* resource-sizes ::= count (name:varint resources)* (dialect:varint resources)* */
static void read_resources(struct cursor *sizes, struct cursor *contents)
{
    for (uint32_t left = read_count(sizes); left && !has_failed(sizes); left--) {
        const struct name *group = read_string(sizes);
        if (group)
            warn_of_external_resources(sizes->decoding->parser, sizes->at, group);
        read_resource_group(sizes, contents, NULL);
    }
    while (bytes_left(sizes) && !has_failed(sizes)) {
        const struct stored_dialect *owner = read_dialect_reference(sizes);
        if (owner && !span_is(name_span(owner->name), MODULE_DIALECT))
            report_unsupported(sizes, "the resources of the dialect '%s' are not supported",
                               owner->name->text);
        else if (owner)
            read_resource_group(sizes, contents, owner->name);
    }
}

/* header ::= version:varint producer:byte* NUL */
static void read_header(struct cursor *file)
{
    uint64_t version = decoder_of(file)->version = read_varint(file);
    struct span producer = {file->at, strnlen(file->at, bytes_left(file))};
    if (version > NEWEST_VERSION)
        report_unsupported(file,
                           "bytecode version %llu, written by '%.*s', is not supported; the newest "
                           "that is, %d, can be asked for with --emit-bytecode-version",
                           (unsigned long long)version, SPAN_ARGUMENTS(producer), NEWEST_VERSION);
    read_bytes(file, (uint64_t)producer.length + 1);
}

/* A section that is absent is empty. */
static void find_sections(struct cursor *file, struct cursor sections[SECTION_COUNT])
{
    unsigned found = 0, required = (1u << (SECTION_IR + 1)) - 1;
    for (unsigned id = 0; id < SECTION_COUNT; id++)
        sections[id] = (struct cursor){file->decoding, file->end, file->end};
    while (bytes_left(file) && !has_failed(file)) {
        unsigned id;
        struct cursor section = read_any_section(file, &id);
        if (!insist(&section, id < SECTION_COUNT && !(found >> id & 1),
                    "an unknown or repeated section"))
            return;
        sections[id] = section;
        found |= 1u << id;
    }
    insist(file, (found & required) == required, "been cut short");
}

struct cursor read_tables(struct cursor *file)
{
    struct cursor sections[SECTION_COUNT];
    read_header(file);
    find_sections(file, sections);
    read_strings(&sections[SECTION_STRINGS]);
    read_properties(&sections[SECTION_PROPERTIES]);
    read_dialects(&sections[SECTION_DIALECTS]);
    read_entry_sizes(&sections[SECTION_ENTRY_SIZES], &sections[SECTION_ENTRIES]);
    if (bytes_left(&sections[SECTION_RESOURCE_SIZES]))
        read_resources(&sections[SECTION_RESOURCE_SIZES], &sections[SECTION_RESOURCES]);
    return sections[SECTION_IR];
}
