/* slice.c - copying an op's slice into a module of its own, and solving that. */
#include "analysis/slice.h"

#include "analysis/analysis.h"
#include "analysis/changes.h"
#include "definitions/definition.h"

enum {
    MOST_SLICE_OPS = 256,
    MOST_OPS_PASSED = 1024, /* between a mutable value and the op */
};

struct slicer {
    const inf_module *module;
    const inf_op *op, *next;
    inf_module *slice;
    inf_block *body;
    struct map copies; /* of values */
    VECTOR(inf_value) arguments;
    uint32_t op_count;
};

/* Whether it means the same outside its program. */
static bool stands_alone(const inf_op *op)
{
    return op_has(op, OP_REGISTERED) && !op->region_count && !op->successor_count &&
           !op_definition(op)->parent_count &&
           !(op->properties && op->properties->contents & CONTAINS_SYMBOL);
}

/* Whether nothing can change an object in place on the way from its definition to the op. */
static bool arrives_unchanged(const struct slicer *slicer, const inf_op *definer)
{
    const inf_op *op = definer;
    for (int left = MOST_OPS_PASSED; left && op && op != slicer->next; left--, op = op->next)
        if (op_may_change_operands(op) || op->region_count || op_definition(op)->callee)
            return false;
    return definer->parent == slicer->op->parent && op == slicer->next;
}

/* The op that defines the value, if that can tell more of it than its type does. */
static const inf_op *definer_to_follow(const struct slicer *slicer, inf_value value)
{
    const inf_op *op = value_op(slicer->module, value);
    const inf_type *type = value_type(slicer->module, value);
    if (!op || !stands_alone(op) || slicer->op_count == MOST_SLICE_OPS)
        return NULL;
    bool may_hold = !type_is_shaped(type) || op_has(op, OP_CONSTANT) ||
                    (type->element->interfaces & TYPE_INTEGER_LIKE && type->rank <= 2);
    return may_hold && (!(type->contents & CONTAINS_MUTABLE) || arrives_unchanged(slicer, op))
               ? op
               : NULL;
}

static inf_value add_argument(struct slicer *slicer, inf_value value)
{
    inf_module *slice = slicer->slice;
    struct heap *heap = &slice->context->heap;
    struct value record = {value_type(slicer->module, value), slicer->body, NO_OFFSET,
                           slicer->arguments.count & INT32_MAX, true};
    inf_value copy = slice->values.count;
    return VECTOR_PUSH(heap, &slice->values, record) &&
                   VECTOR_PUSH(heap, &slicer->arguments, copy) &&
                   map_put_number(heap, &slicer->copies, value, copy)
               ? copy
               : 0;
}

static inf_op *add_op(struct slicer *slicer, const inf_op *op);

static inf_value copy_of(struct slicer *slicer, inf_value value)
{
    inf_value copy = (inf_value)map_get(&slicer->copies, value).number;
    const inf_op *definer = copy ? NULL : definer_to_follow(slicer, value);
    if (!definer)
        return copy ? copy : add_argument(slicer, value);
    return add_op(slicer, definer) ? (inf_value)map_get(&slicer->copies, value).number : 0;
}

static inf_op *add_op(struct slicer *slicer, const inf_op *op)
{
    inf_module *slice = slicer->slice;
    slicer->op_count++;
    inf_op *copy =
        op_create(slice, op->kind,
                  (struct op_counts){.operands = op->operand_count, .results = op->result_count});
    if (!copy)
        return NULL;
    copy->properties = op->properties;
    copy->attributes = op->attributes;
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (!(copy->operands[i] = copy_of(slicer, op->operands[i])))
            return NULL;
    for (uint32_t i = 0; i < op->result_count; i++) {
        inf_value result = op->first_result + i;
        slice->values.items[copy->first_result + i].type = value_type(slicer->module, result);
        if (!map_put_number(&slice->context->heap, &slicer->copies, result, copy->first_result + i))
            return NULL;
    }
    block_append(slicer->body, copy);
    return copy;
}

/* The root takes the integers that the ops around the op have, since versions are among them. */
static bool start_slice(struct slicer *slicer)
{
    inf_context *ctx = slicer->module->context;
    inf_module *slice = slicer->slice = module_create(ctx, NULL);
    if (!slice || !(slicer->body = block_create(slice)) ||
        !(slice->root =
              op_create(slice, slicer->module->root->kind, (struct op_counts){.regions = 1})))
        return false;
    inf_op *root = slice->root;
    region_append(op_regions(root), slicer->body);
    for (const inf_op *op = op_parent(slicer->op); op; op = op_parent(op)) {
        for (uint32_t i = 0; i < dictionary_count(op->attributes); i++) {
            struct named_attr entry = dictionary_entry(op->attributes, i);
            if (entry.value->kind == ATTR_INTEGER && !op_attribute(root, entry.name->text) &&
                !op_set_attribute(ctx, root, entry.name, entry.value))
                return false;
        }
    }
    return true;
}

static void solve_copy(struct slicer *slicer, const inf_op *copy, const inf_type **types)
{
    inf_module *slice = slicer->slice;
    struct diagnostics *diagnostics = &slice->context->diagnostics;
    struct diagnostics_mark mark = diagnostics_mark(diagnostics);
    slicer->body->argument_count = slicer->arguments.count;
    if (slicer->arguments.count)
        slicer->body->arguments = slicer->arguments.items;
    for (uint32_t i = 0; i < copy->result_count; i++)
        slice->values.items[copy->first_result + i].type = types[i];
    inf_analysis *analysis = analysis_run(slice, &(struct analysis_options){0});
    bool is_sound = analysis && diagnostics->error_count == mark.error_count;
    for (uint32_t i = 0; is_sound && i < copy->result_count; i++) {
        const inf_type *type = analysis_value_type(analysis, copy->first_result + i);
        types[i] = type ? type : types[i];
    }
    if (analysis)
        analysis_destroy(analysis);
    diagnostics_rewind(diagnostics, &mark);
}

bool solve_slice(const inf_module *module, const inf_op *op, const inf_op *next,
                 const inf_type **types)
{
    struct heap *heap = &module->context->heap;
    struct slicer slicer = {.module = module, .op = op, .next = next};
    const inf_op *copy = stands_alone(op) && start_slice(&slicer) ? add_op(&slicer, op) : NULL;
    if (copy)
        solve_copy(&slicer, copy, types);
    module_destroy(slicer.slice);
    map_release(heap, &slicer.copies);
    VECTOR_RELEASE(heap, &slicer.arguments);
    return !heap->exhausted;
}
