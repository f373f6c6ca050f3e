/* stencils.c - writing an op from the text of an earlier one with the same attributes and types.
 *
 * A stencil is that text with a gap for each operand's name. One is cut the second time that such
 * an op is met, by printing the op aside.
 */
#include "op_syntax/emitter.h"

#include "ir/likeness.h"

enum { MOST_STENCILS = 1 << 13, LONGEST_STENCIL = 1024 };

/* What its text depends on. */
struct look {
    const inf_module *module;
    const inf_op *op;
    bool is_custom;
    const struct name *default_dialect;
};

struct stencil {
    struct look look;
    bool has_been_cut;
    const char *text; /* NULL if it has not, or the op is unfit for that */
    uint32_t length, gap_count;
    const struct gap *gaps;
};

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
static void cut_stencil(struct emitter *emitter, const inf_op *op, struct stencil *stencil)
{
    struct stencils *stencils = &emitter->stencils;
    struct writer *out = emitter->out, *aside = &stencils->aside;
    *aside = (struct writer){
        .heap = emitter->heap, .sink = refuse, .bytes = aside->bytes, .capacity = aside->capacity};
    stencils->model = op;
    stencils->gap_count = 0;
    emitter->out = emitter->printer.out = aside;
    print_form(emitter, op, stencil->look.is_custom);
    emitter->out = emitter->printer.out = out;
    stencils->model = NULL;
    stencil->has_been_cut = true;
    if (aside->failed || aside->length > LONGEST_STENCIL ||
        memchr(aside->bytes, '\n', aside->length))
        return;
    stencil->length = (uint32_t)aside->length;
    stencil->gap_count = stencils->gap_count;
    stencil->gaps =
        arena_copy(&stencils->arena, stencils->gaps, stencils->gap_count, sizeof(struct gap));
    if (stencil->gaps)
        stencil->text = arena_copy(&stencils->arena, aside->bytes, aside->length, 1);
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

static bool has_look(const void *stencil, const void *wanted)
{
    const struct look *a = &((const struct stencil *)stencil)->look, *b = wanted;
    return a->is_custom == b->is_custom && a->default_dialect == b->default_dialect &&
           ops_are_alike(a->module, a->op, b->op);
}

static const struct stencil *find_stencil(struct emitter *emitter, const inf_op *op, bool is_custom)
{
    struct stencils *stencils = &emitter->stencils;
    struct look look = {emitter->module, op, is_custom, emitter->default_dialect};
    uint64_t hash = likeness_hash(emitter->module, op);
    struct stencil *stencil = table_find(&stencils->table, hash, has_look, &look);
    if (stencil) {
        if (!stencil->has_been_cut && has_distinct_operands(op))
            cut_stencil(emitter, op, stencil);
        return stencil->text ? stencil : NULL;
    }
    if (stencils->table.count < MOST_STENCILS &&
        (stencil =
             arena_copy(&stencils->arena, &(struct stencil){.look = look}, 1, sizeof *stencil)))
        (void)table_insert(emitter->heap, &stencils->table, hash, stencil);
    return NULL;
}

bool print_by_stencil(struct emitter *emitter, const inf_op *op, bool is_custom)
{
    if (!op_is_flat(op) || op->operand_count > MOST_GAPS)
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
