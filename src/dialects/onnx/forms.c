/* forms.c - which op a node is, and with which attributes.
 *
 * The op for `Foo` in `com.acme` is `com.acme.Foo` if a user has defined that, and otherwise
 * `onnx.com.acme.Foo`. ONNX's own domains are left out of the second name.
 */
#include "definitions/registry.h"
#include "dialects/onnx/reader.h"

/* Longer attributes are weights or subgraphs, which are not worth hashing. */
enum { LONGEST_SHARED = 512 };

struct shared_form {
    struct span op_type, domain, overload, attributes;
    struct node_form form;
};

struct node_attributes {
    VECTOR(struct named_attr) entries;
    uint32_t graph_count;
    bool has_references;
};

static uint64_t hash_span(uint64_t hash, struct span span)
{
    return span.length ? hash_word(hash, hash_bytes(span.start, span.length)) : hash;
}

/* ---- Attributes */

static uint32_t count_graphs(struct wire *wire, struct span attribute)
{
    uint32_t count = 0;
    FOR_EACH_FIELD(field, wire, attribute)
    count += field.tag == ATTRIBUTE_GRAPH || field.tag == ATTRIBUTE_GRAPHS;
    return count;
}

/* A default gives way to an attribute of its name. A reference to one that is absent is absent. */
static bool add_attribute(struct model_reader *reader, struct node_attributes *list,
                          struct field attribute, bool is_default)
{
    struct span text = find_field(reader->wire, attribute.bytes, ATTRIBUTE_NAME).bytes;
    if (!text.length)
        return model_error(reader->model, attribute.start, E_ONNX, "an attribute has no name");
    struct span reference = find_field(reader->wire, attribute.bytes, ATTRIBUTE_REFERENCE).bytes;
    const inf_attr *value = NULL;
    if (reference.length) {
        list->has_references = true;
        if (!reader->instance ||
            !(value = dictionary_find(reader->instance->attributes, reference)))
            return true;
    }
    const struct name *name = name_get(reader->context, text);
    union map_value *owner =
        name ? map_entry(reader->heap, &reader->attribute_owners, pointer_key(name)) : NULL;
    if (!owner)
        return false;
    if (owner->number == reader->attribute_lists)
        return is_default ||
               model_error(reader->model, attribute.start, E_REDEFINED,
                           "a node has the attribute '%.*s' twice", SPAN_ARGUMENTS(text));
    owner->number = reader->attribute_lists;
    uint32_t graphs = value ? 0 : count_graphs(reader->wire, attribute.bytes);
    list->graph_count += graphs;
    return graphs || ((value || (value = read_attribute_value(reader->model, attribute))) &&
                      VECTOR_PUSH(reader->heap, &list->entries, (struct named_attr){name, value}));
}

static bool add_attributes(struct model_reader *reader, struct node_attributes *list,
                           struct span message, uint32_t tag)
{
    FOR_EACH_FIELD(field, reader->wire, message)
    if (field.tag == tag && !add_attribute(reader, list, field, tag == FUNCTION_DEFAULT))
        return false;
    return true;
}

const inf_attr *take_properties(struct model_reader *reader, const struct op_kind *kind,
                                struct named_attr *entries, uint32_t *count)
{
    if (!kind->property_count)
        return NULL;
    const struct definition *definition = op_kind_definition(kind);
    const inf_attr *items[MOST_MEMBERS];
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role != ROLE_ATTRIBUTE)
            continue;
        items[member->position] = member_stored_default(member);
        for (uint32_t j = 0; j < *count; j++) {
            if (entries[j].name == member->name) {
                items[member->position] = entries[j].value;
                entries[j] = entries[--*count];
            }
        }
    }
    return attr_array(reader->context, items, kind->property_count);
}

/* ---- Local functions */

static bool function_matches(const void *item, const void *key)
{
    const struct local_function *a = item, *b = key;
    return span_equals(a->name, b->name) && span_equals(a->domain, b->domain) &&
           span_equals(a->overload, b->overload);
}

static uint64_t function_hash(const struct local_function *function)
{
    return hash_span(hash_span(hash_span(0, function->domain), function->name), function->overload);
}

bool add_local_function(struct model_reader *reader, struct field proto)
{
    struct local_function function = {
        .domain = find_field(reader->wire, proto.bytes, FUNCTION_DOMAIN).bytes,
        .name = find_field(reader->wire, proto.bytes, FUNCTION_NAME).bytes,
        .overload = find_field(reader->wire, proto.bytes, FUNCTION_OVERLOAD).bytes,
        .proto = proto,
    };
    FOR_EACH_FIELD(field, reader->wire, proto.bytes)
    {
        function.input_count += field.tag == FUNCTION_INPUT;
        function.output_count += field.tag == FUNCTION_OUTPUT;
    }
    uint64_t hash = function_hash(&function);
    if (table_find(&reader->functions, hash, function_matches, &function))
        return model_error(reader->model, proto.start, E_REDEFINED,
                           "the function '%.*s' is already defined", SPAN_ARGUMENTS(function.name));
    void *kept = arena_copy(&reader->arena, &function, 1, sizeof function);
    return kept && table_insert(reader->heap, &reader->functions, hash, kept);
}

/* The function's own name, with a number after it if that is taken. */
static const struct name *new_symbol(struct model_reader *reader, struct span stem)
{
    const struct name *plain = name_get(reader->context, stem.length ? stem : span_of("function"));
    const struct name *name = plain;
    struct writer text = {.heap = reader->heap};
    while (name && map_get(&reader->symbols, pointer_key(name)).number) {
        union map_value *uses = map_entry(reader->heap, &reader->symbols, pointer_key(plain));
        text.length = 0;
        write_format(&text, "%s_%llu", plain->text, uses ? (unsigned long long)uses->number++ : 0);
        name =
            uses && !text.failed ? name_get(reader->context, span_of(writer_string(&text))) : NULL;
    }
    writer_release(&text);
    return name && map_put_number(reader->heap, &reader->symbols, pointer_key(name), 1) ? name
                                                                                        : NULL;
}

static bool instance_matches(const void *item, const void *key)
{
    const struct function_instance *a = item, *b = key;
    return a->function == b->function && a->attributes == b->attributes;
}

/* One that is new is read after the function that calls it. */
static const struct name *instance_symbol(struct model_reader *reader,
                                          struct function_instance wanted)
{
    uint64_t hash = hash_pointer(hash_pointer(0, wanted.function), wanted.attributes);
    struct function_instance *instance =
        table_find(&reader->instances, hash, instance_matches, &wanted);
    if (instance)
        return instance->symbol;
    bool is_added = wanted.attributes &&
                    (wanted.symbol = new_symbol(reader, wanted.function->name)) &&
                    (instance = arena_copy(&reader->arena, &wanted, 1, sizeof wanted)) &&
                    table_insert(reader->heap, &reader->instances, hash, instance) &&
                    VECTOR_PUSH(reader->heap, &reader->pending, instance);
    return is_added ? wanted.symbol : NULL;
}

static bool form_call(struct model_reader *reader, const struct node *node,
                      struct node_attributes *list, struct node_form *form)
{
    inf_context *ctx = reader->context;
    struct span function = form->callee->proto.bytes;
    if (!spend_allowance(reader, function.length, node->whole) ||
        !add_attributes(reader, list, function, FUNCTION_DEFAULT))
        return false;
    if (list->graph_count)
        return model_error(reader->model, node->whole.start, E_ONNX,
                           "the function '%.*s' is given a graph, which is not supported",
                           SPAN_ARGUMENTS(node->op_type));
    const inf_attr *attributes = attr_dictionary(ctx, list->entries.items, list->entries.count);
    const struct name *symbol =
        instance_symbol(reader, (struct function_instance){form->callee, attributes, NULL});
    struct named_attr callee = {name_get(ctx, span_of("callee")),
                                symbol ? attr_symbol(ctx, symbol) : NULL};
    return callee.value && (form->kind = registry_op(ctx, span_of("func.call"))) &&
           (form->properties = take_properties(reader, form->kind, &callee, &(uint32_t){1}));
}

/* ---- Operators */

static bool is_standard(struct span domain)
{
    return !domain.length || span_is(domain, "ai.onnx") || span_is(domain, "ai.onnx.ml") ||
           span_is(domain, "ai.onnx.preview.training");
}

static const struct op_kind *kind_named(struct model_reader *reader, const char *prefix,
                                        struct span domain, struct span op_type)
{
    struct writer name = {.heap = reader->heap};
    write_string(&name, prefix);
    write_span(&name, domain);
    write_string(&name, domain.length ? "." : "");
    write_span(&name, op_type);
    const struct op_kind *kind =
        name.failed ? NULL : registry_op(reader->context, (struct span){name.bytes, name.length});
    writer_release(&name);
    return kind;
}

static const struct op_kind *kind_of(struct model_reader *reader, const struct node *node)
{
    if (registry_has_user_files(reader->context)) {
        const struct op_kind *own = kind_named(
            reader, "", node->domain.length ? node->domain : span_of("ai.onnx"), node->op_type);
        if (!own || (own->traits & OP_REGISTERED && !op_kind_definition(own)->dialect->is_bundled))
            return own;
    }
    return kind_named(reader, "onnx.", is_standard(node->domain) ? span_of("") : node->domain,
                      node->op_type);
}

static bool form_operator(struct model_reader *reader, const struct node *node,
                          struct node_attributes *list, struct node_form *form)
{
    if (!(form->kind = kind_of(reader, node)))
        return false;
    form->graph_count = list->graph_count;
    form->properties =
        take_properties(reader, form->kind, list->entries.items, &list->entries.count);
    if (list->entries.count)
        form->attributes =
            attr_dictionary(reader->context, list->entries.items, list->entries.count);
    return !reader->heap->exhausted;
}

static bool form_matches(const void *item, const void *key)
{
    const struct shared_form *form = item;
    const struct node *node = key;
    return span_equals(form->op_type, node->op_type) && span_equals(form->domain, node->domain) &&
           span_equals(form->overload, node->overload) &&
           span_equals(form->attributes, node->attributes);
}

const struct node_form *form_of(struct model_reader *reader, const struct node *node)
{
    bool is_short = node->attributes.length <= LONGEST_SHARED;
    uint64_t hash = 0;
    if (is_short)
        hash = hash_span(
            hash_span(hash_span(hash_span(0, node->op_type), node->attributes), node->domain),
            node->overload);
    struct shared_form *shared =
        is_short ? table_find(&reader->forms, hash, form_matches, node) : NULL;
    if (shared)
        return &shared->form;
    if (!(shared = ARENA_NEW(&reader->arena, struct shared_form)))
        return NULL;
    struct local_function wanted = {
        .domain = node->domain, .name = node->op_type, .overload = node->overload};
    *shared = (struct shared_form){node->op_type,
                                   node->domain,
                                   node->overload,
                                   node->attributes,
                                   {.callee = table_find(&reader->functions, function_hash(&wanted),
                                                         function_matches, &wanted)}};
    struct node_attributes list = {0};
    reader->attribute_lists++;
    bool is_formed =
        add_attributes(reader, &list, node->attributes, NODE_ATTRIBUTE) &&
        (shared->form.callee ? form_call : form_operator)(reader, node, &list, &shared->form);
    VECTOR_RELEASE(reader->heap, &list.entries);
    return is_formed && (!is_short || list.has_references ||
                         table_insert(reader->heap, &reader->forms, hash, shared))
               ? &shared->form
               : NULL;
}
