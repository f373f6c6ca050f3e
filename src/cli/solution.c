/* solution.c - walking a solved module. The library bounds how deeply regions nest. */
#include "cli/solution.h"

/* Syntax that only implies a region's ops gives its arguments no place of their own. */
static bool has_implied_arguments(const inf_module *module, const inf_op *owner,
                                  const inf_block *block)
{
    const inf_op *first = inf_block_first_op(block);
    inf_value argument = inf_block_argument(block, 0);
    return first && inf_op_is_implied(first) &&
           inf_value_line(module, argument) == inf_op_line(module, owner) &&
           inf_value_column(module, argument) == inf_op_column(module, owner);
}

static void visit_block(const struct solution *solution, const inf_op *owner,
                        const inf_block *block, struct visitor visitor)
{
    if (visitor.value && !has_implied_arguments(solution->module, owner, block))
        for (size_t i = 0; i < inf_block_argument_count(block); i++)
            visitor.value(visitor.user, inf_block_argument(block, i));
    for (const inf_op *op = inf_block_first_op(block); op; op = inf_op_next(op)) {
        if (inf_op_is_implied(op) || inf_op_is_function(op))
            continue;
        if (visitor.op)
            visitor.op(visitor.user, op);
        for (size_t i = 0; visitor.value && i < inf_op_result_count(op); i++)
            visitor.value(visitor.user, inf_op_result(op, i));
        visit_scope(solution, op, visitor);
    }
}

void visit_scope(const struct solution *solution, const inf_op *scope, struct visitor visitor)
{
    for (size_t i = 0; i < inf_op_region_count(scope); i++)
        for (const inf_block *block = inf_region_first_block(inf_op_region(scope, i)); block;
             block = inf_block_next(block))
            visit_block(solution, scope, block, visitor);
}

static void visit_functions(const inf_op *op, struct visitor visitor)
{
    if (inf_op_is_function(op))
        visitor.op(visitor.user, op);
    for (size_t i = 0; i < inf_op_region_count(op); i++)
        for (const inf_block *block = inf_region_first_block(inf_op_region(op, i)); block;
             block = inf_block_next(block))
            for (const inf_op *inner = inf_block_first_op(block); inner; inner = inf_op_next(inner))
                visit_functions(inner, visitor);
}

void visit_scopes(const struct solution *solution, struct visitor visitor)
{
    const inf_op *root = inf_module_root(solution->module);
    if (!inf_op_is_function(root))
        visitor.op(visitor.user, root);
    visit_functions(root, visitor);
}

const char *scope_name(const inf_op *scope)
{
    return inf_op_is_function(scope) ? inf_op_symbol(scope) : NULL;
}

const char *text_of_type(const struct solution *solution, const inf_type *type)
{
    const char *text = type ? inf_type_text(solution->context, type) : NULL;
    return text ? text : "";
}

const char *inferred_text(const struct solution *solution, inf_value value)
{
    return text_of_type(solution, inf_analysis_value_type(solution->analysis, value));
}

const char *name_of_value(const struct solution *solution, inf_value value)
{
    const char *name = inf_value_name(solution->module, value);
    return name ? name : "";
}

uint32_t line_of_value(const struct solution *solution, inf_value value)
{
    const inf_op *op = inf_value_op(solution->module, value);
    return inf_value_line(solution->module, op ? inf_op_result(op, 0) : value);
}
