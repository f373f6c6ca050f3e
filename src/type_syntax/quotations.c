/* quotations.c - which aliases must be printed because opaque text names them.
 *
 * Text in the definition of an alias counts only if that alias is used in its turn. Neither the
 * answer nor its order depends on how the source arranged its aliases, so what is printed prints
 * the same again.
 */
#include "type_syntax/builtin_parser.h"

#include <stdlib.h>

enum need { NEEDED_NOWHERE, NEEDED_BY_LOCATIONS, NEEDED_BY_OPS };

/* An alias that is quoted, or whose definition quotes others. It follows all those. */
struct alias_record {
    struct quoted_alias alias;
    uint32_t first_use, use_end; /* in its definition */
    uint32_t depth;              /* of the quotations in it */
    enum need meaning, name;
};

struct alias_use {
    uint32_t record;
    bool is_quoted;
};

static uint64_t key_of(struct quoted_alias alias)
{
    return pointer_key(alias.name) + (alias.type != NULL);
}

static void raise_need(enum need *need, enum need least)
{
    *need = *need < least ? least : *need;
}

static void pass_need(struct quotations *quotations, struct alias_use use, enum need need)
{
    struct alias_record *record = &quotations->records.items[use.record];
    raise_need(&record->meaning, need);
    raise_need(&record->name, use.is_quoted ? need : NEEDED_NOWHERE);
}

static bool add_record(struct parser *parser, struct alias_record record)
{
    struct heap *heap = &parser->context->heap;
    struct quotations *quotations = &parser->quotations;
    return VECTOR_PUSH(heap, &quotations->records, record) &&
           map_put_number(heap, &quotations->numbers, key_of(record.alias),
                          quotations->records.count);
}

bool note_alias_use(struct parser *parser, struct quoted_alias alias, bool is_quoted)
{
    struct quotations *quotations = &parser->quotations;
    if (is_quoted && !map_get(&quotations->numbers, key_of(alias)).number &&
        !add_record(parser, (struct alias_record){.alias = alias}))
        return false;
    uint32_t number = (uint32_t)map_get(&quotations->numbers, key_of(alias)).number;
    if (!number || (!is_quoted && !quotations->records.items[number - 1].depth))
        return true;

    struct alias_use use = {number - 1, is_quoted};
    parser->unrepeatable_uses++;
    if (quotations->in_definition)
        return VECTOR_PUSH(&parser->context->heap, &quotations->uses, use);
    pass_need(quotations, use, quotations->in_location ? NEEDED_BY_LOCATIONS : NEEDED_BY_OPS);
    return true;
}

bool note_alias_definition(struct parser *parser, struct quoted_alias alias, uint32_t first_use)
{
    const struct quotations *quotations = &parser->quotations;
    struct alias_record record = {
        .alias = alias, .first_use = first_use, .use_end = quotations->uses.count};
    for (uint32_t i = first_use; i < record.use_end; i++) {
        struct alias_use use = quotations->uses.items[i];
        uint32_t depth = quotations->records.items[use.record].depth + use.is_quoted;
        record.depth = depth > record.depth ? depth : record.depth;
    }
    return !record.depth || add_record(parser, record);
}

static int compare_records(const void *left, const void *right)
{
    const struct alias_record *a = left, *b = right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    if (!a->alias.type != !b->alias.type)
        return a->alias.type ? -1 : 1;
    return strcmp(a->alias.name->text, b->alias.name->text);
}

const struct quoted_alias *take_quoted_aliases(struct parser *parser, struct arena *arena,
                                               uint32_t *count)
{
    struct quotations *quotations = &parser->quotations;
    struct alias_record *records = quotations->records.items;
    uint32_t record_count = quotations->records.count;
    for (uint32_t i = record_count; i--;)
        for (uint32_t j = records[i].first_use; j < records[i].use_end; j++)
            pass_need(quotations, quotations->uses.items[j], records[i].meaning);
    if (record_count)
        qsort(records, record_count, sizeof *records, compare_records);

    struct quoted_alias *aliases = ARENA_ARRAY(arena, struct quoted_alias, record_count);
    *count = 0;
    for (uint32_t i = 0; aliases && i < record_count; i++) {
        records[i].alias.is_for_locations = records[i].name == NEEDED_BY_LOCATIONS;
        if (records[i].name != NEEDED_NOWHERE)
            aliases[(*count)++] = records[i].alias;
    }
    return aliases;
}
