/* properties.c - decoding an op's properties by its definition.
 *
 * The file does not say which property is which. MLIR stores an op's attributes in the order of
 * their names, with a flag on each that may be absent, and then whatever is not an attribute to it.
 */
#include "op_syntax/properties.h"
#include "bytecode/decoder.h"

enum { WIDEST_SEGMENT_INDEX = 8 };

struct property_layout {
    struct cursor cursor;
    const struct definition *definition;
    const struct member *flag; /* the encoding's `flag_property`, if the op has it */
    bool has_packed_segments;
};

/* The name that places a member among the stored attributes; NULL if it is not one of them. */
static const char *sorting_name(const struct property_layout *layout, const struct member *member)
{
    if (member->role != ROLE_ATTRIBUTE || member == layout->flag)
        return NULL;
    if (member == layout->definition->operand_segments)
        return layout->has_packed_segments ? NULL : "operand_segment_sizes";
    if (member == layout->definition->result_segments)
        return layout->has_packed_segments ? NULL : "result_segment_sizes";
    return member->name->text;
}

/* The attribute that is stored after `previous`, or first if that is NULL. */
static const struct member *next_stored(const struct property_layout *layout,
                                        const struct member *previous)
{
    const char *floor = previous ? sorting_name(layout, previous) : "", *least = NULL;
    const struct member *next = NULL;
    for (uint32_t i = 0; i < layout->definition->member_count; i++) {
        const char *name = sorting_name(layout, &layout->definition->members[i]);
        if (name && strcmp(name, floor) > 0 && (!least || strcmp(name, least) < 0)) {
            least = name;
            next = &layout->definition->members[i];
        }
    }
    return next;
}

/* segments ::= (count, is-sparse):varint (length:varint* | bits:varint (length, index):varint*) */
static const inf_attr *read_segments(struct cursor *cursor, uint32_t member_count)
{
    inf_context *ctx = cursor_context(cursor);
    const inf_type *i32 = type_integer(ctx, 32, SIGNLESS);
    int64_t *lengths = CURSOR_ARRAY(cursor, int64_t, member_count);
    bool is_sparse;
    uint32_t count = checked_count(cursor, read_flagged(cursor, &is_sparse));
    uint64_t bits = is_sparse && count ? read_varint(cursor) : 0;
    if (!lengths || !i32 || bits > WIDEST_SEGMENT_INDEX)
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t item = read_varint(cursor), index = is_sparse ? item & ((1u << bits) - 1) : i;
        if (index >= member_count)
            return NULL;
        lengths[index] = (int64_t)(item >> bits);
    }
    return attr_dense_array(ctx, i32, lengths, member_count);
}

/* False if what is stored does not have the layout. */
static bool read_members(struct property_layout *layout, const inf_attr **items)
{
    struct cursor *cursor = &layout->cursor;
    const struct definition *definition = layout->definition;
    for (const struct member *member = NULL; (member = next_stored(layout, member));) {
        if (!bytes_left(cursor))
            return false;
        bool is_present = true, has_flag = member->arity == ARITY_OPTIONAL || member->fallback;
        uint64_t index = has_flag ? read_flagged(cursor, &is_present) : read_varint(cursor);
        if (index >= decoder_of(cursor)->attribute_count ||
            (is_present && !(items[member->position] = attribute_at(cursor, index))))
            return false;
    }
    if (layout->flag && read_byte(cursor))
        items[layout->flag->position] = attr_unit(cursor_context(cursor));
    const struct member *segments[] = {
        [ROLE_OPERAND] = definition->operand_segments, [ROLE_RESULT] = definition->result_segments};
    for (size_t role = 0; layout->has_packed_segments && role < COUNT_OF(segments); role++)
        if (segments[role] && !(items[segments[role]->position] =
                                    read_segments(cursor, definition->role_counts[role])))
            return false;
    return !bytes_left(cursor) && !has_failed(cursor);
}

static bool read_native(struct cursor cursor, inf_op *op, const struct stored_dialect *dialect,
                        const inf_attr *attributes)
{
    const char *name = op->kind->name->text;
    if (!op_has(op, OP_REGISTERED))
        return report_unsupported(&cursor, dialect->name,
                                  "cannot read the properties of '%s', which has no definition",
                                  name);
    if (op_has(op, OP_NATIVE_PROPERTIES))
        return report_unsupported(
            &cursor, dialect->name,
            "cannot read the properties of '%s', which have their own encoding", name);
    const char *flag = dialect->encoding ? dialect->encoding->flag_property : NULL;
    struct property_layout layout = {
        .cursor = cursor,
        .definition = op_definition(op),
        .flag = flag ? definition_member(op_definition(op), span_of(flag)) : NULL,
        .has_packed_segments = decoder_of(&cursor)->version >= VERSION_PACKED_SEGMENTS,
    };
    const inf_attr **items = CURSOR_ARRAY(&cursor, const inf_attr *, op->kind->property_count);
    if (!items || !op->kind->property_count || !read_members(&layout, items))
        return report_unsupported(&cursor, dialect->name,
                                  "the properties of '%s' are those of another version of '%s'",
                                  name, dialect->name->text);
    return set_attributes(&decoder_of(&cursor)->text, op, items, attributes);
}

bool decode_attributes(struct cursor *cursor, inf_op *op, const struct stored_op_name *name,
                       const struct span *stored, const inf_attr *attributes)
{
    struct op_parser *text = &decoder_of(cursor)->text;
    if (!afford(cursor, dictionary_count(attributes)))
        return false;
    if (!stored)
        return set_generic_attributes(text, op, NULL, attributes);
    struct cursor contents = {cursor->decoding, stored->start, stored->start + stored->length};
    if (name->was_registered)
        return afford(cursor, stored->length) &&
               read_native(contents, op, name->dialect, attributes);
    const inf_attr *properties = read_attribute(&contents);
    return properties && afford(cursor, properties->count) &&
           set_generic_attributes(text, op, properties, attributes);
}
