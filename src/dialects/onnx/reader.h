/* reader.h - what is known only while a model is being read. */
#ifndef DIALECTS_ONNX_READER_H
#define DIALECTS_ONNX_READER_H

#include "dialects/onnx/model.h"

typedef VECTOR(struct field) field_list;

/* The fields of a graph or of a local function, by sort. A function has names where a graph has
 * ValueInfoProtos. */
struct graph_parts {
    field_list nodes, initializers, inputs, outputs, infos;
    bool is_function;
};

/* What a name means in the graphs that are open. */
struct binding_of_name {
    struct span name;
    inf_value value; /* zero if it means nothing here */
    uint32_t depth;
    const char *initialized_in; /* the latest graph that has an initializer of this name */
};

struct shadowed_name {
    struct binding_of_name *binding;
    inf_value value;
    uint32_t depth;
};

struct local_function {
    struct span domain, name, overload;
    struct field proto;
    uint32_t input_count, output_count;
};

/* A local function with the attributes that some call gives it. */
struct function_instance {
    const struct local_function *function;
    const inf_attr *attributes; /* a dictionary, with the defaults filled in */
    const struct name *symbol;
};

/* A node's fields, but for those that only people read. */
struct node {
    struct field whole;
    struct span op_type, domain, overload;
    struct span attributes; /* from the first to the last */
    uint32_t input_count, output_count;
};

/* What a node's operator and attributes come to, which many nodes share. */
struct node_form {
    const struct op_kind *kind;
    const inf_attr *properties, *attributes;
    const struct local_function *callee; /* may be NULL */
    uint32_t graph_count;
};

struct model_reader {
    struct model *model;
    struct wire *wire;
    inf_module *module;
    inf_context *context;
    struct heap *heap;
    struct arena arena;
    int64_t ir_version;
    bool sorts_nodes, has_found_disorder; /* see order.c */

    struct table names;
    VECTOR(struct shadowed_name) shadowed;
    uint32_t depth; /* of graphs */

    struct table forms;
    struct map attribute_owners; /* the latest list of attributes to have each name */
    uint64_t attribute_lists;
    struct map result_types; /* by constraint */

    struct table functions, instances;
    VECTOR(const struct function_instance *) pending;
    uint64_t allowance;                       /* in bytes, for what calls add to the model */
    struct map symbols;                       /* how often each has been asked for */
    const struct function_instance *instance; /* that is being read; NULL in `main` */
    inf_block *entry;                         /* of the function that is being read */
    inf_value no_value;                       /* there, once an input has been left out */
};

/* ---- model.c */

/* An op of that name with its properties absent. */
inf_op *create_op(struct model_reader *reader, const char *name, struct op_counts counts);
bool give_attribute(struct model_reader *reader, inf_op *op, const char *name,
                    const inf_attr *value);

/* False after an error, if the allowance has less. */
bool spend_allowance(struct model_reader *reader, uint64_t bytes, struct field node);

/* ---- graphs.c */

/* Gives the region a block, which ends in `terminator`. `holder` is NULL for a function's body. */
bool read_graph(struct model_reader *reader, struct field graph, const struct node *holder,
                inf_region *region, const char *terminator);

/* ---- forms.c */

/* NULL after an error. */
const struct node_form *form_of(struct model_reader *reader, const struct node *node);

/* The properties of a registered op, from those of `entries` that it declares, which are then
 * taken out. NULL if it declares none, too. */
const inf_attr *take_properties(struct model_reader *reader, const struct op_kind *kind,
                                struct named_attr *entries, uint32_t *count);

bool add_local_function(struct model_reader *reader, struct field proto);

/* ---- attributes.c */

/* The value of an AttributeProto that is no graph and no reference. NULL after an error. */
const inf_attr *read_attribute_value(struct model *model, struct field attribute);

/* ---- order.c */

/* Puts each node after those whose outputs it or its subgraphs use. False after an error. */
bool sort_nodes(struct model_reader *reader, field_list *nodes);

#endif
