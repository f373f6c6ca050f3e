/* iterators.c - `iterator_types`, as custom syntax writes it. */
#include "dialects/prelude/iterators.h"

static const struct member *iterators_member(const struct definition *definition)
{
    return definition_member(definition, span_of("iterator_types"));
}

static const struct definition *iterator_definition(const struct member *iterators)
{
    return constraint_storage(constraint_storage(iterators->constraint)->first)->definition;
}

static const struct enumeration *iterator_enum(const struct definition *iterator)
{
    return constraint_storage(iterator->members[0].constraint)->enumeration;
}

static const inf_attr *read_iterator(struct parser *parser, const struct definition *iterator,
                                     const inf_attr *written)
{
    if (written->kind != ATTR_STRING)
        return written;
    const struct enumeration *enumeration = iterator_enum(iterator);
    const struct enum_case *found = enum_case_named(enumeration, name_span(written->name));
    if (!found) {
        parse_error(parser, parser->cursor, E_INVALID_OP,
                    "an iterator is \"parallel\" or \"reduction\", not %s",
                    attr_text(parser->context, written));
        return NULL;
    }
    const inf_attr *value = attr_integer(parser->context, enumeration->storage, found->value);
    inf_attr attr = {ATTR_DIALECT, .count = 1, .items = &value, .definition = &iterator->kind};
    return value ? attr_get(parser->context, &attr) : NULL;
}

/* The traits, which stand at `start`, with attributes in place of the names of iterators. */
static const inf_attr *read_traits(struct parser *parser, const char *start,
                                   const struct member *member, const inf_attr *traits)
{
    const inf_attr *written =
        traits->kind == ATTR_DICTIONARY ? dictionary_find(traits, name_span(member->name)) : NULL;
    if (!written || written->kind != ATTR_ARRAY) {
        parse_error(parser, start, E_INVALID_OP,
                    "expected a dictionary with the array 'iterator_types'");
        return NULL;
    }
    const inf_attr **items = ARENA_ARRAY(&parser->scratch, const inf_attr *, written->count);
    for (uint32_t i = 0; items && i < written->count; i++) {
        bool repeats = i && written->items[i] == written->items[i - 1];
        items[i] = repeats ? items[i - 1]
                           : read_iterator(parser, iterator_definition(member), written->items[i]);
        if (!items[i])
            return NULL;
    }
    const inf_attr *iterators = items ? attr_array(parser->context, items, written->count) : NULL;
    return iterators ? dictionary_with(parser->context, traits, member->name, iterators) : NULL;
}

/* traits ::= dictionary | alias */
bool parse_loop_traits(struct parser *parser, struct op_draft *draft)
{
    const struct member *member = iterators_member(draft->definition);
    const char *start = parser->cursor;
    const inf_attr *traits = parse_attribute(parser);
    if (!traits)
        return false;
    struct question question = {.topic = member, .first = traits};
    if (!(draft->attributes = context_cached_answer(parser->context, &question)))
        draft->attributes = context_cache_answer(parser->context, &question,
                                                 read_traits(parser, start, member, traits));
    return draft->attributes;
}

void print_iterators(struct writer *out, const inf_op *op)
{
    const struct member *member = iterators_member(op_definition(op));
    const struct enumeration *enumeration = iterator_enum(iterator_definition(member));
    const inf_attr *iterators = op_property(op, member);
    write_string(out, "iterator_types = [");
    for (uint32_t i = 0; i < iterators->count; i++) {
        int64_t value = iterators->items[i]->items[0]->integer;
        if (i)
            write_string(out, ", ");
        write_char(out, '"');
        write_span(out, name_span(enum_case_valued(enumeration, value)->name));
        write_char(out, '"');
    }
    write_char(out, ']');
}
