/* repeats.c - reading an op as a copy of an earlier one that was spelled the same way.
 *
 * Apart from the names of its values, a model has a few hundred different lines. The key of a line
 * is its text with each use replaced by that value's type, and so has all that parsing depends on.
 * An op is remembered only if it ended just where its line did, and left no other trace.
 */
#include "op_syntax/reader.h"

#include "type_syntax/blocks.h"
#include "type_syntax/scanner.h"

enum { MOST_REPEATS = 1 << 13 };

struct repeat {
    const inf_op *model;
    uint8_t uses[MOST_LINE_USES]; /* for each operand, which of the line's it is */
    uint32_t length;
    char key[];
};

/* Where the op that starts at `start` would end: before its location, or else with the line. NULL
 * if the line is long or opens a region. */
static const char *op_end(const struct parser *parser, const char *start)
{
    size_t room = (size_t)(parser->end - start);
    const char *end = memchr(start, '\n', room < LONGEST_LINE ? room : LONGEST_LINE);
    if (!end || end == start)
        return NULL;
    end -= end[-1] == '\r';
    if (end[-1] != ')')
        return end[-1] == '{' ? NULL : end;
    for (const char *at = start; (at = memchr(at, '(', (size_t)(end - at))); at++)
        if (at - start > 4 && memcmp(at - 4, " loc", 4) == 0)
            return at - 4;
    return end;
}

static char *append(char *key, const void *bytes, size_t length)
{
    return (char *)memcpy(key, bytes, length) + length;
}

/* The first use of the line that names the same value. */
static uint8_t first_use_of(const struct line *line, inf_value value)
{
    uint8_t use = 0;
    while (use < line->use_count && line->values[use] != value)
        use++;
    return use;
}

/* Adds the text from `at` to the line's end, by whole blocks of which a part may be kept. NULL if
 * some `%` is no use of a typed value. */
static char *append_text(struct op_reader *reader, struct line *line, const char *at, char *key)
{
    const char *end = line->end;
    while (at < end) {
        memcpy(key, at, BLOCK);
        unsigned sigils = find_in_block(at, '%', '%');
        const char *sigil = at + __builtin_ctz(sigils | 1U << BLOCK);
        if (sigil >= end)
            return key + (end - at);
        if (!sigils) {
            at += BLOCK;
            key += BLOCK;
            continue;
        }
        key += sigil + 1 - at;
        inf_value value = peek_value(reader, sigil, &at);
        const inf_type *type = value_type(reader->module, value);
        if (!type || line->use_count == MOST_LINE_USES)
            return NULL;
        *key++ = (char)first_use_of(line, value);
        key = append(key, &type, sizeof type);
        line->values[line->use_count++] = value;
    }
    return key;
}

/* Optional syntax looks at the token after the op, so that is part of the key. Leaves the cursor
 * there. */
static bool make_key(struct op_reader *reader, struct line *line, uint32_t named_results)
{
    struct parser *parser = &reader->parser;
    line->use_count = 0;
    char *key = append_text(reader, line, parser->cursor, line->key);
    if (!key)
        return false;
    parser_advance(parser, line->end);
    size_t follower = (size_t)(identifier_end(parser->cursor) - parser->cursor);
    if (follower > LONGEST_FOLLOWER)
        return false;
    *key++ = '\n';
    *key++ = *parser->cursor;
    for (size_t copied = 0; copied < follower; copied += BLOCK)
        memcpy(key + copied, parser->cursor + copied, BLOCK);
    key += follower;
    key = append(key, &reader->default_dialect, sizeof reader->default_dialect);
    key = append(key, &named_results, sizeof named_results);
    line->length = (uint32_t)(key - line->key);
    line->hash = hash_bytes(line->key, line->length);
    return true;
}

static bool has_key(const void *item, const void *wanted)
{
    const struct repeat *repeat = item;
    const struct line *line = wanted;
    return repeat->length == line->length && memcmp(repeat->key, line->key, line->length) == 0;
}

/* `user` is the op whose syntax implies all these. */
static bool place_implied(void *user, inf_op *op)
{
    op->offset = ((const inf_op *)user)->offset;
    for (uint32_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            block->offset = op->offset;
    return true;
}

static bool copy_implied_regions(struct op_reader *reader, const inf_op *model, inf_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++)
        if (!region_clone(reader->module, &op_regions(model)[i], &op_regions(op)[i],
                          &reader->repeats.copies))
            return false;
    return op_walk(op, place_implied, op);
}

static inf_op *copy_model(struct op_reader *reader, const char *start, const struct repeat *repeat)
{
    const inf_op *model = repeat->model;
    struct op_counts counts = {model->operand_count, model->result_count, model->region_count, 0};
    inf_op *op = create_op_at(reader, start, model->kind, counts);
    if (!op)
        return NULL;
    op->properties = model->properties;
    op->attributes = model->attributes;
    for (uint32_t i = 0; i < counts.operands; i++)
        op->operands[i] = reader->repeats.line.values[repeat->uses[i]];
    struct value *values = reader->module->values.items;
    for (uint32_t i = 0; i < counts.results; i++)
        values[op->first_result + i].type = values[model->first_result + i].type;
    return !counts.regions || copy_implied_regions(reader, model, op) ? op : NULL;
}

/* Grows whenever reading leaves a trace outside the op, or depends on more than the key. */
static uint32_t count_traces(const struct op_reader *reader)
{
    const struct diagnostics *diagnostics = &reader->context->diagnostics;
    return diagnostics->error_count + diagnostics->warning_count +
           reader->parser.unrepeatable_uses + reader->names.region_count + reader->postponed.count;
}

bool accept_repeated_op(struct op_reader *reader, uint32_t named_results, inf_op **op)
{
    struct parser *parser = &reader->parser;
    struct line *line = &reader->repeats.line;
    const char *start = parser->cursor, *previous_end = parser->previous_end;
    if (!(line->end = op_end(parser, start)))
        return false;
    bool is_keyed = make_key(reader, line, named_results);
    const struct repeat *repeat =
        is_keyed ? table_find(&reader->repeats.table, line->hash, has_key, line) : NULL;
    if (repeat) {
        *op = copy_model(reader, start, repeat);
        return true;
    }
    line->end = is_keyed ? line->end : NULL;
    line->traces = count_traces(reader);
    parser->cursor = start;
    parser->previous_end = previous_end;
    return false;
}

/* With an operand for each `%`, none of those stood in a string. */
static bool can_repeat(const struct op_reader *reader, const inf_op *op)
{
    const struct line *line = &reader->repeats.line;
    return line->end == reader->parser.previous_end && line->traces == count_traces(reader) &&
           op->operand_count == line->use_count && !op->successor_count && !reader->broken_kind;
}

bool remember_op(struct op_reader *reader, const inf_op *op)
{
    struct repeats *repeats = &reader->repeats;
    struct line *line = &repeats->line;
    bool is_wanted = can_repeat(reader, op) && repeats->table.count < MOST_REPEATS &&
                     !reader->parser.context->caches_nothing;
    line->end = NULL;
    if (!is_wanted)
        return true;
    struct repeat *repeat = arena_allocate(&repeats->arena, sizeof *repeat + line->length);
    if (!repeat)
        return false;
    repeat->model = op;
    for (uint32_t i = 0; i < op->operand_count; i++)
        repeat->uses[i] = first_use_of(line, op->operands[i]);
    repeat->length = line->length;
    memcpy(repeat->key, line->key, line->length);
    return table_insert(reader->heap, &repeats->table, line->hash, repeat);
}

void repeats_release(struct op_reader *reader)
{
    table_release(reader->heap, &reader->repeats.table);
    map_release(reader->heap, &reader->repeats.copies);
    arena_release(&reader->repeats.arena);
}
