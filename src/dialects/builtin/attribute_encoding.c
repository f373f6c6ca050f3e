/* attribute_encoding.c - the builtin attributes in bytecode. They are validated as in text. */
#include "dialects/builtin/encoding.h"
#include "type_syntax/literal.h"
#include "types/elements.h"

/* The variant of a code that is stored with one more part than its twin. */
enum { SHORT_FORM, LONG_FORM };

enum { MOST_COPIED_BYTES = 1 << 12 }; /* of dense elements; more stay in the file */

static const inf_attr *finish(struct cursor *cursor, const inf_attr *description)
{
    return has_failed(cursor) ? NULL : attr_get(cursor_context(cursor), description);
}

/* The text of a string attribute. */
static const struct name *read_name(struct cursor *cursor)
{
    const inf_attr *string = read_attribute_of_kind(cursor, ATTR_STRING);
    return string ? string->name : NULL;
}

typedef const inf_attr *item_reader(struct cursor *cursor);

/* Reads a list into the items of `owner`, after `first` that are left NULL. */
static const inf_attr **read_items(struct cursor *cursor, inf_attr *owner, uint32_t first,
                                   item_reader *read_item)
{
    owner->count = first + read_count(cursor);
    const inf_attr **items = CURSOR_ARRAY(cursor, const inf_attr *, owner->count);
    for (uint32_t i = first; items && i < owner->count; i++)
        items[i] = read_item(cursor);
    owner->items = items;
    return items;
}

/* Simple attributes */

static const inf_attr *read_array(struct cursor *cursor, int kind)
{
    inf_attr array = {.kind = (uint8_t)kind};
    read_items(cursor, &array, 0, read_attribute);
    return finish(cursor, &array);
}

/* dictionary ::= count (name:attribute value:attribute)* */
static const inf_attr *read_dictionary(struct cursor *cursor, int variant)
{
    (void)variant;
    uint32_t count = read_count(cursor);
    struct named_attr *entries = CURSOR_ARRAY(cursor, struct named_attr, count);
    for (uint32_t i = 0; i < count && !has_failed(cursor); i++) {
        entries[i].name = read_name(cursor);
        entries[i].value = read_attribute(cursor);
        afford(cursor, entries[i].name ? entries[i].name->length / 16 : 0);
    }
    const inf_attr *dictionary =
        has_failed(cursor) ? NULL : attr_dictionary(cursor_context(cursor), entries, count);
    for (uint32_t i = 0; dictionary && i < count; i++)
        insist(cursor, entries[i].name->length && (!i || entries[i].name != entries[i - 1].name),
               "a dictionary with an empty or repeated name");
    return dictionary;
}

/* string ::= string type? */
static const inf_attr *read_string_attribute(struct cursor *cursor, int form)
{
    const struct name *text = read_string(cursor);
    const inf_type *type = form == LONG_FORM ? read_type(cursor) : NULL;
    return finish(cursor, &(inf_attr){ATTR_STRING, .name = text,
                                      .type = type && type->kind != TYPE_NONE ? type : NULL});
}

static const inf_attr *read_nested_symbol(struct cursor *cursor)
{
    const inf_attr *symbol = read_attribute_of_kind(cursor, ATTR_SYMBOL);
    insist(cursor, symbol && !symbol->count, "a path inside a symbol's path");
    return symbol;
}

/* symbol ::= name:attribute (count symbol:attribute*)? */
static const inf_attr *read_symbol(struct cursor *cursor, int form)
{
    inf_attr symbol = {ATTR_SYMBOL, .name = read_name(cursor)};
    if (form == LONG_FORM)
        read_items(cursor, &symbol, 0, read_nested_symbol);
    return finish(cursor, &symbol);
}

static const inf_attr *read_unit_or_type(struct cursor *cursor, int kind)
{
    return finish(cursor,
                  &(inf_attr){(uint8_t)kind, .type = kind == ATTR_TYPE ? read_type(cursor) : NULL});
}

/* typed-number ::= type number */
static const inf_attr *read_typed_number(struct cursor *cursor, int interface)
{
    const inf_type *type = read_type(cursor);
    return insist(cursor, type && type->interfaces & interface, "a number of the wrong type")
               ? read_number(cursor, type)
               : NULL;
}

static const inf_attr *read_distinct(struct cursor *cursor, int kind)
{
    const inf_attr *wrapped = read_attribute(cursor);
    int64_t identity = (int64_t)++cursor_context(cursor)->distinct_count;
    return finish(cursor,
                  &(inf_attr){(uint8_t)kind, .integer = identity, .items = &wrapped, .count = 1});
}

/* Locations */

static const inf_attr *read_location(struct cursor *cursor)
{
    const inf_attr *location = read_attribute(cursor);
    insist(cursor, location && may_be_location(location), "an attribute that should be a location");
    return location;
}

/* file ::= name:attribute line:varint column:varint
 *        | name:attribute count (line (column (end-line? end-column)?)?)? */
static const inf_attr *read_file_location(struct cursor *cursor, int form)
{
    enum { LINE, COLUMN, END_LINE, END_COLUMN, PART_COUNT };
    uint32_t range[PART_COUNT] = {0};
    const struct name *file = read_name(cursor);
    uint32_t count = form == LONG_FORM ? read_count(cursor) : 2;
    if (!insist(cursor, count <= PART_COUNT, "a location with too many numbers"))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        range[i] = (uint32_t)read_varint(cursor);
    if (count < PART_COUNT) {
        range[END_COLUMN] = range[count > END_LINE ? END_LINE : COLUMN];
        range[END_LINE] = range[LINE];
    }
    return finish(cursor, &(inf_attr){ATTR_LOCATION, LOCATION_FILE, .name = file,
                                      .data = {(const char *)range, sizeof range}});
}

/* fused ::= count location* metadata:attribute? */
static const inf_attr *read_fused_location(struct cursor *cursor, int form)
{
    inf_attr stored = {0};
    const inf_attr **locations = read_items(cursor, &stored, 0, read_location);
    const inf_attr *metadata = form == LONG_FORM ? read_attribute(cursor) : NULL;
    for (uint32_t i = 0; !has_failed(cursor) && i < stored.count; i++)
        afford(cursor, locations[i]->count);
    return has_failed(cursor)
               ? NULL
               : fused_location(cursor->decoding->parser, metadata, locations, stored.count);
}

/* call-site ::= location location
 * named     ::= name:attribute location
 * unknown   ::= */
static const inf_attr *read_other_location(struct cursor *cursor, int kind)
{
    const inf_attr *items[2];
    inf_attr location = {ATTR_LOCATION, (uint8_t)kind, .items = items};
    if (kind == LOCATION_CALL_SITE) {
        items[location.count++] = read_location(cursor);
        items[location.count++] = read_location(cursor);
    } else if (kind == LOCATION_NAME) {
        location.name = read_name(cursor);
        const inf_attr *child = items[0] = read_location(cursor);
        location.count =
            child && (child->kind != ATTR_LOCATION || child->variant != LOCATION_UNKNOWN);
    }
    return finish(cursor, &location);
}

/* Elements */

/* dense-array ::= type length:varint blob */
static const inf_attr *read_dense_array(struct cursor *cursor, int kind)
{
    const inf_type *element = read_type(cursor);
    uint32_t length = read_count(cursor);
    struct span data = read_blob(cursor);
    insist(cursor,
           element && is_array_element(element) && data.length == length * scalar_size(element),
           "an array that does not fit its type");
    return finish(cursor,
                  &(inf_attr){(uint8_t)kind, .type = element, .integer = length, .data = data});
}

static const inf_type *read_shaped_type(struct cursor *cursor)
{
    const inf_type *type = read_type(cursor);
    return insist(cursor, type && type_is_shaped(type), "elements with no shaped type") ? type
                                                                                        : NULL;
}

static const inf_type *read_static_type(struct cursor *cursor)
{
    const inf_type *type = read_shaped_type(cursor);
    return insist(cursor, type && type_has_static_shape(type), "elements with no static shape")
               ? type
               : NULL;
}

static const inf_attr *read_resource(struct cursor *cursor, int kind)
{
    inf_attr resource = {(uint8_t)kind, .type = read_shaped_type(cursor)};
    resource.name = read_resource_key(cursor);
    return finish(cursor, &resource);
}

/* Some tools that are newer than MLIR 22 give each bit a byte. */
static bool is_unpacked(const inf_type *type, struct span raw)
{
    if (!element_layout(type).packed || (raw.length != 1 && raw.length != dense_count(type)) ||
        dense_raw_fits(type, raw.length, (unsigned char)*raw.start))
        return false;
    for (size_t i = 0; i < raw.length; i++)
        if (raw.start[i] & ~1)
            return false;
    return true;
}

/* dense ::= type blob */
static const inf_attr *read_dense_numbers(struct cursor *cursor, int kind)
{
    inf_context *ctx = cursor_context(cursor);
    const inf_type *type = read_static_type(cursor);
    struct span raw = read_blob(cursor);
    if (type && !has_failed(cursor) && is_unpacked(type, raw))
        return attr_dense_bytes(ctx, type, (const unsigned char *)raw.start, raw.length);
    if (!insist(cursor,
                type && element_layout(type).scalar &&
                    dense_raw_fits(type, raw.length, (unsigned char)*raw.start),
                "elements that do not fit their type"))
        return NULL;
    if (raw.length <= MOST_COPIED_BYTES || raw.length == element_layout(type).size ||
        dense_count(type) <= DENSE_MOST_LISTED)
        return attr_dense_raw(ctx, type, (const unsigned char *)raw.start, raw.length);
    if (!context_keep_source(ctx, cursor->decoding->parser->source))
        return NULL;
    return finish(
        cursor, &(inf_attr){(uint8_t)kind, DENSE_RAW, .borrowed = true, .type = type, .data = raw});
}

/* dense-strings ::= type is-splat:varint string* */
static const inf_attr *read_dense_strings(struct cursor *cursor, int variant)
{
    (void)variant;
    const inf_type *type = read_static_type(cursor);
    if (!insist(cursor, type && !element_layout(type).scalar, "strings where numbers belong"))
        return NULL;
    uint32_t count = checked_count(cursor, read_varint(cursor) ? 1 : dense_count(type));
    const inf_attr **strings = CURSOR_ARRAY(cursor, const inf_attr *, count);
    for (uint32_t i = 0; strings && i < count; i++)
        strings[i] = read_string_attribute(cursor, SHORT_FORM);
    return has_failed(cursor) ? NULL
                              : attr_dense_strings(cursor_context(cursor), type, strings, count);
}

/* Whether `indices`, which has the right shape, lies inside `type`. */
static bool has_valid_indices(struct cursor *cursor, const inf_type *type, const inf_attr *indices)
{
    size_t rank = (size_t)type->rank;
    uint64_t count = dense_count(indices->type);
    if (count && dense_is_splat(indices))
        count = rank;
    int64_t *coordinates = afford(cursor, count) ? CURSOR_ARRAY(cursor, int64_t, count) : NULL;
    bool is_valid = coordinates && dense_read_integers(indices, coordinates, count);
    for (size_t i = 0; is_valid && i < count; i++)
        is_valid = coordinates[i] >= 0 && coordinates[i] < type->sizes[i % rank];
    return is_valid;
}

/* sparse ::= type indices:attribute values:attribute */
static const inf_attr *read_sparse(struct cursor *cursor, int kind)
{
    const inf_type *type = read_static_type(cursor);
    const inf_attr *indices = read_attribute_of_kind(cursor, ATTR_DENSE);
    const inf_attr *values = read_attribute_of_kind(cursor, ATTR_DENSE);
    if (!insist(cursor,
                values && values->type->element == type->element && indices->type->rank > 0 &&
                    indices->type->element->width == 64,
                "sparse elements of the wrong types") ||
        !check_sparse_shapes(cursor->decoding->parser, cursor->at, type, indices->type,
                             values->type))
        return NULL;
    insist(cursor, has_valid_indices(cursor, type, indices), "a sparse index out of bounds");
    const inf_attr *parts[] = {indices, values};
    return finish(cursor, &(inf_attr){(uint8_t)kind, .type = type, .items = parts, .count = 2});
}

const struct code_reader builtin_attribute_readers[BUILTIN_ATTRIBUTE_CODES] = {
    [ARRAY_ATTRIBUTE] = {.read_attribute = read_array, .variant = ATTR_ARRAY},
    [DICTIONARY_ATTRIBUTE] = {.read_attribute = read_dictionary},
    [STRING_ATTRIBUTE] = {.read_attribute = read_string_attribute, .variant = SHORT_FORM},
    [TYPED_STRING_ATTRIBUTE] = {.read_attribute = read_string_attribute, .variant = LONG_FORM},
    [SYMBOL_ATTRIBUTE] = {.read_attribute = read_symbol, .variant = SHORT_FORM},
    [SYMBOL_PATH_ATTRIBUTE] = {.read_attribute = read_symbol, .variant = LONG_FORM},
    [TYPE_ATTRIBUTE] = {.read_attribute = read_unit_or_type, .variant = ATTR_TYPE},
    [UNIT_ATTRIBUTE] = {.read_attribute = read_unit_or_type, .variant = ATTR_UNIT},
    [INTEGER_ATTRIBUTE] = {.read_attribute = read_typed_number, .variant = TYPE_INTEGER_LIKE},
    [FLOAT_ATTRIBUTE] = {.read_attribute = read_typed_number, .variant = TYPE_FLOAT_LIKE},
    [CALL_SITE_LOCATION] = {.read_attribute = read_other_location, .variant = LOCATION_CALL_SITE},
    [FILE_LOCATION] = {.read_attribute = read_file_location, .variant = SHORT_FORM},
    [FUSED_LOCATION] = {.read_attribute = read_fused_location, .variant = SHORT_FORM},
    [ANNOTATED_LOCATION] = {.read_attribute = read_fused_location, .variant = LONG_FORM},
    [NAME_LOCATION] = {.read_attribute = read_other_location, .variant = LOCATION_NAME},
    [UNKNOWN_LOCATION] = {.read_attribute = read_other_location, .variant = LOCATION_UNKNOWN},
    [RESOURCE_ATTRIBUTE] = {.read_attribute = read_resource, .variant = ATTR_RESOURCE},
    [DENSE_ARRAY_ATTRIBUTE] = {.read_attribute = read_dense_array, .variant = ATTR_DENSE_ARRAY},
    [DENSE_ATTRIBUTE] = {.read_attribute = read_dense_numbers, .variant = ATTR_DENSE},
    [DENSE_STRINGS_ATTRIBUTE] = {.read_attribute = read_dense_strings},
    [SPARSE_ATTRIBUTE] = {.read_attribute = read_sparse, .variant = ATTR_SPARSE},
    [DISTINCT_ATTRIBUTE] = {.read_attribute = read_distinct, .variant = ATTR_DISTINCT},
    [RANGE_LOCATION] = {.read_attribute = read_file_location, .variant = LONG_FORM},
};
