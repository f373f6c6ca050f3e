/* visibility.c - dominance and isolation, with one bit for each value.
 *
 * Blocks are walked down their dominator tree, and a value's bit is set while its definition
 * dominates the op at hand. So a valid operand costs one test.
 */
#include "verifier/visibility.h"

#include "ir/dominance.h"
#include "ir/verbatim.h"

struct visibility_walk {
    inf_module *module;
    struct arena *scratch;
    uint64_t *visible;
    const inf_op *scope;
    bool failed;
};

static bool is_visible(const struct visibility_walk *walk, inf_value value)
{
    return walk->visible[value / 64] >> value % 64 & 1;
}

static void set_visible(struct visibility_walk *walk, inf_value value, bool visible)
{
    uint64_t *word = &walk->visible[value / 64];
    *word = (*word & ~(UINT64_C(1) << value % 64)) | (uint64_t)visible << value % 64;
}

static void set_arguments(struct visibility_walk *walk, const inf_block *block, bool visible)
{
    for (uint32_t i = 0; i < block->argument_count; i++)
        set_visible(walk, block->arguments[i], visible);
}

static void set_results(struct visibility_walk *walk, const inf_op *op, bool visible)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        set_visible(walk, op->first_result + i, visible);
}

static void set_block(struct visibility_walk *walk, const inf_block *block, bool visible)
{
    set_arguments(walk, block, visible);
    FOR_EACH_OP (op, block)
        set_results(walk, op, visible);
}

static bool is_defined_in_scope(const struct visibility_walk *walk, inf_value value)
{
    const inf_block *block = value_block(walk->module, value);
    const inf_op *op = block && block->parent ? block->parent->parent : NULL;
    while (op && op != walk->scope)
        op = op_parent(op);
    return op;
}

/* Dominance is not asked of the ops of a block that is never reached. */
static void judge_hidden_operand(struct visibility_walk *walk, const inf_op *op, inf_value value,
                                 bool is_reachable)
{
    const inf_op *definer = value_op(walk->module, value);
    bool is_inside = is_defined_in_scope(walk, value);
    if ((is_inside && !is_reachable) || (definer && definer->stands_for_undefined) ||
        op_may_define_names(op))
        return;
    inf_module *module = walk->module;
    struct diagnostics *diagnostics = &module->context->diagnostics;
    struct writer name = {.heap = &module->context->heap};
    value_write_name(module, value, &name);
    if (!is_inside)
        report_error(diagnostics, op_place(module, op), E_DOMINANCE,
                     "'%s' is defined outside the '%s' around this use, which is isolated",
                     writer_string(&name), walk->scope->kind->name->text);
    else if (value_block(module, value) == op->parent)
        report_error(diagnostics, op_place(module, op), E_DOMINANCE,
                     "'%s' is used before it is defined", writer_string(&name));
    else
        report_error(diagnostics, op_place(module, op), E_DOMINANCE,
                     "the definition of '%s' does not dominate this use", writer_string(&name));
    report_note(diagnostics, value_place(module, value), "it is defined here");
    writer_release(&name);
    walk->failed = true;
}

static void walk_region(struct visibility_walk *walk, const inf_region *region);

/* Leaves the block's values visible. */
static void walk_block(struct visibility_walk *walk, const inf_block *block, bool is_reachable)
{
    set_arguments(walk, block, true);
    FOR_EACH_OP (op, block) {
        for (uint32_t i = 0; i < op->operand_count; i++)
            if (!is_visible(walk, op->operands[i]) &&
                (!i || op->operands[i] != op->operands[i - 1]))
                judge_hidden_operand(walk, op, op->operands[i], is_reachable);
        for (uint32_t i = 0; i < op->region_count && !op_has(op, OP_ISOLATED); i++)
            walk_region(walk, &op_regions(op)[i]);
        set_results(walk, op, true);
    }
}

static void walk_reachable(struct visibility_walk *walk, const struct dominator_tree *tree,
                           const inf_block *const *blocks)
{
    uint32_t innermost = NO_NODE;
    for (uint32_t i = 0; i <= tree->reachable_count; i++) {
        uint32_t node = i < tree->reachable_count ? tree->preorder[i] : NO_NODE;
        for (uint32_t parent = node == NO_NODE ? NO_NODE : tree->parent[node]; innermost != parent;
             innermost = tree->parent[innermost])
            set_block(walk, blocks[innermost], false);
        if (node != NO_NODE)
            walk_block(walk, blocks[node], true);
        innermost = node;
    }
}

/* Every other block of the region dominates one that is never reached. */
static void walk_unreachable(struct visibility_walk *walk, const struct dominator_tree *tree,
                             const inf_region *region)
{
    FOR_EACH_BLOCK (block, region)
        set_block(walk, block, true);
    FOR_EACH_BLOCK (block, region)
        if (tree->rank[block->index] == NO_NODE) {
            set_block(walk, block, false);
            walk_block(walk, block, false);
        }
    FOR_EACH_BLOCK (block, region)
        set_block(walk, block, false);
}

static void walk_flow_graph(struct visibility_walk *walk, const inf_region *region)
{
    struct arena mark = *walk->scratch;
    struct graph graph;
    struct dominator_tree tree;
    const inf_block **blocks =
        ARENA_ARRAY(walk->scratch, const inf_block *, region->last->index + 1);
    if (blocks && region_graph(walk->scratch, region, &graph) &&
        dominator_tree_build(walk->scratch, &graph, &tree)) {
        FOR_EACH_BLOCK (block, region)
            blocks[block->index] = block;
        walk_reachable(walk, &tree, blocks);
        if (tree.reachable_count < graph.node_count)
            walk_unreachable(walk, &tree, region);
    } else {
        walk->failed = true;
    }
    arena_rewind(walk->scratch, &mark);
}

/* The single block of an op that has no definition may be a graph. */
static void walk_region(struct visibility_walk *walk, const inf_region *region)
{
    if (region->first != region->last) {
        walk_flow_graph(walk, region);
    } else if (region->first) {
        if (op_has(region->parent, OP_GRAPH_REGIONS) || !op_has(region->parent, OP_REGISTERED))
            set_block(walk, region->first, true);
        walk_block(walk, region->first, true);
        set_block(walk, region->first, false);
    }
}

bool verify_visibility(struct visibility *visibility, const inf_op *scope)
{
    struct visibility_walk walk = {visibility->module, visibility->scratch, visibility->visible,
                                   scope, false};
    for (uint32_t i = 0; i < scope->region_count; i++)
        walk_region(&walk, &op_regions(scope)[i]);
    return !walk.failed;
}
