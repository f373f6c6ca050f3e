/* dot.c - a module's dataflow in Graphviz's language, with a cluster for each function. */
#include "cli/solution.h"

#include <stdlib.h>

/* The node that a value comes from; with `is_distant`, through ops that are not drawn. */
struct origin {
    uint32_t node;
    bool is_distant;
};

/* A step, filed under the place that it points at. */
struct caption {
    uint64_t place;
    const struct explanation_step *step;
    bool is_written;
};

struct drawing {
    const struct solution *solution;
    struct output *out;
    bool everything;
    struct caption *captions; /* by place, and then in the order of the steps */
    size_t caption_count;
    struct origin *origins; /* by value */
    uint32_t node_count;
    const inf_op **ops; /* by node, less one; NULL for an argument */
    const inf_op *scope;
    bool cluster_is_open;
};

static uint64_t place_at(uint32_t line, uint32_t column)
{
    return (uint64_t)line << 32 | column;
}

static uint64_t place_of_value(const struct drawing *drawing, inf_value value)
{
    const inf_module *module = drawing->solution->module;
    return place_at(inf_value_line(module, value), inf_value_column(module, value));
}

static uint64_t place_of_op(const struct drawing *drawing, const inf_op *op)
{
    const inf_module *module = drawing->solution->module;
    return place_at(inf_op_line(module, op), inf_op_column(module, op));
}

static int compare_captions(const void *left, const void *right)
{
    const struct caption *one = left, *other = right;
    if (one->place != other->place)
        return one->place < other->place ? -1 : 1;
    return (one->step > other->step) - (one->step < other->step);
}

/* The first at that place; or NULL. */
static struct caption *find_caption(const struct drawing *drawing, uint64_t place)
{
    size_t low = 0, high = drawing->caption_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (drawing->captions[middle].place < place)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < drawing->caption_count && drawing->captions[low].place == place;
    return found ? &drawing->captions[low] : NULL;
}

static bool is_drawn(const struct drawing *drawing, uint64_t place)
{
    return !drawing->out->error && (drawing->everything || find_caption(drawing, place));
}

/* A step about an op points at its name, or at one of its results. */
static bool op_is_drawn(const struct drawing *drawing, const inf_op *op)
{
    for (size_t i = 0; i < inf_op_result_count(op); i++)
        if (is_drawn(drawing, place_of_value(drawing, inf_op_result(op, i))))
            return true;
    bool has_values = inf_op_operand_count(op) || inf_op_result_count(op);
    return has_values && is_drawn(drawing, place_of_op(drawing, op));
}

static void write_label_line(const struct drawing *drawing, const char *text)
{
    output_escaped(drawing->out, text, FOR_DOT);
    output_string(drawing->out, "\\l");
}

static void write_value(struct drawing *drawing, inf_value value)
{
    if (drawing->out->error)
        return;
    output_escaped(drawing->out, name_of_value(drawing->solution, value), FOR_DOT);
    output_string(drawing->out, " : ");
    write_label_line(drawing, inferred_text(drawing->solution, value));
    drawing->origins[value] = (struct origin){drawing->node_count, false};
}

static void open_node(struct drawing *drawing, const inf_op *op)
{
    const char *function = scope_name(drawing->scope);
    if (function && !drawing->cluster_is_open) {
        output_format(drawing->out, "  subgraph cluster_%u {\n  label=\"@", drawing->node_count);
        output_escaped(drawing->out, function, FOR_DOT);
        output_string(drawing->out, "\";\n");
        drawing->cluster_is_open = true;
    }
    APPEND(drawing->ops, drawing->node_count, op);
    output_format(drawing->out, "  n%u [%slabel=\"", drawing->node_count,
                  op ? "" : "style=rounded, ");
}

/* Each is written once, though a group of results, or ops in bytecode, may share a place. */
static void write_captions(struct drawing *drawing, uint64_t place)
{
    for (struct caption *caption = find_caption(drawing, place);
         caption && caption < drawing->captions + drawing->caption_count &&
         caption->place == place && !caption->is_written;
         caption++) {
        write_label_line(drawing, caption->step->message);
        caption->is_written = true;
    }
}

static void close_node(struct drawing *drawing, uint64_t place)
{
    write_captions(drawing, place);
    output_string(drawing->out, "\"];\n");
}

static void draw_argument(void *user, inf_value value)
{
    struct drawing *drawing = user;
    if (inf_value_op(drawing->solution->module, value))
        return;
    uint64_t place = place_of_value(drawing, value);
    if (!is_drawn(drawing, place))
        return;
    open_node(drawing, NULL);
    write_value(drawing, value);
    close_node(drawing, place);
}

/* The results of an op that is left out come from the latest node behind its operands. */
static void pass_over(struct drawing *drawing, const inf_op *op)
{
    uint32_t latest = 0;
    for (size_t i = 0; i < inf_op_operand_count(op); i++) {
        uint32_t node = drawing->origins[inf_op_operand(op, i)].node;
        latest = node > latest ? node : latest;
    }
    for (size_t i = 0; i < inf_op_result_count(op); i++)
        drawing->origins[inf_op_result(op, i)] = (struct origin){latest, true};
}

static void draw_op(void *user, const inf_op *op)
{
    struct drawing *drawing = user;
    if (!op_is_drawn(drawing, op)) {
        pass_over(drawing, op);
        return;
    }
    open_node(drawing, op);
    output_format(drawing->out, "%u: ", inf_op_line(drawing->solution->module, op));
    write_label_line(drawing, inf_op_name(op));
    for (size_t i = 0; i < inf_op_result_count(op); i++)
        write_value(drawing, inf_op_result(op, i));
    for (size_t i = 0; i < inf_op_result_count(op); i++)
        write_captions(drawing, place_of_value(drawing, inf_op_result(op, i)));
    close_node(drawing, place_of_op(drawing, op));
}

static void draw_scope(void *user, const inf_op *scope)
{
    struct drawing *drawing = user;
    drawing->scope = scope;
    visit_scope(drawing->solution, scope, (struct visitor){draw_op, draw_argument, drawing});
    if (drawing->cluster_is_open)
        output_string(drawing->out, "  }\n");
    drawing->cluster_is_open = false;
}

/* These come last, since a use may be written before its definition. */
static void draw_edges(const struct drawing *drawing)
{
    for (uint32_t node = 1; node <= drawing->node_count; node++) {
        const inf_op *op = drawing->ops[node - 1];
        for (size_t i = 0; op && i < inf_op_operand_count(op); i++) {
            struct origin origin = drawing->origins[inf_op_operand(op, i)];
            if (origin.node)
                output_format(drawing->out, "  n%u -> n%u%s;\n", origin.node, node,
                              origin.is_distant ? " [style=dashed]" : "");
        }
    }
}

static void draw(struct drawing drawing)
{
    size_t limit = inf_module_value_limit(drawing.solution->module);
    drawing.origins = allocate(limit, sizeof *drawing.origins);
    output_string(drawing.out, "digraph infimum {\n  node [shape=box, fontname=monospace];\n");
    visit_scopes(drawing.solution, (struct visitor){.op = draw_scope, .user = &drawing});
    draw_edges(&drawing);
    output_string(drawing.out, "}\n");
    free(drawing.origins);
    free(drawing.ops);
}

void draw_all(const struct solution *solution, struct output *out)
{
    draw((struct drawing){.solution = solution, .out = out, .everything = true});
}

void draw_steps(const struct solution *solution, const struct explanation_step *steps, size_t count,
                struct output *out)
{
    struct caption *captions = allocate(count, sizeof *captions);
    for (size_t i = 0; i < count; i++)
        captions[i] = (struct caption){place_at(steps[i].line, steps[i].column), &steps[i], false};
    qsort(captions, count, sizeof *captions, compare_captions);
    draw((struct drawing){
        .solution = solution, .out = out, .captions = captions, .caption_count = count});
    free(captions);
}
