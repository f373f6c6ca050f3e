/* summary.h - a solved entry, summed up as a tree of layers and a few formulas.
 *
 * It starts from what the analysis has settled for each call context, so a function is counted once
 * for each way in which it is called, however often that is. Every name in it is printable. A
 * function here that returns false or NULL has run out of memory or of the formulas' budget, unless
 * it says otherwise.
 */
#ifndef SUMMARY_SUMMARY_H
#define SUMMARY_SUMMARY_H

#include "analysis/call_contexts.h"
#include "summary/formula.h"

#include <infimum/summary.h>

/* A count. What could not be counted is left out of the formula, which is then a lower bound. */
struct amount {
    const struct formula *counted;
    bool is_partial;
};

struct inf_layer {
    const char *name;
    const inf_op *op;
    bool is_scope;      /* it groups other layers, and is no op itself */
    bool is_region;     /* it is the scope of one of an op's several regions */
    bool is_grouped;    /* it has the name of a scope or a line, though it may be one op */
    struct amount cost; /* in multiply-adds */
    struct amount runs; /* of its children */
    uint32_t output_count, child_count;
    const inf_named_value *outputs;
    const inf_layer *const *children;
};

/* The most bytes that are live at once: the largest of some formulas, of which none covers another.
 */
struct peak {
    uint32_t count;
    const struct formula *const *candidates;
    bool is_partial;
};

enum quantity { MULTIPLY_ADDS, PEAK_BYTES, QUANTITY_COUNT };

/* One reason why something is not counted, and the first of the ops that it holds for. */
struct omission {
    enum quantity quantity;
    const char *reason;
    const inf_op *op;
    uint32_t count;
};

/* A diagnostic, or one of the notes that follow it. */
struct finding {
    inf_severity severity;
    bool is_note;
    const char *code, *message;
    const char *file, *excerpt; /* either may be NULL */
    struct position position;
};

struct inf_summary {
    inf_context *context;
    struct heap *heap;
    inf_module *module;
    inf_analysis *analysis; /* may be NULL, and then there are only findings */
    struct arena arena;
    struct formulas formulas;
    struct map variables, names; /* the solver's variable for each of the entry's names, and back */

    struct map bytes; /* struct amount, by type */

    VECTOR(inf_named_value) inputs, weight_arguments;
    uint32_t weight_count;
    struct amount weight_elements, weight_bytes, input_bytes;
    VECTOR(inf_size) requirements;
    VECTOR(const char *) requirement_texts;
    VECTOR(const struct name *) sizes; /* those that are left open */

    const inf_layer *model;
    const char *prefix; /* the scopes that hold the whole model, each with a `/` after it */
    uint32_t depth;     /* of the levels of layers that are few enough to be written out */
    struct peak peak;   /* beside the weights and inputs */
    const char *peak_text;
    VECTOR(struct omission) omissions;
    struct map omission_numbers; /* from 1, by reason and quantity */
    bool omits[QUANTITY_COUNT];
    VECTOR(struct finding) findings;

    struct {
        const struct name *size; /* NULL unless one has been fitted */
        int64_t value;
        uint64_t bytes, peak;
    } fit;
};

/* ---- summary.c */

/* Also NULL after an error: there is no entry, or a clause is at fault. */
inf_summary *summary_create(inf_module *module, inf_analysis *analysis);
void summary_destroy(inf_summary *summary);

/* Releases the writer, and gives the context's printable copy of what it had collected. */
const struct name *summary_keep_text(const inf_summary *summary, struct writer *text);

const char *summary_copy_text(const inf_summary *summary, const char *text); /* may be NULL */

/* What a custom call or the like stands for, or NULL. */
const struct name *variant_name(const inf_op *op);

/* Notes that a quantity leaves something out at the op. The reason has a `%s` for the op's name. */
bool summary_omit(inf_summary *summary, enum quantity quantity, const inf_op *op,
                  const char *reason);

/* A size in the entry's names as one of the solver's, or INF_DYNAMIC. `user` is a summary. */
inf_size summary_to_variables(void *user, inf_size size);

static inline struct amount amount_of(const struct formula *formula)
{
    return (struct amount){formula, false};
}

static inline bool amount_is(struct amount amount, const struct formula *formula)
{
    return !amount.is_partial && amount.counted == formula;
}

static inline struct amount amount_add(inf_summary *summary, struct amount a, struct amount b)
{
    return (struct amount){formula_add(&summary->formulas, a.counted, b.counted),
                           a.is_partial || b.is_partial};
}

/* Times some sizes. A zero among them decides it, whatever else is not known. */
struct amount amount_scale(inf_summary *summary, struct amount amount, const inf_size *sizes,
                           size_t count);

/* ---- interface.c */

/* Whether it is a constant that counts as a weight. */
bool op_is_weight(const inf_summary *summary, const struct call_context *call_context,
                  const inf_op *op);

/* Finds the entry's inputs, weights, requirements and open sizes, and gives `model` its name and
 * its outputs. */
bool describe_interface(inf_summary *summary, inf_layer *model);

/* ---- count.c */

/* Sets the summary's peak, and the cost and the children of `model`. */
bool count_model(inf_summary *summary, inf_layer *model);

/* ---- fit.c */

/* Sets the summary's fit, or reports why there is none. */
bool summary_fit(inf_summary *summary, uint64_t bytes);

/* ---- text.c, json.c. Failures are kept by the writer. A depth of zero is the default. */

void write_summary_text(inf_summary *summary, uint32_t depth, struct writer *out);
void write_summary_json(inf_summary *summary, uint32_t depth, struct writer *out);
void write_summary_page(inf_summary *summary, uint32_t depth, struct writer *out);

#endif
