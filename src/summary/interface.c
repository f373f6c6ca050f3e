/* interface.c - what the entry takes and gives, and which of its tensors are weights. */
#include "analysis/labels.h"
#include "ir/origin.h"
#include "summary/memory.h"
#include "type_syntax/printer.h"

/* With no more arguments than this, nothing but a name tells a static model's weights. */
enum { FEW_ARGUMENTS = 16 };

/* ---- Weights */

/* A few integers are a shape or an index. */
static bool may_be_weight(const inf_type *type)
{
    int64_t count;
    return type && type_is_shaped(type) && type->rank > 0 && type_element_count(type, &count) &&
           !(type->element->interfaces & TYPE_INTEGER_LIKE && count <= LIMIT_CONTENTS);
}

bool op_is_weight(const inf_summary *summary, const struct call_context *call_context,
                  const inf_op *op)
{
    return op_has(op, OP_CONSTANT) && op->result_count == 1 &&
           may_be_weight(settled_type(summary, call_context, op->first_result));
}

static bool add_weight(inf_summary *summary, const inf_op *op, const inf_type *type)
{
    struct amount bytes = type_bytes(summary, type);
    summary->weight_count++;
    summary->weight_bytes = amount_add(summary, summary->weight_bytes, bytes);
    summary->weight_elements =
        amount_add(summary, summary->weight_elements, type_elements(summary, type));
    return !bytes.is_partial ||
           summary_omit(summary, PEAK_BYTES, op, "the size of a weight of %s is not known");
}

struct weight_search {
    inf_summary *summary;
    const struct call_context *call_context;
};

static bool add_constant(void *user, inf_op *op)
{
    struct weight_search *search = user;
    return !op_is_weight(search->summary, search->call_context, op) ||
           add_weight(search->summary, op,
                      settled_type(search->summary, search->call_context, op->first_result));
}

/* Each function counts once, however often it is called. */
static bool add_constants(inf_summary *summary)
{
    VECTOR(const struct call_context *) pending = {0};
    struct map seen = {0};
    const struct call_context *root = summary->analysis->entry->root;
    bool is_added = map_put(summary->heap, &seen, pointer_key(root->function), root) &&
                    VECTOR_PUSH(summary->heap, &pending, root);
    for (uint32_t next = 0; is_added && next < pending.count; next++) {
        const struct call_context *caller = pending.items[next];
        is_added =
            op_walk(caller->function->op, add_constant, &(struct weight_search){summary, caller});
        for (uint32_t i = 0; is_added && i < caller->function->calls.count; i++) {
            const struct call_site *call = context_call(caller, caller->function->calls.items[i]);
            if (call && call->call_context && !map_get(&seen, pointer_key(call->callee)).constant)
                is_added = map_put(summary->heap, &seen, pointer_key(call->callee), call) &&
                           VECTOR_PUSH(summary->heap, &pending, call->call_context);
        }
    }
    VECTOR_RELEASE(summary->heap, &pending);
    map_release(summary->heap, &seen);
    return is_added;
}

/* A global stands beside the entry, and has its elements in a property. */
static bool add_globals(inf_summary *summary)
{
    const inf_block *block = summary->analysis->entry->op->parent;
    for (const inf_op *op = block ? block->first : NULL; op; op = op->next) {
        bool is_global = op_has(op, OP_SYMBOL) && !op->region_count && op->properties;
        for (uint32_t i = 0; is_global && i < op->properties->count; i++) {
            const inf_attr *attr = op->properties->items[i];
            if (attr && (attr->kind == ATTR_DENSE || attr->kind == ATTR_RESOURCE) &&
                may_be_weight(attr->type) && !add_weight(summary, op, attr->type))
                return false;
        }
    }
    return true;
}

/* What the entry's arguments are like, as a whole. */
struct argument_survey {
    uint32_t static_count;
    bool has_open, has_path;
};

/* Such as `params['dense']['w']` or `encoder.weight`. */
static bool is_path(const struct name *name)
{
    return strpbrk(name->text, "[.");
}

/* Wide integers are tokens or positions. */
static bool is_static_argument(const inf_type *written)
{
    return may_be_weight(written) &&
           !(written->element->interfaces & TYPE_INTEGER_LIKE &&
             (written->element->width >= 32 || written->element->width == 1));
}

static struct argument_survey survey_arguments(const inf_type *signature,
                                               const struct name *const *names)
{
    struct argument_survey survey = {0};
    for (uint32_t i = 0; i < signature->input_count; i++) {
        const inf_type *written = signature->members[i];
        survey.static_count += is_static_argument(written);
        survey.has_open |= (written->contents & (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC)) != 0;
        survey.has_path |= is_static_argument(written) && is_path(names[i]);
    }
    return survey;
}

/* A model has its weights as constants or as arguments, whichever are more. Its written types
 * decide, so that giving a size does not turn an input into a weight. */
static bool sort_arguments(inf_summary *summary, const inf_type *solved)
{
    const struct function *entry = summary->analysis->entry;
    const struct name *const *names = analysis_argument_names(summary->analysis, entry->number - 1);
    if (!names)
        return false;
    struct argument_survey survey = survey_arguments(entry->signature, names);
    bool takes_weights = survey.static_count > summary->weight_count;
    for (uint32_t i = 0; i < solved->input_count; i++) {
        inf_named_value argument = {summary_copy_text(summary, names[i]->text), solved->members[i],
                                    function_entry(entry)->arguments[i]};
        bool is_weight =
            takes_weights && is_static_argument(entry->signature->members[i]) &&
            (survey.has_open ||
             (survey.has_path ? is_path(names[i]) : survey.static_count > FEW_ARGUMENTS));
        if (is_weight) {
            if (!add_weight(summary, entry->op, argument.type) ||
                !VECTOR_PUSH(summary->heap, &summary->weight_arguments, argument))
                return false;
            continue;
        }
        struct amount bytes = type_bytes(summary, argument.type);
        summary->input_bytes = amount_add(summary, summary->input_bytes, bytes);
        if (!VECTOR_PUSH(summary->heap, &summary->inputs, argument) ||
            (bytes.is_partial && !summary_omit(summary, PEAK_BYTES, entry->op,
                                               "the size of an argument of %s is not known")))
            return false;
    }
    return true;
}

/* ---- Outputs */

/* Exporters name a result by a string attribute, such as `jax.result_info` or `onnx.name`. */
static const struct name *annotated_name(const inf_op *function, uint32_t index)
{
    const inf_attr *all = op_attribute(function, "res_attrs");
    const inf_attr *own =
        all && all->kind == ATTR_ARRAY && index < all->count ? all->items[index] : NULL;
    for (uint32_t i = 0; own && own->kind == ATTR_DICTIONARY && i < dictionary_count(own); i++) {
        struct named_attr entry = dictionary_entry(own, i);
        const char *key = strrchr(entry.name->text, '.');
        if (key && (strcmp(key, ".name") == 0 || strcmp(key, ".result_info") == 0) &&
            entry.value->kind == ATTR_STRING && entry.value->name->length)
            return entry.value->name;
    }
    return NULL;
}

static bool name_outputs(inf_summary *summary, const inf_type *solved, inf_layer *model)
{
    const struct function *entry = summary->analysis->entry;
    const inf_op *exit = entry->root->exit;
    model->output_count = solved->count - solved->input_count;
    inf_named_value *outputs = ARENA_ARRAY(&summary->arena, inf_named_value, model->output_count);
    for (uint32_t i = 0; outputs && i < model->output_count; i++) {
        inf_value value = exit && !function_entry(entry)->next ? exit->operands[i] : 0;
        const struct name *annotated = annotated_name(entry->op, i);
        struct span name = annotated ? name_span(annotated)
                           : value   ? value_stored_name(summary->module, value)
                                     : (struct span){0};
        struct writer text = {.heap = summary->heap};
        write_span(&text, name);
        if (!name.length)
            write_format(&text, "result%u", i);
        const struct name *kept = summary_keep_text(summary, &text);
        if (!kept)
            return false;
        outputs[i] = (inf_named_value){kept->text, solved->members[solved->input_count + i], value};
    }
    return (model->outputs = outputs);
}

/* ---- Sizes */

static inf_size name_of(void *user, struct size_leaf leaf)
{
    const inf_summary *summary = user;
    const struct name *name = map_get(&summary->names, (uint64_t)leaf.size).constant;
    return name ? size_named(summary->context, name) : INF_DYNAMIC;
}

static bool add_requirement(inf_summary *summary, inf_size condition)
{
    struct writer text = {.heap = summary->heap};
    if (!size_is_symbolic(condition))
        return true;
    print_condition(summary->context, &text, condition);
    const struct name *kept = summary_keep_text(summary, &text);
    return kept && VECTOR_PUSH(summary->heap, &summary->requirements, condition) &&
           VECTOR_PUSH(summary->heap, &summary->requirement_texts, kept->text);
}

static bool list_requirements(inf_summary *summary)
{
    const inf_analysis *analysis = summary->analysis;
    for (uint32_t i = 0; i < analysis->entry->requirements.count; i++)
        if (!add_requirement(summary, analysis->entry->requirements.items[i]))
            return false;
    for (uint32_t i = 0; i < analysis->entry_assumptions.count; i++) {
        inf_size assumed = analysis->entry_assumptions.items[i];
        if (size_is_symbolic(assumed) &&
            !add_requirement(summary, size_substitute(summary->context, assumed, name_of, summary)))
            return false;
    }
    return true;
}

struct name_search {
    inf_summary *summary;
    struct map seen;
};

static void add_size(void *user, const struct name *name)
{
    struct name_search *search = user;
    union map_value *seen = map_entry(search->summary->heap, &search->seen, pointer_key(name));
    if (seen && !seen->number++)
        (void)VECTOR_PUSH(search->summary->heap, &search->summary->sizes, name);
}

static inf_size add_size_of_leaf(void *search, struct size_leaf leaf)
{
    add_size(search, leaf.name);
    return leaf.size;
}

/* In the order in which the inputs have them. */
static void list_sizes(inf_summary *summary)
{
    struct name_search search = {.summary = summary};
    const inf_analysis *analysis = summary->analysis;
    for (uint32_t i = 0; i < summary->inputs.count; i++)
        type_each_name(summary->context, summary->inputs.items[i].type, add_size, &search);
    for (uint32_t i = 0; i < summary->requirements.count; i++)
        size_substitute(summary->context, summary->requirements.items[i], add_size_of_leaf,
                        &search);
    for (uint32_t i = 0; i < analysis->entry_sizes.count; i++) {
        struct named_variable size = analysis->entry_sizes.items[i];
        if (solver_present(analysis->dataflow.solver, size.variable) ==
            size_named(summary->context, size.name))
            add_size(&search, size.name);
    }
    map_release(summary->heap, &search.seen);
}

bool describe_interface(inf_summary *summary, inf_layer *model)
{
    const struct function *entry = summary->analysis->entry;
    struct signature signature;
    summary->weight_bytes = summary->weight_elements = summary->input_bytes =
        amount_of(summary->formulas.zero);
    model->op = entry->op;
    model->name = summary_copy_text(summary, function_name(entry));
    if (!analysis_signature(summary->analysis, entry->number - 1, &signature) ||
        !add_constants(summary) || !add_globals(summary) ||
        !sort_arguments(summary, signature.type) || !name_outputs(summary, signature.type, model) ||
        !list_requirements(summary))
        return false;
    list_sizes(summary);
    return formula_text(&summary->formulas, summary->weight_bytes.counted) &&
           formula_text(&summary->formulas, summary->weight_elements.counted);
}
