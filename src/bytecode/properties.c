/* properties.c - reading and writing an op's properties by its definition.
 *
 * The file does not say which property is which. MLIR stores an op's attributes in the order of
 * their names, with a flag on each that may be absent, and then whatever is not an attribute to it.
 */
#include "op_syntax/properties.h"
#include "bytecode/decoder.h"
#include "bytecode/encoder_parts.h"
#include "bytecode/foreign_properties.h"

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

static const struct member *flag_member(const struct encoding *encoding, const inf_op *op)
{
    const char *flag = encoding ? encoding->flag_property : NULL;
    return flag ? definition_member(op_definition(op), span_of(flag)) : NULL;
}

static bool may_be_absent(const struct member *member)
{
    return member->arity == ARITY_OPTIONAL || member->fallback;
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
        bool is_present = true;
        uint64_t index =
            may_be_absent(member) ? read_flagged(cursor, &is_present) : read_varint(cursor);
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

static bool read_undefined(struct cursor cursor, inf_op *op, const inf_attr *attributes)
{
    const struct foreign_layout *layout = find_foreign_layout(op->kind->name);
    if (!follows_foreign_layout(&cursor, layout))
        return report_unsupported(&cursor,
                                  "cannot read the properties of '%s', which has no definition",
                                  op->kind->name->text);
    const inf_attr *properties = read_foreign_properties(&cursor, layout);
    return properties &&
           set_generic_attributes(&decoder_of(&cursor)->text, op, properties, attributes);
}

static bool read_native(struct cursor cursor, inf_op *op, const struct stored_dialect *dialect,
                        const inf_attr *attributes)
{
    const char *name = op->kind->name->text;
    if (!op_has(op, OP_REGISTERED))
        return read_undefined(cursor, op, attributes);
    if (op_has(op, OP_NATIVE_PROPERTIES))
        return report_unsupported(
            &cursor, "cannot read the properties of '%s', which have their own encoding", name);
    struct property_layout layout = {
        .cursor = cursor,
        .definition = op_definition(op),
        .flag = flag_member(dialect->encoding, op),
        .has_packed_segments = decoder_of(&cursor)->version >= VERSION_PACKED_SEGMENTS,
    };
    const inf_attr **items = CURSOR_ARRAY(&cursor, const inf_attr *, op->kind->property_count);
    if (!items || !op->kind->property_count || !read_members(&layout, items))
        return report_unsupported(&cursor,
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
    struct cursor contents = {cursor->decoding, cursor->at, cursor->at};
    if (stored)
        contents = (struct cursor){cursor->decoding, stored->start, stored->start + stored->length};
    const struct encoding *encoding = name->dialect->encoding;
    if (encoding && encoding->ops) {
        attributes =
            encoding->ops->read_attributes(&contents, name->mnemonic, op->kind, attributes);
        return attributes && set_generic_attributes(text, op, NULL, attributes);
    }
    if (!stored)
        return set_generic_attributes(text, op, NULL, attributes);
    if (name->was_registered)
        return afford(cursor, stored->length) &&
               read_native(contents, op, name->dialect, attributes);
    const inf_attr *properties = read_attribute(&contents);
    return properties && afford(cursor, properties->count) &&
           set_generic_attributes(text, op, properties, attributes);
}

/* Only an op with a flag is written by its layout; see describe_plainly. */
bool put_native_properties(struct encoder *encoder, const inf_op *op)
{
    const struct definition *definition = op_definition(op);
    if (op_has(op, OP_NATIVE_PROPERTIES))
        encoder_refuse(encoder, E_BYTECODE,
                       "cannot write the properties of '%s', which have their own encoding",
                       op->kind->name->text);
    struct property_layout layout = {
        .definition = definition,
        .flag =
            flag_member(find_encoding(encoder->context, name_span(definition->dialect->name)), op),
        .has_packed_segments = true,
    };
    if (!layout.flag)
        return false;
    for (const struct member *member = NULL; (member = next_stored(&layout, member));) {
        const inf_attr *value = op_property(op, member);
        if (may_be_absent(member))
            put_optional_attribute(encoder, value);
        else
            put_attribute(encoder, value);
    }
    const inf_attr *flag = op_property(op, layout.flag);
    put_byte(encoder, flag && flag != attr_bool(encoder->context, false));
    const struct member *segments[] = {definition->operand_segments, definition->result_segments};
    for (size_t role = 0; role < COUNT_OF(segments); role++) {
        const inf_attr *lengths = segments[role] ? op_property(op, segments[role]) : NULL;
        if (lengths)
            put_flagged(encoder, (uint64_t)lengths->integer, false);
        for (uint32_t i = 0; lengths && i < lengths->integer; i++)
            put_varint(encoder, (uint64_t)dense_array_at(lengths, i));
    }
    return true;
}
