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

enum fate { KEPT, FOLDED, REMOVED };

/* A value of the main graph. */
struct named_value {
    struct span name;
    inf_value value;
    bool has_info;
};

struct annotator {
    struct model *model;
    struct wire *wire;
    struct writer *edits;
    inf_analysis *analysis;
    inf_module *module;
    struct arena arena;
    bool has_given_sizes;
    struct signature main;
    const inf_block *body;
    struct named_value *values; /* by their numbers */
    struct table names;
    struct map ops;   /* by offset */
    struct map fates; /* by op */
    uint64_t length;  /* of the pieces so far */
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

static bool mark_operands(void *is_used, inf_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++)
        ((bool *)is_used)[op->operands[i]] = true;
    return true;
}

/* From the last op back: one that gives only known integers is folded, or removed if unused. */
static bool choose_fates(struct annotator *annotator)
{
    const inf_module *module = annotator->module;
    inf_op **ops = ARENA_ARRAY(&annotator->arena, inf_op *, module->op_count);
    bool *is_used = ARENA_ARRAY(&annotator->arena, bool, module->values.count);
    uint32_t count = 0;
    if (!ops || !is_used)
        return false;
    FOR_EACH_OP (op, annotator->body)
        ops[count++] = op;
    while (count--) {
        inf_op *op = ops[count];
        bool is_known = op->result_count && !op->region_count, is_needed = false;
        for (uint32_t i = 0; i < op->result_count; i++) {
            is_known = is_known && constant_fact(annotator, op->first_result + i);
            is_needed |= is_used[op->first_result + i];
        }
        enum fate fate = is_known && !op_has(op, OP_CONSTANT) ? FOLDED : KEPT;
        if (!is_needed && (is_known || is_small_integer_constant(op)))
            fate = REMOVED;
        if (fate == KEPT)
            op_walk(op, mark_operands, is_used);
        else if (!map_put_number(annotator->arena.heap, &annotator->fates, pointer_key(op), fate))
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

static bool value_matches(const void *item, const void *key)
{
    return span_equals(((const struct named_value *)item)->name, *(const struct span *)key);
}

static bool add_value(struct annotator *annotator, inf_value value)
{
    struct span name = value_stored_name(annotator->module, value);
    annotator->values[value] = (struct named_value){name, value, false};
    return !name.length ||
           table_insert(annotator->arena.heap, &annotator->names,
                        hash_bytes(name.start, name.length), &annotator->values[value]);
}

static bool index_graph(struct annotator *annotator)
{
    const inf_block *body = annotator->body;
    if (!(annotator->values =
              ARENA_ARRAY(&annotator->arena, struct named_value, annotator->module->values.count)))
        return false;
    for (uint32_t i = 0; i < body->argument_count; i++)
        if (!add_value(annotator, body->arguments[i]))
            return false;
    FOR_EACH_OP (op, body) {
        if (op->offset && !map_put(annotator->arena.heap, &annotator->ops, op->offset, op))
            return false;
        for (uint32_t i = 0; i < op->result_count; i++)
            if (!add_value(annotator, op->first_result + i))
                return false;
    }
    return true;
}

static struct named_value *value_named(const struct annotator *annotator, struct span name)
{
    return name.length ? table_find(&annotator->names, hash_bytes(name.start, name.length),
                                    value_matches, &name)
                       : NULL;
}

static bool add_node(struct annotator *annotator, struct field node)
{
    const inf_op *op =
        map_get(&annotator->ops, model_offset(annotator->model, node.start)).constant;
    enum fate fate = fate_of(annotator, op);
    return fate == KEPT ? keep(annotator, field_span(node))
                        : fate == REMOVED || add_constants(annotator, op, node.bytes);
}

/* An initializer, an input, an output or a `value_info`. */
static bool add_entry(struct annotator *annotator, struct field entry)
{
    bool is_initializer = entry.tag == GRAPH_INITIALIZER;
    struct named_value *named = value_named(
        annotator,
        find_field(annotator->wire, entry.bytes, is_initializer ? TENSOR_NAME : INFO_NAME).bytes);
    if (!named)
        return keep(annotator, field_span(entry));
    const inf_op *op = value_op(annotator->module, named->value);
    named->has_info = true;
    if (fate_of(annotator, op) == REMOVED)
        return true;
    if (is_initializer)
        return keep(annotator, field_span(entry));
    return add_info(annotator, entry.tag, named->name,
                    op ? analysis_value_type(annotator->analysis, named->value)
                       : input_type(annotator, named->value),
                    entry);
}

static bool add_graph(struct annotator *annotator)
{
    FOR_EACH_FIELD(field, annotator->wire, annotator->model->graph.bytes)
    {
        bool is_entry = field.tag == GRAPH_INITIALIZER || field.tag == GRAPH_INPUT ||
                        field.tag == GRAPH_OUTPUT || field.tag == GRAPH_VALUE_INFO;
        if (field.tag == GRAPH_NODE ? !add_node(annotator, field)
            : is_entry              ? !add_entry(annotator, field)
                                    : !keep(annotator, field_span(field)))
            return false;
    }
    FOR_EACH_OP (op, annotator->body) {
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

/* The graph's length comes before it, so two pieces are held open until that is known. */
static bool add_model(struct annotator *annotator)
{
    struct model *model = annotator->model;
    const struct source *source = annotator->module->source;
    struct piece before = {false, 0, model_offset(model, model->graph.start)};
    if (!VECTOR_PUSH(annotator->arena.heap, &model->pieces, before) ||
        !VECTOR_PUSH(annotator->arena.heap, &model->pieces, (struct piece){true, SIZE_MAX, 0}) ||
        !add_graph(annotator))
        return false;
    size_t start = model->edits.length;
    write_field_head(&model->edits, MODEL_GRAPH, annotator->length);
    model->pieces.items[1] = (struct piece){true, start, model->edits.length - start};
    if (!keep(annotator, span_between(field_end(model->graph), source->text + source->length)))
        return false;
    return annotator->length + before.length < INT32_MAX || source->length >= INT32_MAX ||
           model_error(model, source->text, E_LIMIT,
                       "with its types the model would be over protobuf's limit of 2 GB; "
                       "store its weights as external data");
}

bool annotate_model(inf_analysis *analysis, bool has_given_sizes, bool keeps_ops)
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
                                  .has_given_sizes = has_given_sizes};
    if ((model->is_out_of_date = model->is_rewritten))
        return true;
    model->is_rewritten = !keeps_ops;
    model->pieces.count = 0;
    model->edits.length = 0;
    if (!analysis_signature(analysis, 0, &annotator.main))
        return false;
    annotator.body = op_regions(annotator.main.function_op)->first;
    bool is_done = index_graph(&annotator) &&
                   (!should_fold(&annotator) || choose_fates(&annotator)) && add_model(&annotator);
    table_release(heap, &annotator.names);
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
