/* specialization.c - keeping a recorded run, and executing it for another op. */
#include "caches/specialization.h"

#include "caches/outline.h"
#include "interpreter/members.h"

enum { MOST_RECORDINGS = 48 }; /* of one outline, kept or not */

/* A recording, and the state in which its run ended. */
struct specialization {
    struct instruction *instructions;
    uint32_t count;
    struct findings findings;
    unsigned relied_on;
    const struct cell *cells;
    struct partial_type **partials;
    struct partial_type *arguments; /* that it narrows; each one's `operand` is its position */
    struct open_size *open_sizes;
};

/* A size in those partial types that an execution sets. */
struct open_size {
    inf_term term;
    struct open_size *next;
};

struct family {
    struct specialization *first;
    uint32_t recordings;
};

/* Too large for the stack of a deep walk. Runs of ops do not nest, so one serves a context. */
struct workbench {
    struct outline outline;
    struct recorder recorder;
    bool is_in_use;
};

/* Keeping */

struct keeper {
    struct arena *arena;
    struct specialization *specialization;
    bool has_failed;
};

static void *keep_bytes(struct keeper *keeper, const void *items, size_t count, size_t item_size)
{
    void *kept = arena_copy(keeper->arena, items, count, item_size);
    keeper->has_failed |= !kept;
    return kept;
}

static const inf_term **keep_sizes(struct keeper *keeper, const inf_term *const *sizes,
                                   size_t count)
{
    const inf_term **kept = sizes ? keep_bytes(keeper, sizes, count, sizeof *sizes) : NULL;
    for (size_t i = 0; kept && i < count; i++) {
        struct open_size size = {*sizes[i], keeper->specialization->open_sizes};
        struct open_size *copy = keep_bytes(keeper, &size, 1, sizeof size);
        if (!copy)
            return NULL;
        if (size.term.slot)
            keeper->specialization->open_sizes = copy;
        keeper->has_failed |= !size.term.slot && size_is_symbolic(size.term.size);
        kept[i] = &copy->term;
    }
    return kept;
}

/* Its parts are read only if it is a result's or has changed. */
static struct partial_type *keep_partial(struct keeper *keeper, const struct partial_type *partial,
                                         bool is_result)
{
    struct partial_type *kept = keep_bytes(keeper, partial, 1, sizeof *partial);
    if (!kept || !(is_result || partial->changed))
        return kept;
    keeper->has_failed |= !partial->is_open || partial->members || partial->holding.items;
    if (keeper->has_failed)
        return NULL;
    size_t rank = partial->rank == UNRANKED ? 0 : (size_t)partial->rank;
    kept->sizes = keep_sizes(keeper, partial->sizes, rank);
    kept->layout = keep_sizes(keeper, partial->layout, rank + 1);
    kept->origins = keep_bytes(keeper, partial->origins, rank, sizeof(cell_set));
    inf_term *contents =
        partial->contents ? keep_bytes(keeper, partial->contents, 1, sizeof *contents) : NULL;
    if (contents)
        contents->items = keep_sizes(keeper, contents->items, contents->count);
    kept->contents = contents;
    return kept;
}

/* Of the values other than the op's own, the outline covers only arguments that are as written. */
static void keep_arguments(struct keeper *keeper, const inf_rule *rule, const inf_block *entry,
                           uint64_t plain)
{
    struct partial_type **last = &keeper->specialization->arguments;
    for (const struct partial_type *partial = rule->live; partial; partial = partial->next_live) {
        const struct value *value = &rule->module->values.items[partial->value];
        keeper->has_failed |= partial->is_open && (value->owner != entry || value->position >= 64 ||
                                                   !(plain >> value->position & 1));
        if (!partial->changed || !(*last = keep_partial(keeper, partial, false)))
            continue;
        (*last)->operand = value->position;
        last = &(*last)->next_live;
        *last = NULL;
    }
}

static void keep_ending(struct keeper *keeper, const inf_rule *rule)
{
    struct specialization *kept = keeper->specialization;
    uint32_t count = rule->op->operand_count + rule->op->result_count;
    kept->cells = keep_bytes(keeper, rule->cells, rule->cell_count, sizeof *rule->cells);
    kept->partials = keep_bytes(keeper, rule->partials, count, sizeof(struct partial_type *));
    for (uint32_t i = 0; kept->partials && i < count; i++)
        if (rule->partials[i])
            kept->partials[i] = keep_partial(keeper, rule->partials[i],
                                             i >= rule->op->operand_count && rule_solves_op(rule));
}

/* Where a recording branches off the tree, or NULL if it does so anywhere but at a guard. */
static struct specialization **find_fork(struct family *family, const struct recorder *recorder)
{
    struct specialization **fork = &family->first;
    for (uint32_t i = 0; *fork;) {
        if (i == (*fork)->count || i == recorder->count)
            return NULL;
        struct instruction *old = &(*fork)->instructions[i];
        if (!instructions_are_alike(old, &recorder->instructions[i]))
            return NULL;
        if (old->observed == recorder->instructions[i].observed)
            i++;
        else
            fork = &old->otherwise;
    }
    return fork;
}

static void keep_recording(const inf_rule *rule, const struct rule_part *part,
                           const struct workbench *bench, struct arena *arena,
                           struct family *family)
{
    const struct recorder *recorder = &bench->recorder;
    struct specialization **fork = find_fork(family, recorder);
    struct keeper keeper = {arena, fork ? ARENA_NEW(arena, struct specialization) : NULL, false};
    struct specialization *kept = keeper.specialization;
    if (!kept)
        return;
    kept->count = recorder->count;
    kept->instructions =
        keep_bytes(&keeper, recorder->instructions, kept->count, sizeof(struct instruction));
    kept->findings = rule->findings;
    if (rule->dataflow) {
        kept->relied_on = rule->dataflow->relied_on;
        keep_ending(&keeper, rule);
        keep_arguments(&keeper, rule, part->entry, bench->outline.plain_arguments);
    }
    if (!keeper.has_failed)
        *fork = kept;
}

static bool record(inf_rule *rule, const struct rule_part *part, struct workbench *bench,
                   struct arena *arena, struct family *family)
{
    struct recorder *recorder = rule->recorder = &bench->recorder;
    recorder->slots = bench->outline.slots;
    recorder->input_count = bench->outline.input_count;
    recorder->count = recorder->size_uses = recorder->last_statement = 0;
    family->recordings++;
    unsigned relied_on = rule->dataflow ? rule->dataflow->relied_on : 0;
    if (rule->dataflow)
        rule->dataflow->relied_on = 0;
    bench->is_in_use = true;
    bool succeeded = part->run(rule, part->user);
    bench->is_in_use = false;
    if (succeeded && rule->recorder && !rule->unrepeatable && !rule->context->heap.exhausted)
        keep_recording(rule, part, bench, arena, family);
    if (recorder->count == MOST_INSTRUCTIONS)
        family->recordings = MOST_RECORDINGS;
    if (rule->dataflow)
        rule->dataflow->relied_on |= relied_on;
    rule->recorder = NULL;
    return succeeded;
}

/* Executing */

/* The one whose guards the op passes, or NULL. Leaves what it computes in the outline. */
static const struct specialization *execute(inf_rule *rule, const struct specialization *current,
                                            struct outline *outline)
{
    const inf_size *sizes = outline->sizes;
    inf_size *results = outline->sizes + outline->input_count + 1;
    for (uint32_t i = 0; i < current->count; i++) {
        const struct instruction *instruction = &current->instructions[i];
        inf_size operands[PRIMITIVE_OPERANDS];
        for (uint32_t j = 0; j < PRIMITIVE_OPERANDS; j++)
            operands[j] = sizes[instruction->slots[j]] | instruction->constants[j];
        results[i] = instruction->function(rule, operands);
        while (instruction->kind != INSTRUCTION_COMPUTE &&
               instruction->observed != observable(results[i])) {
            if (!(current = instruction->otherwise))
                return NULL;
            instruction = &current->instructions[i];
        }
    }
    return current;
}

/* Puts the run in the state in which the recorded one ended, but with this op's values and sizes.
 */
static void restore_ending(inf_rule *rule, const struct specialization *specialization,
                           const inf_block *entry, const inf_size *sizes)
{
    rule->findings = specialization->findings;
    rule->findings.answer.size =
        rule->findings.answer.slot ? sizes[rule->findings.answer.slot] : rule->findings.answer.size;
    if (!rule->dataflow)
        return;
    rule->dataflow->relied_on |= specialization->relied_on;
    rule->kept_cells = specialization->cells;
    rule->partials = specialization->partials;
    rule->live = specialization->arguments;
    for (struct open_size *size = specialization->open_sizes; size; size = size->next)
        size->term.size = sizes[size->term.slot];
    for (uint32_t i = 0; i < rule->op->operand_count + rule->op->result_count; i++) {
        if (!rule->partials[i])
            continue;
        rule->partials[i]->value = op_value(rule->op, i);
        rule->partials[i]->fact = rule_fact(rule, i);
    }
    for (struct partial_type *argument = rule->live; argument; argument = argument->next_live) {
        argument->value = entry->arguments[argument->operand];
        argument->fact = dataflow_fact(rule->dataflow, argument->value);
    }
}

static struct workbench *free_workbench(inf_context *ctx)
{
    struct engine *engine = ctx->engine;
    if (!engine->workbench) {
        struct workbench *bench = engine->workbench = arena_allocate(&engine->arena, sizeof *bench);
        if (!bench)
            return NULL;
        bench->is_in_use = false;
        bench->outline.sizes[0] = 0;
    }
    return engine->workbench->is_in_use ? NULL : engine->workbench;
}

bool run_specialized(inf_rule *rule, const struct rule_part *part)
{
    struct engine *engine = rule->context->engine;
    struct dataflow_state *dataflow = rule->dataflow;
    struct arena *arena = dataflow ? &dataflow->arena : &engine->arena;
    struct table *table = dataflow ? &dataflow->specializations : &engine->specializations;

    /* What sets a constant or a symbol apart is an attribute, which no outline leaves out. */
    struct workbench *bench = rule->unrepeatable || op_has(rule->op, OP_CONSTANT | OP_SYMBOL)
                                  ? NULL
                                  : free_workbench(rule->context);
    struct cache_entry *entry = bench && outline_op(rule, part, &bench->outline)
                                    ? cache_add(arena, table, &bench->outline.key)
                                    : NULL;
    if (entry && !entry->value)
        entry->value = ARENA_NEW(arena, struct family);
    struct family *family = entry ? (struct family *)entry->value : NULL;
    if (family && family->first) {
        const struct specialization *found = execute(rule, family->first, &bench->outline);
        if (found) {
            restore_ending(rule, found, part->entry, bench->outline.sizes);
            return !rule->context->heap.exhausted;
        }
        rule_take_back(rule);
    }
    return family && family->recordings < MOST_RECORDINGS ? record(rule, part, bench, arena, family)
                                                          : part->run(rule, part->user);
}
