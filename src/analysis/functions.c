/* functions.c - the functions of a module, and who refers to which. */
#include "analysis/labels.h"
#include "analysis/walk.h"
#include "ir/symbols.h"
#include "ir/verbatim.h"
#include "type_syntax/parser.h"

struct referrer {
    const inf_op *op;
    struct function *function;
};

struct function_survey {
    VECTOR(struct referrer) referrers; /* each op that may refer to a symbol */
    inf_analysis *analysis;
    struct function *function;
    const inf_attr *callee; /* of the op at hand, until its reference has been seen */
    struct map names;       /* for each name, the latest function that has it */
};

struct function *function_of(const inf_analysis *analysis, const inf_op *op)
{
    return op && op_has(op, OP_FUNCTION) ? map_get(&analysis->function_of, pointer_key(op)).pointer
                                         : NULL;
}

struct function *function_around(const inf_analysis *analysis, inf_value value)
{
    const inf_block *block = value_block(analysis->module, value);
    const inf_op *op = block && block->parent ? block->parent->parent : NULL;
    while (op && !op_has(op, OP_FUNCTION))
        op = op_parent(op);
    struct function *function = function_of(analysis, op);
    return function ? function : analysis->functions.items[0];
}

struct reference_walk {
    const inf_analysis *analysis;
    const inf_op *op;
    reference_visitor *visit;
    void *user;
};

static bool visit_reference(const struct reference_walk *walk, const inf_attr *reference)
{
    const inf_analysis *analysis = walk->analysis;
    const inf_op *op = walk->op, *target = symbol_resolve(analysis->module, op, reference);
    if (!walk->visit(walk->user, op, reference, function_of(analysis, target)))
        return false;
    if (!op_has(op, OP_SYMBOL_TABLE))
        return true;
    target = symbol_resolve_outside(analysis->module, op, reference);
    return walk->visit(walk->user, op, reference, function_of(analysis, target));
}

/* Of the type, or else of the attribute; or of nothing. */
static bool visit_references(void *walk, const inf_type *type, const inf_attr *attr)
{
    if (!((type ? type->contents : attr ? attr->contents : 0) & CONTAINS_SYMBOL))
        return true;
    return attr && attr->kind == ATTR_SYMBOL ? visit_reference(walk, attr)
                                             : visit_parts(type, attr, visit_references, walk);
}

static bool visit_defined_types(struct reference_walk *walk)
{
    const inf_module *module = walk->analysis->module;
    const inf_op *op = walk->op;
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!visit_references(walk, value_type(module, op->first_result + i), NULL))
            return false;
    for (uint32_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            for (uint32_t j = 0; j < block->argument_count; j++)
                if (!visit_references(walk, value_type(module, block->arguments[j]), NULL))
                    return false;
    return true;
}

bool op_each_reference(const inf_analysis *analysis, const inf_op *op, reference_visitor *visit,
                       void *user)
{
    struct reference_walk walk = {analysis, op, visit, user};
    return visit_references(&walk, NULL, op->properties) &&
           visit_references(&walk, NULL, op->attributes) &&
           (!analysis->has_references_in_types || visit_defined_types(&walk));
}

/* The signature that `refine` has kept in an attribute, unless the function has changed since. */
static const inf_type *kept_signature(inf_context *ctx, const inf_op *function_op,
                                      const inf_type *written)
{
    const inf_attr *kept = dictionary_find(function_op->attributes, span_of(SIGNATURE_ATTRIBUTE));
    const inf_attr *named =
        kept && kept->kind == ATTR_STRING ? attribute_spelt(ctx, name_span(kept->name)) : NULL;
    bool fits =
        named && named->kind == ATTR_TYPE && type_erase_symbols(ctx, named->type) == written;
    return fits ? named->type : written;
}

/* Through a symbol that the op defines, others may reach its functions in ways of their own. */
static bool lies_in_verbatim_symbol(const inf_op *op)
{
    do
        op = verbatim_ancestor(op);
    while (op && !verbatim_symbol(op));
    return op;
}

static struct function *add_function(inf_analysis *analysis, inf_op *op, const inf_type *signature)
{
    struct function *function = ARENA_NEW(&analysis->arena, struct function);
    if (!function || !VECTOR_PUSH(analysis->heap, &analysis->functions, function))
        return NULL;
    function->op = op;
    function->number = analysis->functions.count - 1;
    const inf_type *kept = signature ? kept_signature(analysis->context, op, signature) : NULL;
    function->signature = function_entry(function) ? signature : kept;
    function->recorded = kept != function->signature ? kept : NULL;
    function->is_public = symbol_is_public(op);
    function->escapes = function->is_public && lies_in_verbatim_symbol(op);
    return !signature || map_put(analysis->heap, &analysis->function_of, pointer_key(op), function)
               ? function
               : NULL;
}

struct name_walk {
    inf_context *context;
    size_name_visitor *visit;
    void *user;
};

static inf_size visit_leaf(void *user, struct size_leaf leaf)
{
    const struct name_walk *walk = user;
    if (leaf.name)
        walk->visit(walk->user, leaf.name);
    return leaf.size;
}

static inf_size visit_leaves(void *user, inf_size size)
{
    const struct name_walk *walk = user;
    if (size_is_symbolic(size))
        size_substitute(walk->context, size, visit_leaf, user);
    return size;
}

void type_each_name(inf_context *ctx, const inf_type *type, size_name_visitor *visit, void *user)
{
    type_map_sizes(ctx, type, visit_leaves, &(struct name_walk){ctx, visit, user});
}

static void note_name(void *user, const struct name *name)
{
    struct function_survey *survey = user;
    struct heap *heap = survey->analysis->heap;
    union map_value *entry = map_entry(heap, &survey->names, pointer_key(name));
    if (entry && entry->pointer != survey->function &&
        VECTOR_PUSH(heap, &survey->function->names, name))
        entry->pointer = survey->function;
}

static void note_type(struct function_survey *survey, const inf_type *type)
{
    survey->analysis->has_unknown_types |= (type->contents & CONTAINS_UNKNOWN) != 0;
    survey->analysis->has_mutable_types |= (type->contents & CONTAINS_MUTABLE) != 0;
    if (type->contents & CONTAINS_SYMBOL)
        survey->analysis->has_references_in_types = true;
    if (type->contents & CONTAINS_SYMBOLIC)
        type_each_name(survey->analysis->context, type, note_name, survey);
}

static void note_value(struct function_survey *survey, inf_value value)
{
    struct function *function = survey->function;
    inf_value end = function->first_value + function->value_count;
    if (!function->value_count || value < function->first_value)
        function->first_value = value;
    function->value_count = (value < end ? end : value + 1) - function->first_value;
    if (!value_is_untold(survey->analysis->module, value))
        note_type(survey, value_type(survey->analysis->module, value));
}

/* Functions inside are left to their own turn. */
static bool survey_op(struct function_survey *survey, inf_op *op)
{
    inf_analysis *analysis = survey->analysis;
    const inf_type *signature =
        op_has(op, OP_FUNCTION) && op->region_count ? function_type(op) : NULL;
    if (signature && op != survey->function->op)
        return add_function(analysis, op, signature);
    analysis->program_work += op_work(op);
    survey->function->naming_op_count += size_named_by(op) != NULL;
    analysis->has_changing_ops |=
        op_may_change_operands(op) || (signature && !op_regions(op)->first);
    for (uint32_t i = 0; i < op->result_count; i++)
        note_value(survey, op->first_result + i);
    for (uint32_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, &op_regions(op)[i]) {
            for (uint32_t j = 0; j < block->argument_count; j++)
                note_value(survey, block->arguments[j]);
            FOR_EACH_OP (inner, block)
                if (!survey_op(survey, inner))
                    return false;
        }
    }
    /* Only now is it known whether the op's own types have references. */
    return !op_may_have_references(analysis, op) ||
           VECTOR_PUSH(analysis->heap, &survey->referrers, (struct referrer){op, survey->function});
}

/* Such an op, as one that marks an entry point, can neither call a function nor hand it on. */
static bool only_names(const inf_op *op)
{
    return op_has(op, OP_PURE) && !op->result_count && !op->operand_count && !op->region_count &&
           !op->successor_count;
}

static bool note_reference(void *user, const inf_op *op, const inf_attr *reference,
                           struct function *target)
{
    struct function_survey *survey = user;
    inf_analysis *analysis = survey->analysis;
    if (!target || (reference != survey->callee && target->is_public && only_names(op)))
        return true;
    if (reference != survey->callee)
        return target->escapes = true;
    survey->callee = NULL;
    target->has_many_callers = target->is_called || target->is_public;
    target->is_called = true;

    /* A call that cannot take finer types needs its callee as it is written. */
    target->escapes |= analysis->dataflow.for_refining && !op_has(op, OP_ALLOWS_REFINEMENT);
    return VECTOR_PUSH(analysis->heap, &survey->function->callees, target) &&
           VECTOR_PUSH(analysis->heap, &survey->function->calls, op);
}

static bool note_references(struct function_survey *survey, struct referrer referrer)
{
    inf_analysis *analysis = survey->analysis;
    struct arena mark = analysis->arena;
    struct forwarding passed;
    survey->function = referrer.function;
    survey->callee = NULL;
    bool is_call = op_has(referrer.op, OP_REGISTERED) && op_definition(referrer.op)->callee;
    if (is_call &&
        !call_forwarding(analysis->module, &analysis->arena, referrer.op, &survey->callee, &passed))
        return false;
    arena_rewind(&analysis->arena, &mark);
    return op_each_reference(analysis, referrer.op, note_reference, survey);
}

/* Marks the target of each call that leads back to a function on the current path of a search. */
static bool find_recursion(inf_analysis *analysis)
{
    enum { UNSEEN, ON_PATH, DONE };
    struct trace_step {
        struct function *function;
        uint32_t next;
    };
    VECTOR(struct trace_step) path = {0};
    bool succeeded = true;
    for (uint32_t i = 0; succeeded && i < analysis->functions.count; i++) {
        struct function *target = analysis->functions.items[i];
        while (succeeded && (target || path.count)) {
            if (target && target->search == UNSEEN) {
                target->search = ON_PATH;
                succeeded = VECTOR_PUSH(analysis->heap, &path, (struct trace_step){target, 0});
            } else if (target && target->search == ON_PATH) {
                target->is_recursive = true;
            }
            struct trace_step *top = succeeded && path.count ? &path.items[path.count - 1] : NULL;
            target = top && top->next < top->function->callees.count
                         ? top->function->callees.items[top->next++]
                         : NULL;
            if (top && !target) {
                path.items[--path.count].function->search = DONE;
                succeeded = VECTOR_PUSH(analysis->heap, &analysis->callees_first, top->function);
            }
        }
    }
    VECTOR_RELEASE(analysis->heap, &path);
    return succeeded;
}

bool find_functions(inf_analysis *analysis)
{
    struct function_survey survey = {.analysis = analysis};

    bool found = add_function(analysis, analysis->module->root, NULL);
    for (uint32_t i = 0; found && i < analysis->functions.count; i++) {
        survey.function = analysis->functions.items[i];
        if (survey.function->signature)
            note_type(&survey, survey.function->signature);
        found = survey_op(&survey, survey.function->op);
        analysis->has_named_sizes |=
            survey.function->names.count && function_entry(survey.function);
    }
    for (uint32_t i = 0; found && i < survey.referrers.count; i++)
        found = note_references(&survey, survey.referrers.items[i]);
    VECTOR_RELEASE(analysis->heap, &survey.referrers);
    map_release(analysis->heap, &survey.names);
    return found && find_recursion(analysis) && !analysis->heap->exhausted;
}
