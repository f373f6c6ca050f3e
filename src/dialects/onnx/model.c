/* model.c - reading a ModelProto: its versions, its graph and its functions. */
#include "base/diagnostic.h"
#include "definitions/registry.h"
#include "dialects/onnx/reader.h"

#include <stdarg.h>

/* Calls with different attributes could otherwise copy functions without bound. */
enum { SPARE_FUNCTION_BYTES = 1 << 24, FUNCTION_BYTES_PER_BYTE = 16 };

static const struct {
    const char *domain;
    int64_t latest;
} known_opsets[] = {{"", 26}, {"ai.onnx", 26}, {"ai.onnx.ml", 5}, {"com.microsoft", 1}};

bool model_is_intact(struct model *model)
{
    const char *damage = model->wire.damage;
    if (!damage)
        return true;
    struct diagnostics *diagnostics = &model->module->context->diagnostics;
    if (*model->module->source->text != MODEL_IR_VERSION)
        return report_error(diagnostics, model_place(model, damage), E_ONNX,
                            "this is not an ONNX model: it is not in protobuf's binary format");
    return report_error(diagnostics, model_place(model, damage), E_ONNX,
                        "the ONNX model is damaged, or has been cut short");
}

bool model_error(struct model *model, const char *at, enum code code, const char *format, ...)
{
    if (!model_is_intact(model))
        return false;
    va_list arguments;
    va_start(arguments, format);
    report_list(&model->module->context->diagnostics, INF_ERROR, model_place(model, at), code,
                format, arguments);
    va_end(arguments);
    return false;
}

inf_op *create_op(struct model_reader *reader, const char *name, struct op_counts counts)
{
    const struct op_kind *kind = registry_op(reader->context, span_of(name));
    inf_op *op = kind ? op_create(reader->module, kind, counts) : NULL;
    if (op)
        op->properties = take_properties(reader, kind, NULL, &(uint32_t){0});
    return reader->heap->exhausted ? NULL : op;
}

bool give_attribute(struct model_reader *reader, inf_op *op, const char *name,
                    const inf_attr *value)
{
    const struct name *key = value ? name_get(reader->context, span_of(name)) : NULL;
    return key && op_set_attribute(reader->context, op, key, value);
}

/* Checks the imports among the fields with that tag, and takes the default domain's version. */
static bool read_opsets(struct model *model, struct span message, uint32_t tag, int64_t *opset)
{
    FOR_EACH_FIELD(field, &model->wire, message)
    {
        if (field.tag != tag)
            continue;
        struct span domain = find_field(&model->wire, field.bytes, OPSET_DOMAIN).bytes;
        int64_t version = (int64_t)find_field(&model->wire, field.bytes, OPSET_VERSION).integer;
        for (size_t i = 0; i < COUNT_OF(known_opsets); i++)
            if (span_is(domain, known_opsets[i].domain) &&
                (version < 1 || version > known_opsets[i].latest))
                return model_error(model, field.start, E_ONNX,
                                   "the model needs opset %lld of '%s', and this release knows "
                                   "only 1 to %lld",
                                   (long long)version,
                                   domain.length ? known_opsets[i].domain : "ai.onnx",
                                   (long long)known_opsets[i].latest);
        if (!domain.length || span_is(domain, "ai.onnx"))
            *opset = version;
    }
    return true;
}

static const inf_type *signature_of(struct model_reader *reader, const inf_block *body)
{
    uint32_t inputs = body->argument_count, results = body->last->operand_count;
    const inf_type **types =
        ARENA_ARRAY(&reader->arena, const inf_type *, (size_t)inputs + results);
    for (uint32_t i = 0; types && i < inputs + results; i++)
        types[i] = reader->instance
                       ? type_unknown(reader->context)
                       : value_type(reader->module, i < inputs ? body->arguments[i]
                                                               : body->last->operands[i - inputs]);
    return types ? type_function(reader->context, types, inputs, types + inputs, results) : NULL;
}

/* Reads `reader->instance`, or else the model's graph. */
static bool read_function(struct model_reader *reader, inf_block *top)
{
    inf_context *ctx = reader->context;
    const struct function_instance *instance = reader->instance;
    struct field body = instance ? instance->function->proto : reader->model->graph;
    int64_t opset = reader->model->opset;
    if (instance && !read_opsets(reader->model, body.bytes, FUNCTION_OPSET, &opset))
        return false;
    inf_op *function = create_op(reader, "func.func", (struct op_counts){.regions = 1});
    if (!function)
        return false;
    function->offset = 0;
    block_append(top, function);
    reader->no_value = 0;
    return read_graph(reader, body, NULL, op_regions(function), "func.return") &&
           give_attribute(reader, function, "function_type",
                          attr_type(ctx, signature_of(reader, op_regions(function)->first))) &&
           give_attribute(
               reader, function, "sym_name",
               attr_string(ctx, instance ? name_span(instance->symbol) : span_of("main"))) &&
           (!instance || give_attribute(reader, function, "sym_visibility",
                                        attr_string(ctx, span_of("private")))) &&
           (!opset || give_attribute(reader, function, "onnx.opset",
                                     attr_integer(ctx, type_integer(ctx, 64, SIGNLESS), opset)));
}

bool spend_allowance(struct model_reader *reader, uint64_t bytes, struct field node)
{
    if (bytes > reader->allowance)
        return model_error(reader->model, node.start, E_LIMIT,
                           "the model's functions are too large when each is copied for each set "
                           "of attributes that it is called with");
    reader->allowance -= bytes;
    return true;
}

static bool read_functions(struct model_reader *reader, inf_block *top)
{
    reader->allowance =
        SPARE_FUNCTION_BYTES + FUNCTION_BYTES_PER_BYTE * (uint64_t)reader->module->source->length;
    bool is_read = read_function(reader, top);
    for (uint32_t i = 0; is_read && i < reader->pending.count; i++) {
        reader->instance = reader->pending.items[i];
        is_read = read_function(reader, top);
    }
    return is_read;
}

static bool read_header(struct model_reader *reader)
{
    struct model *model = reader->model;
    struct span file = {reader->module->source->text, reader->module->source->length};
    if (file.length > strlen("version ") && memcmp(file.start, "version ", strlen("version ")) == 0)
        return model_error(model, file.start, E_ONNX,
                           "this is not an ONNX model, but may be a Git LFS pointer to one; "
                           "`git lfs pull` fetches that");
    FOR_EACH_FIELD(field, reader->wire, file)
    {
        if (field.tag == MODEL_IR_VERSION)
            reader->ir_version = (int64_t)field.integer;
        if (field.tag == MODEL_GRAPH && model->graph.start)
            return model_error(model, field.start, E_ONNX, "the model has a second graph");
        if (field.tag == MODEL_GRAPH)
            model->graph = field;
        if (field.tag == MODEL_FUNCTION && !add_local_function(reader, field))
            return false;
    }
    if (!model->graph.start)
        return model_error(model, file.start, E_ONNX, "this is not an ONNX model: %s",
                           file.length ? "it has no graph" : "the file is empty");
    if (!read_opsets(model, file, MODEL_OPSET, &model->opset))
        return false;
    bool has_imports = find_field(reader->wire, file, MODEL_OPSET).start;
    if (!has_imports && reader->ir_version >= 3)
        return model_error(model, file.start + file.length, E_ONNX,
                           "the model imports no opset, so it may have been cut short");
    model->opset = has_imports ? model->opset : 1;
    return model_is_intact(model);
}

static bool read_root(struct model_reader *reader)
{
    inf_module *module = reader->module;
    inf_block *top = block_create(module);
    const struct name *main = name_get(reader->context, span_of("main"));
    if (!top || !main || !map_put_number(reader->heap, &reader->symbols, pointer_key(main), 1) ||
        !(module->root = create_op(reader, "builtin.module", (struct op_counts){.regions = 1})))
        return false;
    module->root->offset = 0;
    region_append(op_regions(module->root), top);
    return read_header(reader) && read_functions(reader, top) && model_is_intact(reader->model);
}

static void release_model(inf_module *module)
{
    struct model *model = module->format_data;
    struct heap *heap = &module->context->heap;
    if (!model)
        return;
    map_release(heap, &model->blocks);
    VECTOR_RELEASE(heap, &model->claims);
    VECTOR_RELEASE(heap, &model->data_files);
    map_release(heap, &model->is_data_file);
    VECTOR_RELEASE(heap, &model->pieces);
    writer_release(&model->edits);
}

static void reader_release(struct model_reader *reader)
{
    struct heap *heap = reader->heap;
    table_release(heap, &reader->names);
    VECTOR_RELEASE(heap, &reader->shadowed);
    table_release(heap, &reader->forms);
    map_release(heap, &reader->attribute_owners);
    map_release(heap, &reader->result_types);
    table_release(heap, &reader->functions);
    table_release(heap, &reader->instances);
    VECTOR_RELEASE(heap, &reader->pending);
    map_release(heap, &reader->symbols);
    arena_release(&reader->arena);
}

static struct model *create_model(inf_module *module, const char *path)
{
    struct model *model = module->format_data = ARENA_NEW(&module->arena, struct model);
    if (!model)
        return NULL;
    model->module = module;
    model->edits.heap = &module->context->heap;
    const char *slash = path ? strrchr(path, '/') : NULL;
    if (path)
        model->folder =
            slash ? arena_string(&module->arena, path, (size_t)(slash - path) + 1) : "./";
    return model;
}

bool note_block(struct model *model, const inf_block *block)
{
    return block->offset == NO_OFFSET ||
           map_put(&model->module->context->heap, &model->blocks, block->offset, block);
}

static bool note_blocks(void *model, inf_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, &op_regions(op)[i])
            if (!note_block(model, block))
                return false;
    return true;
}

static bool copy_model(const inf_module *module, inf_module *twin)
{
    const struct model *model = module->format_data;
    struct model *copy = create_model(twin, model->folder);
    struct heap *heap = &module->context->heap;
    if (!copy)
        return false;
    copy->graph = model->graph;
    copy->opset = model->opset;
    copy->is_rewritten = model->is_rewritten;
    copy->is_out_of_date = model->is_out_of_date;
    write_span(&copy->edits, (struct span){model->edits.bytes, model->edits.length});
    return op_walk(twin->root, note_blocks, copy) &&
           VECTOR_COPY(heap, &copy->claims, &model->claims) &&
           VECTOR_COPY(heap, &copy->data_files, &model->data_files) &&
           VECTOR_COPY(heap, &copy->pieces, &model->pieces);
}

/* If nodes are not to be sorted, sets `*needs_sorting` when they should have been. */
static inf_module *try_reading(inf_context *ctx, struct source *source, const char *path,
                               bool *needs_sorting)
{
    inf_module *module = module_create(ctx, source);
    if (!module)
        return NULL;
    struct model *model = create_model(module, path);
    struct model_reader reader = {.model = model,
                                  .wire = model ? &model->wire : NULL,
                                  .module = module,
                                  .context = ctx,
                                  .heap = &ctx->heap,
                                  .arena.heap = &ctx->heap,
                                  .sorts_nodes = *needs_sorting};
    bool is_read = model && start_origins(module) && read_root(&reader);
    *needs_sorting = reader.has_found_disorder;
    reader_release(&reader);
    if (is_read)
        return module;
    release_model(module);
    module_destroy(module);
    return NULL;
}

static inf_module *read_model(inf_context *ctx, struct source *source, struct read_options options)
{
    struct diagnostics_mark mark = diagnostics_mark(&ctx->diagnostics);
    bool needs_sorting = false;
    source->is_binary = true;
    inf_module *module = try_reading(ctx, source, options.path, &needs_sorting);
    if (!needs_sorting)
        return module;
    diagnostics_rewind(&ctx->diagnostics, &mark);
    return try_reading(ctx, source, options.path, &needs_sorting);
}

/* There is no magic number, but a model starts with its IR version, and no text does. */
static bool is_model(const struct source *source)
{
    const char *ending = strrchr(source->name, '.');
    return *source->text == MODEL_IR_VERSION ||
           (ending && strcmp(ending, onnx_format.extension) == 0);
}

const inf_format onnx_format = {
    .name = "onnx",
    .extension = ".onnx",
    .recognizes = is_model,
    .read = read_model,
    .write = write_model,
    .release = release_model,
    .copy = copy_model,
    .check_claims = check_claims,
    .annotate = annotate_model,
    .check_destination = check_external_data,
};
