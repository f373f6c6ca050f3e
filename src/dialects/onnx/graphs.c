/* graphs.c - a graph as a block: its inputs, initializers, nodes and outputs. */
#include "base/diagnostic.h"
#include "base/limits.h"
#include "definitions/definition.h"
#include "dialects/onnx/reader.h"
#include "interpreter/contents.h"
#include "verifier/op_rule.h"

/* The module and the function are regions too. */
enum { LIMIT_GRAPH_NESTING = LIMIT_REGION_NESTING - 1 };

/* From this version on, an input that has an initializer can be given another value. */
enum { FIRST_IR_WITH_DEFAULTS = 4 };

/* ---- Names */

static bool binding_matches(const void *item, const void *key)
{
    return span_equals(((const struct binding_of_name *)item)->name, *(const struct span *)key);
}

static struct binding_of_name *binding_of(struct model_reader *reader, struct span name)
{
    name = name.length ? name : span_of("");
    uint64_t hash = hash_bytes(name.start, name.length);
    struct binding_of_name *binding = table_find(&reader->names, hash, binding_matches, &name);
    if (binding || !(binding = ARENA_NEW(&reader->arena, struct binding_of_name)))
        return binding;
    binding->name = name;
    return table_insert(reader->heap, &reader->names, hash, binding) ? binding : NULL;
}

/* A subgraph may hide a name of the graphs around it. */
static bool define_name(struct model_reader *reader, struct field name, inf_value value)
{
    if (!name.bytes.length)
        return true;
    struct binding_of_name *binding = binding_of(reader, name.bytes);
    if (!binding)
        return false;
    if (binding->value && binding->depth == reader->depth)
        return model_error(reader->model, name.start, E_REDEFINED, "'%.*s' is already defined",
                           SPAN_ARGUMENTS(name.bytes));
    if (reader->depth > 1 &&
        !VECTOR_PUSH(reader->heap, &reader->shadowed,
                     (struct shadowed_name){binding, binding->value, binding->depth}))
        return false;
    binding->value = value;
    binding->depth = reader->depth;
    reader->module->values.items[value].offset = model_offset(reader->model, name.start);
    return true;
}

static void close_names(struct model_reader *reader, uint32_t kept)
{
    if (reader->depth == 1)
        table_release(reader->heap, &reader->names);
    while (reader->shadowed.count > kept) {
        struct shadowed_name old = reader->shadowed.items[--reader->shadowed.count];
        old.binding->value = old.value;
        old.binding->depth = old.depth;
    }
}

static inf_value no_value(struct model_reader *reader)
{
    if (reader->no_value)
        return reader->no_value;
    inf_op *op = create_op(reader, "onnx.NoValue", (struct op_counts){.results = 1});
    if (!op || !give_attribute(reader, op, "value", attr_unit(reader->context)) ||
        !(reader->module->values.items[op->first_result].type = type_none(reader->context)))
        return 0;
    block_insert_after(reader->entry, NULL, op);
    return reader->no_value = op->first_result;
}

/* Zero after an error, or on finding that the nodes may need sorting. */
static inf_value use_name(struct model_reader *reader, struct field name, const inf_op *user)
{
    if (!name.bytes.length)
        return no_value(reader);
    const struct binding_of_name *binding = binding_of(reader, name.bytes);
    if (!binding || binding->value)
        return binding ? binding->value : 0;
    if (!reader->sorts_nodes)
        reader->has_found_disorder = true;
    else if (user->offset == NO_OFFSET)
        model_error(reader->model, name.start, E_UNDEFINED, "nothing defines the output '%.*s'",
                    SPAN_ARGUMENTS(name.bytes));
    else if (model_is_intact(reader->model))
        report_error(&reader->context->diagnostics, op_place(reader->module, user), E_UNDEFINED,
                     "'%s' takes '%.*s', which is no input, initializer or output of a node",
                     user->kind->name->text, SPAN_ARGUMENTS(name.bytes));
    return 0;
}

/* ---- Types */

static const inf_type *any_tensor(inf_context *ctx)
{
    return type_tensor(ctx, UNRANKED, NULL, type_unknown(ctx));
}

/* The part of a stored type that runtimes enforce: its kind and its element. */
static const inf_type *without_shape(inf_context *ctx, const inf_type *type)
{
    return type && type->kind == TYPE_TENSOR ? type_with_shape(ctx, type, UNRANKED, NULL) : type;
}

static const inf_type *stored_type(struct model_reader *reader, struct field info)
{
    return read_type_proto(reader->model, find_field(reader->wire, info.bytes, INFO_TYPE).bytes);
}

/* A tensor where the op gives nothing else, and otherwise unknown. */
static const inf_type *open_type(struct model_reader *reader, const struct constraint *constraint)
{
    inf_context *ctx = reader->context;
    union map_value *known =
        map_entry(reader->heap, &reader->result_types, pointer_key(constraint));
    if (!known || known->constant)
        return known ? known->constant : NULL;
    const inf_type *tensor = any_tensor(ctx);
    bool is_tensor =
        tensor && constraint->kind != CONSTRAINT_ANY && rule_type_may_meet(ctx, tensor, constraint);
    return known->constant = is_tensor ? tensor : type_unknown(ctx);
}

static const inf_type *result_type(struct model_reader *reader, const inf_op *op, uint32_t index)
{
    const inf_attr *constant = constant_value(op);
    if (constant && constant->type && type_is_shaped(constant->type))
        return constant->type;
    const struct definition *definition = op_has(op, OP_REGISTERED) ? op_definition(op) : NULL;
    for (uint32_t i = 0; definition && i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role != ROLE_RESULT)
            continue;
        struct slice slice = op_member_slice(op, member);
        if (index - slice.first < slice.count)
            return open_type(reader, member->constraint);
    }
    return type_unknown(reader->context);
}

/* A subgraph's inputs get their shapes from the node. A loop's first two have one element. */
static const inf_type *argument_type(struct model_reader *reader, struct field info,
                                     const struct node *holder, uint32_t position)
{
    inf_context *ctx = reader->context;
    const inf_type *stored = stored_type(reader, info);
    if (!holder || !stored)
        return stored;
    bool is_loop = span_is(holder->op_type, "Loop");
    if (is_loop && position < 2)
        return type_tensor(ctx, stored->kind == TYPE_TENSOR && stored->rank == 1, (inf_size[]){1},
                           type_integer(ctx, position ? 1 : 64, SIGNLESS));
    if (stored->kind == TYPE_TENSOR)
        return without_shape(ctx, stored);
    return is_loop || stored->kind != TYPE_UNKNOWN ? type_unknown(ctx) : any_tensor(ctx);
}

/* ---- Nodes */

static struct node read_fields(struct wire *wire, struct field whole)
{
    struct node node = {.whole = whole};
    FOR_EACH_FIELD(field, wire, whole.bytes)
    {
        node.input_count += field.tag == NODE_INPUT;
        node.output_count += field.tag == NODE_OUTPUT;
        if (field.tag == NODE_OP_TYPE)
            node.op_type = field.bytes;
        else if (field.tag == NODE_DOMAIN)
            node.domain = field.bytes;
        else if (field.tag == NODE_OVERLOAD)
            node.overload = field.bytes;
        else if (field.tag == NODE_ATTRIBUTE)
            node.attributes = span_between(
                node.attributes.start ? node.attributes.start : field.start, field_end(field));
    }
    return node;
}

/* The region that the op's definition has for an attribute, or else the next one. */
static inf_region *region_for(const inf_op *op, struct span name, uint32_t next)
{
    const struct member *member =
        op_has(op, OP_REGISTERED) ? definition_member(op_definition(op), name) : NULL;
    bool is_named = member && member->role == ROLE_REGION && member->arity == ARITY_ONE &&
                    member->position < op->region_count;
    return &op_regions(op)[is_named ? member->position : next];
}

static bool read_subgraphs(struct model_reader *reader, const struct node *node, inf_op *op)
{
    uint32_t count = 0;
    FOR_EACH_FIELD(attribute, reader->wire, node->attributes)
    {
        if (attribute.tag != NODE_ATTRIBUTE)
            continue;
        struct span name = find_field(reader->wire, attribute.bytes, ATTRIBUTE_NAME).bytes;
        FOR_EACH_FIELD(graph, reader->wire, attribute.bytes)
        {
            if (graph.tag != ATTRIBUTE_GRAPH && graph.tag != ATTRIBUTE_GRAPHS)
                continue;
            inf_region *region = count < op->region_count ? region_for(op, name, count++) : NULL;
            if (!region || region->first)
                return model_error(reader->model, attribute.start, E_ONNX,
                                   "'%s' has no place for the graph '%.*s'", op->kind->name->text,
                                   SPAN_ARGUMENTS(name));
            if (!read_graph(reader, graph, node, region, "onnx.Yield"))
                return false;
        }
    }
    return true;
}

/* A call has all of its function's inputs and outputs, though the node may leave out the last. */
static inf_op *create_node(struct model_reader *reader, const struct node *node,
                           const struct node_form *form)
{
    const struct local_function *callee = form->callee;
    struct op_counts counts = {node->input_count, node->output_count, form->graph_count, 0};
    if (callee &&
        (counts.operands > callee->input_count || counts.results > callee->output_count)) {
        model_error(reader->model, node->whole.start, E_STRUCTURE,
                    "the function '%.*s' has %u inputs and %u outputs, and this node has more",
                    SPAN_ARGUMENTS(callee->name), callee->input_count, callee->output_count);
        return NULL;
    }
    if (callee)
        counts =
            (struct op_counts){.operands = callee->input_count, .results = callee->output_count};
    if (callee && !spend_allowance(reader, (uint64_t)counts.operands + counts.results, node->whole))
        return NULL;
    if (counts.regions > MOST_REGIONS) {
        model_error(reader->model, node->whole.start, E_LIMIT, "a node has at most %d graphs",
                    MOST_REGIONS);
        return NULL;
    }
    inf_op *op = op_create(reader->module, form->kind, counts);
    if (op) {
        op->properties = form->properties;
        op->attributes = form->attributes;
        op->offset = model_offset(reader->model, node->whole.start);
    }
    return op;
}

static bool read_operands(struct model_reader *reader, const struct node *node, inf_op *op)
{
    uint32_t count = 0;
    FOR_EACH_FIELD(field, reader->wire, node->whole.bytes)
    {
        if (count == node->input_count)
            break;
        if (field.tag == NODE_INPUT && !(op->operands[count++] = use_name(reader, field, op)))
            return false;
    }
    while (count < op->operand_count)
        if (!(op->operands[count++] = no_value(reader)))
            return false;
    return true;
}

static bool read_results(struct model_reader *reader, const struct node *node, inf_op *op,
                         bool is_call)
{
    struct value *results = &reader->module->values.items[op->first_result];
    for (uint32_t i = 0; i < op->result_count; i++)
        if (!(results[i].type = result_type(reader, op, i)))
            return false;
    uint32_t count = 0;
    FOR_EACH_FIELD(field, reader->wire, node->whole.bytes)
    {
        if (count == node->output_count)
            break;
        if (field.tag != NODE_OUTPUT)
            continue;
        if (!field.bytes.length && !is_call && !(results[count].type = type_none(reader->context)))
            return false;
        if (!define_name(reader, field, op->first_result + count++))
            return false;
    }
    return true;
}

static bool read_node(struct model_reader *reader, struct field whole, inf_block *block)
{
    struct node node = read_fields(reader->wire, whole);
    if (!note_node(reader->module, whole))
        return false;
    if (!node.op_type.length || reader->wire->damage)
        return model_error(reader->model, whole.start, E_ONNX, "a node names no operator");
    if (memchr(node.op_type.start, 0, node.op_type.length) ||
        (node.domain.length && memchr(node.domain.start, 0, node.domain.length)))
        return model_error(reader->model, whole.start, E_ONNX,
                           "the name of an operator or its domain cannot hold a NUL");
    const struct node_form *form = form_of(reader, &node);
    inf_op *op = form ? create_node(reader, &node, form) : NULL;
    if (!op)
        return false;
    block_append(block, op);
    return read_operands(reader, &node, op) &&
           (!op->region_count || read_subgraphs(reader, &node, op)) &&
           read_results(reader, &node, op, form->callee);
}

/* ---- Graphs */

static bool sort_fields(struct model_reader *reader, struct span graph, struct graph_parts *parts)
{
    bool is_function = parts->is_function;
    FOR_EACH_FIELD(field, reader->wire, graph)
    {
        field_list *list = NULL;
        if (field.tag == (is_function ? FUNCTION_NODE : GRAPH_NODE))
            list = &parts->nodes;
        else if (field.tag == (is_function ? FUNCTION_INPUT : GRAPH_INPUT))
            list = &parts->inputs;
        else if (field.tag == (is_function ? FUNCTION_OUTPUT : GRAPH_OUTPUT))
            list = &parts->outputs;
        else if (!is_function && field.tag == GRAPH_VALUE_INFO)
            list = &parts->infos;
        else if (!is_function &&
                 (field.tag == GRAPH_INITIALIZER || field.tag == GRAPH_SPARSE_INITIALIZER))
            list = &parts->initializers;
        if (list && !VECTOR_PUSH(reader->heap, list, field))
            return false;
    }
    return model_is_intact(reader->model);
}

static struct field name_in(struct model_reader *reader, const struct graph_parts *parts,
                            struct field entry)
{
    return parts->is_function ? entry : find_field(reader->wire, entry.bytes, INFO_NAME);
}

static struct field initializer_name(struct wire *wire, struct field initializer)
{
    if (initializer.tag == GRAPH_SPARSE_INITIALIZER)
        initializer = find_field(wire, initializer.bytes, SPARSE_VALUES);
    return find_field(wire, initializer.bytes, TENSOR_NAME);
}

/* The first versions listed every initializer among the inputs. */
static bool drop_constant_inputs(struct model_reader *reader, struct graph_parts *parts,
                                 const char *graph)
{
    for (uint32_t i = 0; i < parts->initializers.count; i++) {
        struct binding_of_name *binding =
            binding_of(reader, initializer_name(reader->wire, parts->initializers.items[i]).bytes);
        if (!binding)
            return false;
        binding->initialized_in = graph;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < parts->inputs.count; i++) {
        const struct binding_of_name *binding =
            binding_of(reader, name_in(reader, parts, parts->inputs.items[i]).bytes);
        if (!binding)
            return false;
        if (binding->initialized_in != graph)
            parts->inputs.items[kept++] = parts->inputs.items[i];
    }
    parts->inputs.count = kept;
    return true;
}

static bool read_inputs(struct model_reader *reader, const struct graph_parts *parts,
                        const struct node *holder, inf_block *block)
{
    if (!block_create_arguments(reader->module, block, parts->inputs.count))
        return false;
    for (uint32_t i = 0; i < parts->inputs.count; i++) {
        struct field input = parts->inputs.items[i];
        const inf_type *type = parts->is_function ? type_unknown(reader->context)
                                                  : argument_type(reader, input, holder, i);
        if (!(reader->module->values.items[block->arguments[i]].type = type) ||
            !define_name(reader, name_in(reader, parts, input), block->arguments[i]))
            return false;
    }
    return true;
}

/* The default of an input is read, but says nothing of what a run is given. */
static bool read_initializer(struct model_reader *reader, struct field initializer,
                             inf_block *block)
{
    struct field name = initializer_name(reader->wire, initializer);
    const inf_attr *value =
        (initializer.tag == GRAPH_INITIALIZER ? read_tensor : read_sparse_tensor)(reader->model,
                                                                                  initializer);
    const struct binding_of_name *binding = value ? binding_of(reader, name.bytes) : NULL;
    if (!binding)
        return false;
    if (binding->value && binding->depth == reader->depth &&
        !value_op(reader->module, binding->value))
        return true;
    inf_op *op = create_op(reader, "onnx.Constant", (struct op_counts){.results = 1});
    if (!op || !give_attribute(reader, op, "value", value))
        return false;
    op->offset = name.start ? model_offset(reader->model, name.start) : NO_OFFSET;
    reader->module->values.items[op->first_result].type = value->type;
    block_append(block, op);
    return define_name(reader, name, op->first_result);
}

/* An op without a rule gets the kind and the element that are stored for its result. */
static bool read_claims(struct model_reader *reader, const field_list *infos)
{
    for (uint32_t i = 0; i < infos->count; i++) {
        struct field info = infos->items[i];
        const struct binding_of_name *binding =
            binding_of(reader, find_field(reader->wire, info.bytes, INFO_NAME).bytes);
        if (!binding)
            return false;
        if (!binding->value)
            continue;
        struct value *value = &reader->module->values.items[binding->value];
        const inf_op *op = value_op(reader->module, binding->value);
        const inf_type *stored = stored_type(reader, info);
        if (op && !op_has(op, OP_REGISTERED) && stored && stored->kind == TYPE_TENSOR)
            value->type = stored = without_shape(reader->context, stored);
        if (!stored || (!reader->instance && !VECTOR_PUSH(reader->heap, &reader->model->claims,
                                                          (struct claim){binding->value, info})))
            return false;
    }
    return true;
}

static bool read_outputs(struct model_reader *reader, const struct graph_parts *parts,
                         inf_block *block, const char *terminator)
{
    inf_op *op =
        create_op(reader, terminator, (struct op_counts){.operands = parts->outputs.count});
    if (!op)
        return false;
    block_append(block, op);
    for (uint32_t i = 0; i < op->operand_count; i++)
        if (!(op->operands[i] =
                  use_name(reader, name_in(reader, parts, parts->outputs.items[i]), op)))
            return false;
    op->offset = 0;
    return parts->is_function ||
           (read_claims(reader, &parts->infos) && read_claims(reader, &parts->outputs));
}

static bool read_block(struct model_reader *reader, struct graph_parts *parts,
                       const struct node *holder, inf_block *block, const char *terminator)
{
    if (!read_inputs(reader, parts, holder, block))
        return false;
    for (uint32_t i = 0; i < parts->initializers.count; i++)
        if (!read_initializer(reader, parts->initializers.items[i], block))
            return false;
    for (uint32_t i = 0; i < parts->nodes.count; i++)
        if (!read_node(reader, parts->nodes.items[i], block))
            return false;
    return read_outputs(reader, parts, block, terminator);
}

bool read_graph(struct model_reader *reader, struct field graph, const struct node *holder,
                inf_region *region, const char *terminator)
{
    if (reader->depth == LIMIT_GRAPH_NESTING)
        return model_error(reader->model, graph.start, E_LIMIT, "graphs nest more than %d deep",
                           LIMIT_GRAPH_NESTING);
    inf_block *block = block_create(reader->module);
    if (block && !reader->instance)
        block->offset = model_offset(reader->model, graph.start);
    if (!block || !note_block(reader->model, block))
        return false;
    region_append(region, block);
    reader->entry = holder ? reader->entry : block;
    struct graph_parts parts = {.is_function = !holder && reader->instance};
    uint32_t outer_names = reader->shadowed.count;
    reader->depth++;
    bool is_read = sort_fields(reader, graph.bytes, &parts) &&
                   (!reader->sorts_nodes || sort_nodes(reader, &parts.nodes)) &&
                   (reader->ir_version >= FIRST_IR_WITH_DEFAULTS ||
                    drop_constant_inputs(reader, &parts, graph.start)) &&
                   read_block(reader, &parts, holder, block, terminator);
    close_names(reader, outer_names);
    reader->depth--;
    field_list *lists[] = {&parts.nodes, &parts.initializers, &parts.inputs, &parts.outputs,
                           &parts.infos};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VECTOR_RELEASE(reader->heap, lists[i]);
    return is_read;
}
