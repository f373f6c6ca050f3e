/* model.h - an ONNX file as a module.
 *
 * The graph is the function `main`, a node is an op, an initializer is an `onnx.Constant`, and a
 * local function is a private function for each set of attributes that it is called with. Only
 * inputs and constants are given types: what the file stores for other values is a claim.
 *
 * An op's offset is that of its node, and a value's that of its name, so names and source lines are
 * read only when somebody asks. Writing does not go by the ops: it copies the file, with edits.
 */
#ifndef DIALECTS_ONNX_MODEL_H
#define DIALECTS_ONNX_MODEL_H

#include "dialects/onnx/schema.h"
#include "formats/format.h"
#include "ir/ir.h"

/* What a `value_info` or an output says of a value. */
struct claim {
    inf_value value;
    struct field info;
};

/* A run of the file that is to be written: from the source, or else from the edits. */
struct piece {
    bool is_edit;
    size_t start, length;
};

/* The module's `format_data`. */
struct model {
    inf_module *module;
    struct wire wire;
    const char *folder; /* of the file, ending in a slash; NULL if it was not read from one */
    struct field graph;
    int64_t opset; /* of the default domain; zero if it imports none */

    struct map blocks; /* of the graph and its subgraphs, by their offsets */
    VECTOR(struct claim) claims;
    VECTOR(const struct name *) data_files; /* as external tensors name them, each once */
    struct map is_data_file;
    bool has_warned_of_data;

    VECTOR(struct piece) pieces; /* empty until the model has been refined */
    struct writer edits;
    bool is_rewritten;   /* so the ops no longer stand for the file's nodes */
    bool is_out_of_date; /* the pieces are from before the latest refinement */
};

extern const inf_format onnx_format;

static inline uint32_t model_offset(const struct model *model, const char *at)
{
    return (uint32_t)(at - model->module->source->text);
}

static inline struct place model_place(const struct model *model, const char *at)
{
    return (struct place){model->module->source, model_offset(model, at), NULL, NULL};
}

/* ---- model.c */

/* Reports damage to the wire format instead, if there has been any. Returns false. */
bool model_error(struct model *model, const char *at, enum code code, const char *format, ...)
    INF_PRINTF_LIKE(4);

/* Adds it to `blocks`, unless it has no offset, as those of a local function have none. */
bool note_block(struct model *model, const inf_block *block);

/* False after reporting any damage. */
bool model_is_intact(struct model *model);

/* ---- types.c */

/* For a number of TensorProto.DataType: unknown for zero, and NULL after an error. */
const inf_type *element_numbered(struct model *model, uint64_t number, const char *at);

/* Zero if ONNX has no such type. */
uint64_t element_number(struct model *model, const inf_type *element);

/* Of a TypeProto, which may be absent; a `dim_param` is a size's name. NULL after an error. */
const inf_type *read_type_proto(struct model *model, struct span proto);

/* ---- tensors.c */

/* Small tensors are decoded, and the others are resources that stay where they are. */
const inf_attr *read_tensor(struct model *model, struct field tensor);
const inf_attr *read_sparse_tensor(struct model *model, struct field tensor);

/* ---- external.c */

/* Notes the tensor's file, and if `bytes` is not NULL reads `length` of them from it. False if it
 * has read none; with `is_needed`, a warning then says why. */
bool read_external_data(struct model *model, struct field tensor, void *bytes, size_t length,
                        bool is_needed);

/* Warns if a copy of the model at `path`, which may be NULL, would not find those files. */
void check_external_data(inf_module *module, const char *path);

/* ---- origins.c */

/* Gives the source a locator, in place of any that it had. */
bool start_origins(inf_module *module);

/* Tells it where a node lies. */
bool note_node(inf_module *module, struct field node);

/* ---- claims.c */

/* Whether a stored type says what is not so of every run. */
bool is_stale(const inf_type *claimed, const inf_type *found);

void check_claims(inf_analysis *analysis, bool has_given_sizes);

/* ---- writer.c */

bool annotate_model(inf_analysis *analysis, const struct analysis_options *given, bool keeps_ops);
bool write_model(inf_module *module, struct print_options options, struct writer *out);

#endif
