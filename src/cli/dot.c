/* dot.c - a module's dataflow in Graphviz's language, with a cluster for each function. */
#include "cli/solution.h"

#include <stdlib.h>

/* The node that a value comes from; with `is_distant`, through ops that are not drawn. */
struct origin {
    uint32_t node;
    bool is_distant;
};

struct drawing {
    const struct solution *solution;
    struct output *out;
    bool everything;
    const struct step *steps;
    size_t step_count;
    struct origin *origins; /* by value */
    uint32_t node_count;
    const inf_op **ops; /* by node, less one; NULL for an argument */
    const inf_op *scope;
    bool cluster_is_open;
};

/* A column of zero stands for the whole line. */
static bool step_is_at(const struct step *step, uint32_t line, uint32_t column)
{
    return step->line == line && (!column || step->column == column);
}

static bool is_drawn(const struct drawing *drawing, uint32_t line, uint32_t column)
{
    for (size_t i = 0; i < drawing->step_count; i++)
        if (step_is_at(&drawing->steps[i], line, column))
            return true;
    return drawing->everything;
}

static void write_label_line(const struct drawing *drawing, const char *text)
{
    output_escaped(drawing->out, text, FOR_DOT);
    output_string(drawing->out, "\\l");
}

static void write_value(struct drawing *drawing, inf_value value)
{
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

static void close_node(const struct drawing *drawing, uint32_t line, uint32_t column)
{
    for (size_t i = 0; i < drawing->step_count; i++)
        if (step_is_at(&drawing->steps[i], line, column))
            write_label_line(drawing, drawing->steps[i].message);
    output_string(drawing->out, "\"];\n");
}

static void draw_argument(void *user, inf_value value)
{
    struct drawing *drawing = user;
    const inf_module *module = drawing->solution->module;
    if (inf_value_op(module, value))
        return;
    uint32_t line = inf_value_line(module, value), column = inf_value_column(module, value);
    if (!is_drawn(drawing, line, column))
        return;
    open_node(drawing, NULL);
    write_value(drawing, value);
    close_node(drawing, line, column);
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
    uint32_t line = inf_op_line(drawing->solution->module, op);
    bool has_values = inf_op_operand_count(op) || inf_op_result_count(op);
    if (!has_values || !is_drawn(drawing, line, 0)) {
        pass_over(drawing, op);
        return;
    }
    open_node(drawing, op);
    output_format(drawing->out, "%u: ", line);
    write_label_line(drawing, inf_op_name(op));
    for (size_t i = 0; i < inf_op_result_count(op); i++)
        write_value(drawing, inf_op_result(op, i));
    close_node(drawing, line, 0);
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

void draw_steps(const struct solution *solution, const struct step *steps, size_t count,
                struct output *out)
{
    draw((struct drawing){.solution = solution, .out = out, .steps = steps, .step_count = count});
}
