/* build.c - drafts of ops: their parts, their inferred results, and the ops that they become. */
#include "analysis/slice.h"
#include "api/api.h"
#include "base/limits.h"
#include "definitions/registry.h"
#include "ir/symbols.h"
#include "verifier/counts.h"
#include "verifier/result_types.h"

/* A rule is asked about this many numbers of results from zero, and as many below that of its
 * operands. */
enum { COUNTS_TRIED = 64 };

struct inf_draft {
    inf_module *module;
    inf_block *block;
    const inf_op *next; /* NULL at the end of the block */
    const struct op_kind *kind;
    VECTOR(inf_value) operands;
    VECTOR(inf_block *) successors;
    VECTOR(inf_region *) regions;
    const inf_attr *attributes; /* a dictionary, properties included; or NULL */
    uint32_t location;          /* as an op has it */
    struct arena answers;
    bool uses_solver, failed;
};

inf_module *inf_module_create(inf_context *ctx)
{
    return inf_module_parse(ctx, "<module>", 1, "", 0, 0);
}

static bool check_count(inf_context *ctx, size_t count, size_t most, const char *what)
{
    return count <= most || API_ERROR(ctx, E_LIMIT, "there can be at most %zu %s", most, what);
}

inf_block *inf_region_add_block(inf_module *module, inf_region *region,
                                const inf_type *const *types, size_t count)
{
    if (!region || !check_count(module->context, count, INT32_MAX, "block arguments"))
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!types[i])
            return NULL;
    inf_block *block = block_create(module);
    if (!api_succeeded(module->context,
                       block && block_create_arguments(module, block, (uint32_t)count)))
        return NULL;
    for (size_t i = 0; i < count; i++)
        module->values.items[block->arguments[i]].type = types[i];
    region_append(region, block);
    api_note_edit(module);
    return block;
}

static const struct op_kind *find_kind(inf_context *ctx, struct span name)
{
    if (!name.length) {
        API_ERROR(ctx, E_UNKNOWN_OP, "an op needs a name");
        return NULL;
    }
    const struct op_kind *kind = registry_op(ctx, name);
    if (!kind || kind->traits & OP_REGISTERED)
        return kind;
    return verify_unregistered_op(ctx, (struct place){0}, name) ? kind : NULL;
}

inf_draft *inf_draft_create(inf_module *module, inf_block *block, const char *name)
{
    inf_context *ctx = module->context;
    const struct op_kind *kind = block ? find_kind(ctx, span_of(name)) : NULL;
    inf_draft *draft = api_succeeded(ctx, kind) ? heap_zeroed(&ctx->heap, 1, sizeof *draft) : NULL;
    if (draft)
        *draft =
            (inf_draft){.module = module, .block = block, .kind = kind, .answers.heap = &ctx->heap};
    return draft;
}

inf_draft *inf_draft_create_before(inf_module *module, inf_op *next, const char *name)
{
    if (next && !next->parent)
        API_ERROR(module->context, E_STRUCTURE, "no op can stand before the outermost");
    inf_draft *draft = next ? inf_draft_create(module, next->parent, name) : NULL;
    if (draft)
        draft->next = next;
    return draft;
}

void inf_draft_destroy(inf_draft *draft)
{
    if (!draft)
        return;
    struct heap *heap = draft->answers.heap;
    VECTOR_RELEASE(heap, &draft->operands);
    VECTOR_RELEASE(heap, &draft->successors);
    VECTOR_RELEASE(heap, &draft->regions);
    arena_release(&draft->answers);
    heap_free(heap, draft);
}

static bool note_part(inf_draft *draft, bool added)
{
    draft->failed |= !api_succeeded(draft->module->context, added);
    return !draft->failed;
}

bool inf_draft_add_operand(inf_draft *draft, inf_value value)
{
    if (!draft)
        return false;
    bool exists = api_has_value(draft->module, value) ||
                  API_ERROR(draft->module->context, E_UNDEFINED,
                            "operand %u of '%s' is not a value of its module",
                            draft->operands.count, draft->kind->name->text);
    return note_part(draft, exists && VECTOR_PUSH(draft->answers.heap, &draft->operands, value));
}

bool inf_draft_add_successor(inf_draft *draft, inf_block *block)
{
    return draft &&
           note_part(draft, block && VECTOR_PUSH(draft->answers.heap, &draft->successors, block));
}

bool inf_draft_set_attribute(inf_draft *draft, const char *name, const inf_attr *value)
{
    if (!draft)
        return false;
    inf_context *ctx = draft->module->context;
    bool is_named = *name || API_ERROR(ctx, E_INVALID_ATTRIBUTE, "an attribute needs a name");
    const struct name *key = is_named && value ? name_get(ctx, span_of(name)) : NULL;
    draft->attributes = key ? dictionary_with(ctx, draft->attributes, key, value) : NULL;
    return note_part(draft, draft->attributes);
}

bool inf_draft_set_location(inf_draft *draft, const inf_attr *location)
{
    if (!draft)
        return false;
    return note_part(draft, location && (draft->location = add_location(draft->module, location)) &&
                                (may_be_location(location) ||
                                 API_ERROR(draft->module->context, E_INVALID_ATTRIBUTE,
                                           "a location is written 'loc(...)'")));
}

bool inf_draft_use_solver(inf_draft *draft)
{
    if (!draft)
        return false;
    draft->uses_solver = true;
    return note_part(draft, true);
}

inf_region *inf_draft_add_region(inf_draft *draft)
{
    if (!draft)
        return NULL;
    inf_module *module = draft->module;
    inf_region *region = ARENA_NEW(&module->arena, inf_region);
    bool added =
        region &&
        check_count(module->context, draft->regions.count + 1, MOST_REGIONS, "regions of an op") &&
        VECTOR_PUSH(draft->answers.heap, &draft->regions, region);
    return note_part(draft, added) ? region : NULL;
}

/* Fills in defaults, and then the draft's attributes. */
static bool give_attributes(const inf_draft *draft, inf_op *op)
{
    inf_context *ctx = draft->module->context;
    const struct definition *definition = op_has(op, OP_REGISTERED) ? op_definition(op) : NULL;
    for (uint32_t i = 0; definition && i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role == ROLE_ATTRIBUTE &&
            !op_set_attribute(ctx, op, member->name, member_stored_default(member)))
            return false;
    }
    for (uint32_t i = 0; i < dictionary_count(draft->attributes); i++) {
        struct named_attr entry = dictionary_entry(draft->attributes, i);
        if (!op_set_attribute(ctx, op, entry.name, entry.value))
            return false;
    }
    return true;
}

/* The op sees its surroundings and holds the draft's blocks, but its own block does not list it. */
static inf_op *create_op(const inf_draft *draft, const inf_type *const *types, uint32_t count)
{
    inf_module *module = draft->module;
    inf_op *op = op_create(module, draft->kind,
                           (struct op_counts){draft->operands.count, count, draft->regions.count,
                                              draft->successors.count});
    if (!op || !give_attributes(draft, op))
        return NULL;
    op->location = draft->location;
    op->parent = draft->block;
    for (uint32_t i = 0; i < op->operand_count; i++)
        op->operands[i] = draft->operands.items[i];
    for (uint32_t i = 0; i < op->successor_count; i++)
        op_successors(op)[i] = draft->successors.items[i];
    for (uint32_t i = 0; i < op->region_count; i++)
        region_take(&op_regions(op)[i], draft->regions.items[i]);
    for (uint32_t i = 0; types && i < count; i++)
        module->values.items[op->first_result + i].type = types[i];
    return op;
}

/* An op that exists only while its rule is asked a question. */
struct draft_trial {
    inf_op *op;
    struct arena mark;
    uint32_t value_count, op_count;
};

static bool trial_begin(const inf_draft *draft, const inf_type *const *types, uint32_t count,
                        struct draft_trial *trial)
{
    const inf_module *module = draft->module;
    *trial = (struct draft_trial){NULL, module->arena, module->values.count, module->op_count};
    return (trial->op = create_op(draft, types, count));
}

static void trial_end(const inf_draft *draft, const struct draft_trial *trial)
{
    inf_module *module = draft->module;
    for (uint32_t i = 0; trial->op && i < draft->regions.count; i++)
        region_take(draft->regions.items[i], &op_regions(trial->op)[i]);
    if (draft->kind->traits & OP_SYMBOL_TABLE)
        symbols_forget(module);
    arena_rewind(&module->arena, &trial->mark);
    module->values.count = trial->value_count;
    module->op_count = trial->op_count;
}

static bool has_optional_results_only(const struct definition *definition)
{
    for (uint32_t i = 0; i < definition->member_count; i++)
        if (definition->members[i].role == ROLE_RESULT &&
            definition->members[i].arity == ARITY_VARIADIC)
            return false;
    return true;
}

/* The trial op has room for each count that is tried. Where the rule admits none, the least is
 * taken, so that inferring its results reports why. */
static bool probe_count(inf_module *module, inf_op *op, uint32_t least, uint32_t *count)
{
    const struct definition *definition = op_definition(op);
    uint32_t lists = definition->variadic_counts[ROLE_RESULT], admitted = 0;
    uint32_t most = has_optional_results_only(definition) ? least + lists : op->result_count;
    *count = least;
    for (uint32_t tried = least; tried <= most && admitted < 2; tried += lists) {
        op->result_count = tried;
        if ((tried <= least + COUNTS_TRIED || tried + 2 * COUNTS_TRIED >= most) &&
            admits_result_count(module, op) && !admitted++)
            *count = tried;
    }
    return admitted < 2 || API_ERROR(module->context, E_UNINFERRED,
                                     "the rule of '%s' does not determine how many results it has",
                                     op->kind->name->text);
}

static bool count_variadic_results(inf_draft *draft, inf_op *op, uint32_t least, uint32_t *count)
{
    const struct member *segments = op_definition(op)->result_segments;
    const inf_attr *lengths = segments ? op_property(op, segments) : NULL;
    uint32_t room = op->result_count;
    if (segments) {
        uint64_t sum = 0;
        for (uint32_t i = 0; lengths && lengths->kind == ATTR_DENSE_ARRAY && i < lengths->integer;
             i++)
            sum += (uint32_t)dense_array_at(lengths, i);
        *count = sum <= INT32_MAX ? (uint32_t)sum : least;
        return true;
    }
    struct passed passed;
    op->result_count = least;
    if (!verify_op_members(draft->module, op) ||
        !passed_results(draft->module, &draft->answers, op, &passed))
        return false;
    op->result_count = room;
    *count = passed.count;
    return passed.exists || probe_count(draft->module, op, least, count);
}

static bool count_results(inf_draft *draft, uint32_t *count)
{
    const struct definition *definition = op_kind_definition(draft->kind);
    uint32_t lists = definition->variadic_counts[ROLE_RESULT];
    uint32_t least = *count = definition->role_counts[ROLE_RESULT] - lists;
    if (!lists)
        return true;
    struct draft_trial trial;
    bool counted = trial_begin(draft, NULL, least + draft->operands.count + COUNTS_TRIED, &trial) &&
                   count_variadic_results(draft, trial.op, least, count);
    trial_end(draft, &trial);
    return counted;
}

static bool check_results(inf_module *module, const inf_op *op, const inf_type *const *types)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!value_type(module, op->first_result + i) && !check_inferred(module, op, i, types[i]))
            return false;
    return true;
}

static bool add_solved(inf_draft *draft, const inf_op *op, struct inferred *inferred)
{
    const inf_type **types =
        arena_copy(&draft->answers, inferred->types, op->result_count, sizeof(const inf_type *));
    return types && solve_slice(draft->module, op, draft->next, types) &&
           adopt_results(draft->module, &draft->answers, op, types, inferred);
}

/* `given` may be the draft's last answer, so that is kept until this one has been made. */
static bool ask_rule(inf_draft *draft, const inf_type *const *given, size_t *count,
                     bool needs_types, struct inferred *inferred)
{
    if (!draft || draft->failed)
        return false;
    inf_module *module = draft->module;
    inf_context *ctx = module->context;
    if (!(draft->kind->traits & OP_REGISTERED))
        return API_ERROR(ctx, E_UNINFERRED, "'%s' has no definition to infer its results from",
                         draft->kind->name->text);
    struct arena earlier = draft->answers;
    draft->answers = (struct arena){.heap = earlier.heap};
    uint32_t results = given ? (uint32_t)*count : 0;
    bool answered =
        given ? check_count(ctx, *count, INT32_MAX, "results") : count_results(draft, &results);
    if (answered) {
        struct draft_trial trial;
        answered = trial_begin(draft, given, results, &trial) &&
                   verify_op_members(module, trial.op) &&
                   infer_results(module, &draft->answers, trial.op, inferred) &&
                   (!draft->uses_solver || add_solved(draft, trial.op, inferred)) &&
                   (!needs_types || check_results(module, trial.op, inferred->types));
        trial_end(draft, &trial);
    }
    arena_release(&earlier);
    if (answered)
        *count = results;
    return api_succeeded(ctx, answered);
}

const inf_type *const *inf_draft_refine(inf_draft *draft, const inf_type *const *given,
                                        size_t *count)
{
    struct inferred inferred;
    return ask_rule(draft, given, count, true, &inferred) ? inferred.types : NULL;
}

const inf_type *const *inf_draft_infer(inf_draft *draft, size_t *count)
{
    return inf_draft_refine(draft, NULL, count);
}

const inf_components *const *inf_draft_infer_components(inf_draft *draft, size_t *count)
{
    struct inferred inferred;
    if (!ask_rule(draft, NULL, count, false, &inferred))
        return NULL;
    const inf_components **each = ARENA_ARRAY(&draft->answers, const inf_components *, *count);
    for (size_t i = 0; each && i < *count; i++)
        each[i] = &inferred.components[i];
    return each;
}

static bool fits_in(const inf_region *region, int levels)
{
    if (levels <= 0)
        return false;
    FOR_EACH_BLOCK (block, region)
        FOR_EACH_OP (op, block)
            for (uint32_t i = 0; i < op->region_count; i++)
                if (!fits_in(&op_regions(op)[i], levels - 1))
                    return false;
    return true;
}

/* Every walk of a module relies on the limit that the parser keeps to. */
static bool check_nesting(const inf_draft *draft)
{
    inf_context *ctx = draft->module->context;
    int levels = LIMIT_REGION_NESTING;
    const inf_region *outermost = draft->block->parent;
    for (; outermost->parent && outermost->parent->parent; levels--)
        outermost = outermost->parent->parent->parent;
    for (uint32_t i = 0; i < draft->regions.count; i++)
        if (!fits_in(draft->regions.items[i], levels - 1))
            return API_ERROR(ctx, E_LIMIT, "regions nest at most %d deep", LIMIT_REGION_NESTING);
    return true;
}

static bool has_blank(const inf_type *const *types, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!types[i])
            return true;
    return false;
}

static bool may_have_results(const struct op_kind *kind)
{
    return kind->traits & OP_REGISTERED && op_kind_definition(kind)->role_counts[ROLE_RESULT];
}

/* Ops have no links backward, so the search starts from the last insertion if it can. */
static void insert(const inf_draft *draft, inf_op *op)
{
    inf_module *module = draft->module;
    inf_block *block = draft->block;
    if (!draft->next) {
        block_append(block, op);
        return;
    }
    inf_op *previous = module->last_inserted;
    if (!previous || previous->parent != block)
        previous = NULL;
    while ((previous ? previous->next : block->first) != draft->next)
        previous = previous ? previous->next : block->first;
    block_insert_after(block, previous, op);
    module->last_inserted = op;
}

static inf_op *finish(inf_draft *draft, const inf_type *const *types, size_t count)
{
    inf_module *module = draft->module;
    count = types ? count : 0;
    if (draft->failed || !check_count(module->context, count, INT32_MAX, "results") ||
        !check_nesting(draft))
        return NULL;
    struct inferred inferred = {0};
    bool infers = types ? has_blank(types, count) : may_have_results(draft->kind);
    if (infers && !ask_rule(draft, types, &count, true, &inferred))
        return NULL;
    for (size_t i = 0; infers && types && i < count; i++)
        inferred.types[i] = types[i] ? types[i] : inferred.types[i];
    inf_op *op = create_op(draft, infers ? inferred.types : types, (uint32_t)count);
    if (!api_succeeded(module->context, op))
        return NULL;
    insert(draft, op);
    api_note_edit(module);
    if (symbol_name(op))
        symbols_forget(module);
    return op;
}

inf_op *inf_draft_finish(inf_draft *draft, const inf_type *const *types, size_t count)
{
    inf_op *op = draft ? finish(draft, types, count) : NULL;
    inf_draft_destroy(draft);
    return op;
}
