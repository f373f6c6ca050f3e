/* layers.h - grouping ops into layers, by the scopes that their locations name.
 *
 * Ops that follow each other in one scope make one layer. An op in no scope goes by its source
 * line. A layer that would have just one child takes that child's place.
 */
#ifndef SUMMARY_LAYERS_H
#define SUMMARY_LAYERS_H

#include "summary/summary.h"

enum { MOST_SCOPES = 24 }; /* of one op; those inside them are left out */

struct path {
    uint32_t count;
    struct span scopes[MOST_SCOPES];
    struct span own;      /* the op's name in the innermost; may be empty */
    const inf_attr *line; /* a file location, or NULL */
};

void find_path(const inf_module *module, const inf_op *op, struct path *path);

struct open_scope {
    struct span name;
    uint32_t line; /* unless it is zero, `name` is that of a file */
    uint32_t first_layer;
};

/* The layers of one region. Set the first two fields. */
struct grouping {
    inf_summary *summary;
    const struct path *outer; /* of the op that holds the region, or NULL */
    VECTOR(const inf_layer *) layers;
    VECTOR(struct open_scope) scopes;
};

bool grouping_add(struct grouping *grouping, const struct path *path, const inf_layer *layer);

/* Gives `parent` the layers as its children and their sum as its cost, and releases the rest. */
bool grouping_finish(struct grouping *grouping, inf_layer *parent);

/* A lasting copy, whose formulas have their text. */
const inf_layer *layer_keep(inf_summary *summary, const inf_layer *layer);

/* Sets the summary's model, without the layers that hold all the others. */
bool finish_model(inf_summary *summary, inf_layer *model);

/* As inf_summary_find_layer. */
const inf_layer *find_layer(const inf_summary *summary, struct span name);

/* Writes `model.py:81` for a file location. */
void write_source_line(struct writer *out, const inf_attr *line);

#endif
