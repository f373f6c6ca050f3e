/* writer.c - a model again, with the types that have been found for it.
 *
 * The output is a list of pieces, most of them runs of the input. So whatever has no reason to
 * change is kept byte for byte, fields of later versions included, and weights are never copied.
 */
#include "analysis/analysis.h"
#include "base/diagnostic.h"
#include "base/limits.h"
#include "dialects/onnx/model.h"
#include "facts/fact.h"
#include "interpreter/contents.h"
#include "ir/origin.h"
#include "type_syntax/printer.h"
#include "types/polynomial.h"
#include "types/scalar.h"

enum { FIRST_OPSET_WITH_INTEGER_CONSTANTS = 9 };

/* An `If` that is inlined gives way to the nodes of the branch that it takes. */
enum fate { KEPT, FOLDED, INLINED, REMOVED };

/* A value of the graph or of a subgraph. */
struct named_value {
    const inf_block *graph;
    struct span name;
    inf_value value;
    bool has_info;
    bool has_namesake; /* in another graph */
};

struct annotator {
    struct model *model;
    struct wire *wire;
    struct writer *edits;
    inf_analysis *analysis;
    inf_module *module;
    struct arena arena;
    bool has_given_sizes;
    bool folds;
    struct signature main;
    const inf_block *body;
    struct named_value *values; /* by their numbers */
    bool *is_used;              /* likewise */
    struct table names;         /* by graph and name */
    struct table first_names;   /* by name alone */
    struct map ops;             /* by offset */
    struct map fates;           /* by op */
    uint64_t length;            /* of the pieces so far */
};

/* ---- Pieces */

static bool add_piece(struct annotator *annotator, struct piece piece)
{
    struct model *model = annotator->model;
    struct piece *last = model->pieces.count ? &model->pieces.items[model->pieces.count - 1] : NULL;
    annotator->length += piece.length;
    if (!last || last->is_edit != piece.is_edit || last->start + last->length != piece.start)
        return VECTOR_PUSH(annotator->arena.heap, &model->pieces, piece);
    last->length += piece.length;
    return true;
}

static bool keep(struct annotator *annotator, struct span bytes)
{
    return add_piece(annotator, (struct piece){false, model_offset(annotator->model, bytes.start),
                                               bytes.length});
}

/* All that has been written to the edits since they had `start` bytes. */
static bool add_edit(struct annotator *annotator, size_t start)
{
    return !annotator->edits->failed &&
           add_piece(annotator, (struct piece){true, start, annotator->edits->length - start});
}

/* A message's length comes before it, so a piece is held open until that is known. */
struct opening {
    uint32_t piece;
    uint64_t length;
};

static bool open_message(struct annotator *annotator, struct opening *opening)
{
    *opening = (struct opening){annotator->model->pieces.count, annotator->length};
    return VECTOR_PUSH(annotator->arena.heap, &annotator->model->pieces,
                       (struct piece){true, SIZE_MAX, 0});
}

static bool close_message(struct annotator *annotator, struct opening opening, uint32_t tag)
{
    struct writer *out = annotator->edits;
    size_t start = out->length;
    write_field_head(out, tag, annotator->length - opening.length);
    annotator->model->pieces.items[opening.piece] =
        (struct piece){true, start, out->length - start};
    annotator->length += out->length - start;
    return !out->failed;
}

/* ---- Types */

/* Copies a message's fields, but for those with either tag. */
static void write_others(struct annotator *annotator, struct span message, uint32_t a, uint32_t b)
{
    FOR_EACH_FIELD(field, annotator->wire, message)
    if (field.tag != a && field.tag != b)
        write_span(annotator->edits, field_span(field));
}

/* Where no size is known, the old one stays if it may be trusted. */
static void write_dimension(struct annotator *annotator, inf_size size, struct span old,
                            bool is_trusted)
{
    inf_context *ctx = annotator->module->context;
    struct writer *out = annotator->edits;
    size_t start = out->length;
    if (size_is_constant(size)) {
        write_number_field(out, DIM_VALUE, (uint64_t)size);
    } else if (size != INF_DYNAMIC) {
        const struct atom *atom = size_as_atom(ctx, size);
        if (atom && atom->name)
            write_span(out, name_span(atom->name));
        else
            print_size(ctx, out, size);
        enclose_field(out, DIM_PARAM, start);
    }
    bool keeps_size = size == INF_DYNAMIC && is_trusted;
    write_others(annotator, old, keeps_size ? 0 : DIM_VALUE, keeps_size ? 0 : DIM_PARAM);
    enclose_field(out, SHAPE_DIM, start);
}

static void write_shape(struct annotator *annotator, const inf_type *type, struct span old,
                        bool has_rank, bool is_trusted)
{
    size_t start = annotator->edits->length;
    int32_t written = 0;
    FOR_EACH_FIELD(field, annotator->wire, old)
    if (has_rank && field.tag == SHAPE_DIM && written < type->rank)
        write_dimension(annotator, type->sizes[written++], field.bytes, is_trusted);
    while (written < type->rank)
        write_dimension(annotator, type->sizes[written++], (struct span){0}, false);
    write_others(annotator, old, SHAPE_DIM, 0);
    enclose_field(annotator->edits, PROTO_SHAPE, start);
}

/* A ValueInfoProto under `tag`, with all else that `old` has. Only dense tensors are described. */
static bool add_info(struct annotator *annotator, uint32_t tag, struct span name,
                     const inf_type *type, struct field old)
{
    struct wire *wire = annotator->wire;
    struct writer *out = annotator->edits;
    struct span proto = find_field(wire, old.bytes, INFO_TYPE).bytes;
    struct field tensor = find_field(wire, proto, PROTO_TENSOR);
    const inf_type *claimed = read_type_proto(annotator->model, proto);
    if (!type || !claimed)
        return false;
    uint64_t element =
        type->kind == TYPE_TENSOR ? element_number(annotator->model, type->element) : 0;
    if (!element || (claimed->kind != TYPE_UNKNOWN && !tensor.start))
        return !old.start || keep(annotator, field_span(old));
    size_t start = out->length;
    write_bytes_field(out, INFO_NAME, name);
    size_t type_start = out->length;
    write_number_field(out, PROTO_ELEMENT, element);
    if (type->rank != UNRANKED)
        write_shape(annotator, type, find_field(wire, tensor.bytes, PROTO_SHAPE).bytes,
                    claimed->rank == type->rank, !is_stale(claimed, type));
    write_others(annotator, tensor.bytes, PROTO_ELEMENT, type->rank == UNRANKED ? 0 : PROTO_SHAPE);
    enclose_field(out, PROTO_TENSOR, type_start);
    write_others(annotator, proto, PROTO_TENSOR, 0);
    enclose_field(out, INFO_TYPE, type_start);
    write_others(annotator, old.bytes, INFO_NAME, INFO_TYPE);
    enclose_field(out, tag, start);
    return add_edit(annotator, start);
}

static inf_size name_if_open(void *user, inf_size written, inf_size found, bool is_extent)
{
    (void)user;
    (void)is_extent;
    return written == INF_DYNAMIC && size_is_symbolic(found) ? found : written;
}

/* With nothing given an input keeps its type, but an open size gets the name that others use. */
static const inf_type *input_type(const struct annotator *annotator, inf_value input)
{
    const inf_module *module = annotator->module;
    const inf_type *found = annotator->main.type->members[module->values.items[input].position];
    return annotator->has_given_sizes ? found
                                      : type_zip_sizes(module->context, value_type(module, input),
                                                       found, name_if_open, NULL);
}

/* ---- Folding */

static enum fate fate_of(const struct annotator *annotator, const inf_op *op)
{
    return op ? (enum fate)map_get(&annotator->fates, pointer_key(op)).number : KEPT;
}

/* NULL unless the value is a tensor of known integers that each fill their bytes. */
static const struct fact *constant_fact(const struct annotator *annotator, inf_value value)
{
    const struct fact *fact = analysis_entry_fact(annotator->analysis, value);
    const inf_type *element = fact && fact->type->kind == TYPE_TENSOR ? fact->type->element : NULL;
    return element && element->kind == TYPE_INTEGER &&
                   (element->width == 1 || element->width >= 8) &&
                   type_has_static_shape(fact->type) && fact_is_constant(fact) && !fact->may_wrap
               ? fact
               : NULL;
}

/* Such a constant may have elements that are no sizes. */
static bool is_small_integer_constant(const inf_op *op)
{
    const inf_attr *value = constant_value(op);
    return value && value->kind == ATTR_DENSE && value->type->element->kind == TYPE_INTEGER;
}

/* The branch of an `If` whose condition is known, or NULL. */
static const inf_block *branch_taken(const struct annotator *annotator, const inf_op *op)
{
    bool is_if = op->region_count == 2 && span_is(name_span(op->kind->name), "onnx.If");
    const struct fact *condition = is_if ? constant_fact(annotator, op->operands[0]) : NULL;
    return condition ? op_regions(op)[!condition->contents[0]].first : NULL;
}

/* The types in a branch that is not taken say nothing, so it stays as it is. */
static bool may_run(const struct annotator *annotator, const inf_op *op, const inf_block *graph)
{
    const inf_block *taken = branch_taken(annotator, op);
    return !taken || taken == graph;
}

/* Its names must be free in the graph around it, and `Identity` must take its outputs. */
static bool can_inline(const struct annotator *annotator, const inf_block *branch)
{
    FOR_EACH_OP (op, branch)
        for (uint32_t i = 0; i < op->result_count; i++)
            if (annotator->values[op->first_result + i].has_namesake)
                return false;
    for (uint32_t i = 0; i < branch->last->operand_count; i++) {
        const struct fact *fact =
            analysis_entry_fact(annotator->analysis, branch->last->operands[i]);
        if (!fact || fact->type->kind != TYPE_TENSOR)
            return false;
    }
    return !branch->argument_count;
}

/* One that gives only known integers is folded, or removed if it is unused. */
static enum fate choose_fate(const struct annotator *annotator, const inf_op *op)
{
    const inf_block *taken = branch_taken(annotator, op);
    bool is_known = annotator->folds && op->result_count && (!op->region_count || taken);
    bool is_needed = !annotator->folds;
    for (uint32_t i = 0; i < op->result_count; i++) {
        is_known = is_known && constant_fact(annotator, op->first_result + i);
        is_needed |= annotator->is_used[op->first_result + i];
    }
    if (!is_needed && (is_known || is_small_integer_constant(op)))
        return REMOVED;
    if (is_known && !op_has(op, OP_CONSTANT))
        return FOLDED;
    return taken && can_inline(annotator, taken) ? INLINED : KEPT;
}

static bool mark_operands(void *is_used, inf_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++)
        ((bool *)is_used)[op->operands[i]] = true;
    return true;
}

static bool choose_fates(struct annotator *annotator, const inf_block *graph);

static bool choose_inner_fates(struct annotator *annotator, const inf_op *op, bool is_kept)
{
    for (uint32_t i = 0; i < op->region_count; i++) {
        const inf_block *graph = op_regions(op)[i].first;
        if (may_run(annotator, op, graph)) {
            if (!choose_fates(annotator, graph))
                return false;
        } else if (is_kept) {
            FOR_EACH_OP (inner, graph)
                op_walk(inner, mark_operands, annotator->is_used);
        }
    }
    return true;
}

/* From the last op back, so that the users of each have been seen. */
static bool choose_fates(struct annotator *annotator, const inf_block *graph)
{
    uint32_t count = 0;
    FOR_EACH_OP (op, graph)
        count++;
    inf_op **ops = ARENA_ARRAY(&annotator->arena, inf_op *, count), **end = ops;
    if (!ops)
        return false;
    FOR_EACH_OP (op, graph)
        *end++ = op;
    while (end != ops) {
        inf_op *op = *--end;
        enum fate fate = choose_fate(annotator, op);
        if (fate == KEPT)
            mark_operands(annotator->is_used, op);
        else if (!map_put_number(annotator->arena.heap, &annotator->fates, pointer_key(op), fate))
            return false;
        if ((fate == KEPT || fate == INLINED) && !choose_inner_fates(annotator, op, fate == KEPT))
            return false;
    }
    return true;
}

static bool should_fold(const struct annotator *annotator)
{
    const inf_type *signature = annotator->main.type;
    for (uint32_t i = 0; i < signature->input_count; i++)
        if (signature->members[i]->contents &
            (CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC | CONTAINS_UNKNOWN))
            return false;
    return annotator->has_given_sizes &&
           annotator->model->opset >= FIRST_OPSET_WITH_INTEGER_CONSTANTS;
}

static void write_tensor(struct annotator *annotator, const struct fact *fact)
{
    struct writer *out = annotator->edits;
    const inf_type *type = fact->type;
    size_t start = out->length;
    for (int32_t i = 0; i < type->rank; i++)
        write_number_field(out, TENSOR_DIMS, (uint64_t)type->sizes[i]);
    write_number_field(out, TENSOR_ELEMENT, element_number(annotator->model, type->element));
    size_t data_start = out->length;
    for (uint32_t i = 0; i < fact->count; i++)
        for (size_t byte = 0; byte < scalar_size(type->element); byte++)
            write_char(out, (char)((uint64_t)fact->contents[i] >> 8 * byte));
    enclose_field(out, TENSOR_RAW, data_start);
    enclose_field(out, ATTRIBUTE_TENSOR, start);
}

/* A Constant for each output. The first keeps the node's name and what it says of its origin. */
static bool add_constants(struct annotator *annotator, const inf_op *op, struct span node)
{
    struct writer *out = annotator->edits;
    size_t start = out->length;
    for (uint32_t i = 0; i < op->result_count; i++) {
        struct span name = annotator->values[op->first_result + i].name;
        size_t node_start = out->length;
        if (!name.length)
            continue;
        write_bytes_field(out, NODE_OUTPUT, name);
        write_bytes_field(out, NODE_OP_TYPE, span_of("Constant"));
        size_t attribute_start = out->length;
        write_bytes_field(out, ATTRIBUTE_NAME, span_of("value"));
        write_tensor(annotator, constant_fact(annotator, op->first_result + i));
        write_number_field(out, ATTRIBUTE_KIND, KIND_TENSOR);
        enclose_field(out, NODE_ATTRIBUTE, attribute_start);
        FOR_EACH_FIELD(field, annotator->wire, node)
        if (node_start == start &&
            (field.tag == NODE_NAME || field.tag == NODE_DOC_STRING || field.tag == NODE_METADATA))
            write_span(out, field_span(field));
        enclose_field(out, GRAPH_NODE, node_start);
    }
    return add_edit(annotator, start);
}

/* ---- The graph */

static bool has_name(const void *item, const void *key)
{
    const struct named_value *a = item, *b = key;
    return span_equals(a->name, b->name);
}

static bool has_graph_and_name(const void *item, const void *key)
{
    const struct named_value *a = item, *b = key;
    return a->graph == b->graph && span_equals(a->name, b->name);
}

static bool add_value(struct annotator *annotator, const inf_block *graph, inf_value value)
{
    struct heap *heap = annotator->arena.heap;
    struct span name = value_stored_name(annotator->module, value);
    struct named_value *named = &annotator->values[value];
    *named = (struct named_value){.graph = graph, .name = name, .value = value};
    if (!name.length)
        return true;
    uint64_t hash = hash_bytes(name.start, name.length);
    struct named_value *first = table_find(&annotator->first_names, hash, has_name, named);
    if (first)
        first->has_namesake = named->has_namesake = true;
    return (first || table_insert(heap, &annotator->first_names, hash, named)) &&
           table_insert(heap, &annotator->names, hash_pointer(hash, graph), named);
}

static bool index_graph(struct annotator *annotator, const inf_block *graph)
{
    for (uint32_t i = 0; i < graph->argument_count; i++)
        if (!add_value(annotator, graph, graph->arguments[i]))
            return false;
    FOR_EACH_OP (op, graph) {
        if (op->offset && !map_put(annotator->arena.heap, &annotator->ops, op->offset, op))
            return false;
        for (uint32_t i = 0; i < op->result_count; i++)
            if (!add_value(annotator, graph, op->first_result + i))
                return false;
        for (uint32_t i = 0; i < op->region_count; i++)
            if (!index_graph(annotator, op_regions(op)[i].first))
                return false;
    }
    return true;
}

/* Among those that the graph itself defines. */
static struct named_value *value_named(const struct annotator *annotator, const inf_block *graph,
                                       struct span name)
{
    if (!name.length)
        return NULL;
    return table_find(&annotator->names, hash_pointer(hash_bytes(name.start, name.length), graph),
                      has_graph_and_name, &(struct named_value){.graph = graph, .name = name});
}

/* NULL for a field that is no graph. */
static const inf_block *block_of(const struct annotator *annotator, struct field field)
{
    return map_get(&annotator->model->blocks, model_offset(annotator->model, field.start)).constant;
}

static bool add_fields(struct annotator *annotator, struct field graph, bool is_inlined);

static bool add_graph(struct annotator *annotator, struct field graph)
{
    struct opening opening;
    return open_message(annotator, &opening) && add_fields(annotator, graph, false) &&
           close_message(annotator, opening, graph.tag);
}

/* A node that has subgraphs, or one of its attributes. */
static bool add_holder(struct annotator *annotator, const inf_op *op, struct field holder)
{
    struct opening opening;
    if (!open_message(annotator, &opening))
        return false;
    FOR_EACH_FIELD(field, annotator->wire, holder.bytes)
    {
        const inf_block *graph = block_of(annotator, field);
        bool is_attribute = holder.tag == GRAPH_NODE && field.tag == NODE_ATTRIBUTE;
        if (is_attribute                             ? !add_holder(annotator, op, field)
            : graph && may_run(annotator, op, graph) ? !add_graph(annotator, field)
                                                     : !keep(annotator, field_span(field)))
            return false;
    }
    return close_message(annotator, opening, holder.tag);
}

/* The branch that an `If` takes, and an `Identity` for each of its outputs. */
static bool add_branch(struct annotator *annotator, const inf_op *op, struct span node)
{
    const inf_block *taken = branch_taken(annotator, op);
    FOR_EACH_FIELD(attribute, annotator->wire, node)
    {
        if (attribute.tag != NODE_ATTRIBUTE)
            continue;
        FOR_EACH_FIELD(graph, annotator->wire, attribute.bytes)
        if (block_of(annotator, graph) == taken && !add_fields(annotator, graph, true))
            return false;
    }
    struct writer *out = annotator->edits;
    size_t start = out->length;
    for (uint32_t i = 0; i < op->result_count; i++) {
        struct span name = annotator->values[op->first_result + i].name;
        size_t node_start = out->length;
        if (!name.length)
            continue;
        write_bytes_field(out, NODE_INPUT, annotator->values[taken->last->operands[i]].name);
        write_bytes_field(out, NODE_OUTPUT, name);
        write_bytes_field(out, NODE_OP_TYPE, span_of("Identity"));
        enclose_field(out, GRAPH_NODE, node_start);
    }
    return add_edit(annotator, start);
}

static bool add_node(struct annotator *annotator, struct field node)
{
    const inf_op *op =
        map_get(&annotator->ops, model_offset(annotator->model, node.start)).constant;
    switch (fate_of(annotator, op)) {
    case KEPT:
        return op && op->region_count ? add_holder(annotator, op, node)
                                      : keep(annotator, field_span(node));
    case FOLDED:
        return add_constants(annotator, op, node.bytes);
    case INLINED:
        return add_branch(annotator, op, node.bytes);
    default:
        return true;
    }
}

/* An initializer, an input, an output or a `value_info`. An inlined graph may describe a value of
 * the graph around it, which has a description of its own. */
static bool add_entry(struct annotator *annotator, const inf_block *graph, struct field entry,
                      bool is_inlined)
{
    bool is_initializer = entry.tag == GRAPH_INITIALIZER;
    struct named_value *named = value_named(
        annotator, graph,
        find_field(annotator->wire, entry.bytes, is_initializer ? TENSOR_NAME : INFO_NAME).bytes);
    if (!named)
        return is_inlined || keep(annotator, field_span(entry));
    const inf_op *op = value_op(annotator->module, named->value);
    named->has_info = true;
    if (fate_of(annotator, op) == REMOVED)
        return true;
    if (is_initializer)
        return keep(annotator, field_span(entry));
    return add_info(annotator, entry.tag, named->name,
                    op || graph != annotator->body
                        ? analysis_value_type(annotator->analysis, named->value)
                        : input_type(annotator, named->value),
                    entry);
}

static bool add_field(struct annotator *annotator, const inf_block *graph, struct field field,
                      bool is_inlined)
{
    switch (field.tag) {
    case GRAPH_NODE:
        return add_node(annotator, field);
    case GRAPH_INITIALIZER:
    case GRAPH_VALUE_INFO:
        return add_entry(annotator, graph, field, is_inlined);
    case GRAPH_INPUT:
    case GRAPH_OUTPUT:
        return is_inlined || add_entry(annotator, graph, field, false);
    case GRAPH_SPARSE_INITIALIZER:
        return keep(annotator, field_span(field));
    default:
        return is_inlined || keep(annotator, field_span(field));
    }
}

static bool add_missing_infos(struct annotator *annotator, const inf_block *graph)
{
    FOR_EACH_OP (op, graph) {
        bool is_initializer =
            op->result_count &&
            annotator->module->values.items[op->first_result].offset == op->offset;
        for (uint32_t i = 0;
             !is_initializer && fate_of(annotator, op) != REMOVED && i < op->result_count; i++) {
            const struct named_value *named = &annotator->values[op->first_result + i];
            if (named->name.length && !named->has_info &&
                !add_info(annotator, GRAPH_VALUE_INFO, named->name,
                          analysis_value_type(annotator->analysis, named->value),
                          (struct field){0}))
                return false;
        }
    }
    return true;
}

/* Those of an inlined graph become fields of the graph around it, or else go. */
static bool add_fields(struct annotator *annotator, struct field graph, bool is_inlined)
{
    const inf_block *block = block_of(annotator, graph);
    FOR_EACH_FIELD(field, annotator->wire, graph.bytes)
    if (!add_field(annotator, block, field, is_inlined))
        return false;
    return add_missing_infos(annotator, block);
}

static bool add_model(struct annotator *annotator)
{
    struct model *model = annotator->model;
    const struct source *source = annotator->module->source;
    if (!keep(annotator, span_between(source->text, model->graph.start)) ||
        !add_graph(annotator, model->graph) ||
        !keep(annotator, span_between(field_end(model->graph), source->text + source->length)))
        return false;
    return annotator->length < INT32_MAX || source->length >= INT32_MAX ||
           model_error(model, source->text, E_LIMIT,
                       "with its types the model would be over protobuf's limit of 2 GB; "
                       "store its weights as external data");
}

/* A branch goes only if the output's own inputs rule it out, and they enforce no assumption. */
static bool plan_edits(struct annotator *annotator, const struct analysis_options *given)
{
    uint32_t count = annotator->module->values.count;
    annotator->body = op_regions(annotator->main.function_op)->first;
    annotator->values = ARENA_ARRAY(&annotator->arena, struct named_value, count);
    annotator->is_used = ARENA_ARRAY(&annotator->arena, bool, count);
    annotator->folds = should_fold(annotator);
    bool changes_nodes =
        annotator->folds || (annotator->has_given_sizes && !given->assumption_count);
    return annotator->values && annotator->is_used && index_graph(annotator, annotator->body) &&
           (!changes_nodes || choose_fates(annotator, annotator->body));
}

bool annotate_model(inf_analysis *analysis, const struct analysis_options *given, bool keeps_ops)
{
    inf_module *module = analysis_module(analysis);
    struct model *model = module->format_data;
    struct heap *heap = &module->context->heap;
    struct annotator annotator = {.model = model,
                                  .wire = &model->wire,
                                  .edits = &model->edits,
                                  .analysis = analysis,
                                  .module = module,
                                  .arena.heap = heap,
                                  .has_given_sizes = says_of_arguments(given)};
    if ((model->is_out_of_date = model->is_rewritten))
        return true;
    model->is_rewritten = !keeps_ops;
    model->pieces.count = 0;
    model->edits.length = 0;
    bool is_done = analysis_signature(analysis, 0, &annotator.main) &&
                   plan_edits(&annotator, given) && add_model(&annotator);
    table_release(heap, &annotator.names);
    table_release(heap, &annotator.first_names);
    map_release(heap, &annotator.ops);
    map_release(heap, &annotator.fates);
    arena_release(&annotator.arena);
    model->pieces.count = is_done ? model->pieces.count : 0;
    return is_done && !model->edits.failed;
}

/* Gives back the pages that it has read. */
static void write_source(struct source *source, size_t start, size_t length, struct writer *out)
{
    for (size_t end = start + length; start < end && !out->failed; start += EVICTION_STEP) {
        write_bytes(out, source->text + start,
                    end - start < EVICTION_STEP ? end - start : EVICTION_STEP);
        source_pass(source, (uint32_t)start);
    }
}

bool write_model(inf_module *module, struct print_options options, struct writer *out)
{
    (void)options;
    const struct model *model = format_data(module, &onnx_format);
    if (!model)
        return report_error(&module->context->diagnostics, (struct place){0}, E_ONNX,
                            "only a model that was read as ONNX can be written as ONNX");
    if (module->is_edited)
        return report_error(&module->context->diagnostics, (struct place){0}, E_ONNX,
                            "a model whose ops have been edited can be written only as MLIR");
    if (model->is_out_of_date)
        return report_error(
            &module->context->diagnostics, (struct place){0}, E_ONNX,
            "a model whose ops have been refined twice can be written only as MLIR");
    if (!model->pieces.count)
        write_source(module->source, 0, module->source->length, out);
    for (uint32_t i = 0; i < model->pieces.count; i++) {
        struct piece piece = model->pieces.items[i];
        if (!piece.is_edit)
            write_source(module->source, piece.start, piece.length, out);
        else if (piece.length)
            write_bytes(out, model->edits.bytes + piece.start, piece.length);
    }
    return true;
}
