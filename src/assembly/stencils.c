/* stencils.c - writing an op from the text of an earlier one with the same attributes and types.
 *
 * A stencil is that text with a gap for each operand's name. One is cut the second time that such
 * an op is met, by printing the op aside.
 */
#include "assembly/emitter.h"

#include "rule/memo.h"

enum { MOST_STENCILS = 1 << 13, LONGEST_STENCIL = 1024 };

struct stencil {
    const char *text;
    uint32_t length, gap_count;
    struct gap gaps[];
};

/* The values of a memo for an op that has been met once, and for one that has no stencil. */
static const char met_once, uncut;

static bool refuse(void *user, const char *bytes, size_t length)
{
    (void)user, (void)bytes, (void)length;
    return false;
}

void leave_gap(struct emitter *emitter, inf_value value)
{
    struct stencils *stencils = &emitter->stencils;
    const inf_op *op = stencils->model;
    uint32_t operand = 0;
    while (operand < op->operand_count && op->operands[operand] != value)
        operand++;
    if (operand == op->operand_count || stencils->gap_count == MOST_GAPS)
        stencils->aside.failed = true;
    else
        stencils->gaps[stencils->gap_count++] =
            (struct gap){(uint32_t)stencils->aside.length, operand};
}

/* A line break would bring the model's own indentation with it. */
static const void *cut_stencil(struct emitter *emitter, const inf_op *op, bool is_custom)
{
    struct stencils *stencils = &emitter->stencils;
    struct writer *out = emitter->out, *aside = &stencils->aside;
    *aside =
        (struct writer){emitter->heap, refuse, .bytes = aside->bytes, .capacity = aside->capacity};
    stencils->model = op;
    stencils->gap_count = 0;
    emitter->out = emitter->printer.out = aside;
    print_form(emitter, op, is_custom);
    emitter->out = emitter->printer.out = out;
    stencils->model = NULL;
    if (aside->failed || aside->length > LONGEST_STENCIL ||
        memchr(aside->bytes, '\n', aside->length))
        return &uncut;
    size_t gaps_size = stencils->gap_count * sizeof(struct gap);
    struct stencil *stencil = arena_allocate(&stencils->arena, sizeof *stencil + gaps_size);
    const char *text = arena_copy(&stencils->arena, aside->bytes, aside->length, 1);
    if (!stencil || !text)
        return &uncut;
    *stencil = (struct stencil){text, (uint32_t)aside->length, stencils->gap_count};
    memcpy(stencil->gaps, stencils->gaps, gaps_size);
    return stencil;
}

/* A gap is told its operand by the value alone. */
static bool has_distinct_operands(const inf_op *op)
{
    for (uint32_t i = 1; i < op->operand_count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (op->operands[i] == op->operands[j])
                return false;
    return true;
}

static const struct stencil *find_stencil(struct emitter *emitter, const inf_op *op, bool is_custom)
{
    struct stencils *stencils = &emitter->stencils;
    struct key key;
    uint64_t purpose = is_custom ? pointer_key(emitter->default_dialect) | 1 : 0;
    if (!key_of_op(emitter->module, NULL, op, purpose, false, &key))
        return NULL;
    struct memo *memo = memo_find(&stencils->table, &key);
    if (!memo) {
        if (stencils->table.count < MOST_STENCILS &&
            (memo = memo_entry(&stencils->arena, &stencils->table, &key)))
            memo->value = &met_once;
        return NULL;
    }
    if (memo->value == &met_once && has_distinct_operands(op))
        memo->value = cut_stencil(emitter, op, is_custom);
    return memo->value == &met_once || memo->value == &uncut ? NULL : memo->value;
}

bool print_by_stencil(struct emitter *emitter, const inf_op *op, bool is_custom)
{
    if (op->region_count || op->successor_count || op->operand_count > MOST_GAPS)
        return false;
    const struct stencil *stencil = find_stencil(emitter, op, is_custom);
    if (!stencil)
        return false;
    uint32_t written = 0;
    for (const struct gap *gap = stencil->gaps; gap < stencil->gaps + stencil->gap_count; gap++) {
        write_bytes(emitter->out, stencil->text + written, gap->offset - written);
        print_use(emitter, op->operands[gap->operand]);
        written = gap->offset;
    }
    write_bytes(emitter->out, stencil->text + written, stencil->length - written);
    return true;
}

void stencils_release(struct emitter *emitter)
{
    table_release(emitter->heap, &emitter->stencils.table);
    arena_release(&emitter->stencils.arena);
    writer_release(&emitter->stencils.aside);
}
