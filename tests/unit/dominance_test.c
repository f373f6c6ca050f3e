/* dominance_test.c - dominator trees and loops against their definitions, on random graphs. */
#include "ir/loops.h"
#include "unit.h"

enum { MOST_NODES = 12, MOST_DEGREE = 3 };

/* The nodes that the entry reaches without entering `removed`, as bits. */
static uint32_t reached_without(const struct graph *graph, uint32_t removed)
{
    uint32_t reached = removed != 0;
    for (uint32_t round = 0; round < graph->node_count; round++)
        for (uint32_t node = 0; node < graph->node_count; node++)
            for (uint32_t edge = graph->first_edge[node]; edge < graph->first_edge[node + 1];
                 edge++)
                if (reached >> node & 1 && graph->targets[edge] != removed)
                    reached |= 1u << graph->targets[edge];
    return reached;
}

static struct graph random_graph(uint64_t *seed, uint32_t *first_edge, uint32_t *targets)
{
    struct graph graph = {1 + (uint32_t)random_below(seed, MOST_NODES), first_edge, targets};
    for (uint32_t node = 0; node < graph.node_count; node++)
        first_edge[node + 1] = first_edge[node] + (uint32_t)random_below(seed, MOST_DEGREE + 1);
    for (uint32_t edge = 0; edge < first_edge[graph.node_count]; edge++)
        targets[edge] = (uint32_t)random_below(seed, graph.node_count);
    return graph;
}

static void a_dominator_is_on_every_path(void **state)
{
    (void)state;
    struct heap heap = {0};
    uint64_t seed = 7;
    for (int trial = 0; trial < 3000; trial++) {
        uint32_t first_edge[MOST_NODES + 1] = {0}, targets[MOST_NODES * MOST_DEGREE];
        struct graph graph = random_graph(&seed, first_edge, targets);
        struct arena arena = {.heap = &heap};
        struct dominator_tree tree;
        assert_true(dominator_tree_build(&arena, &graph, &tree));
        uint32_t reachable = reached_without(&graph, NO_NODE);
        for (uint32_t a = 0; a < graph.node_count; a++) {
            assert_int_equal(tree.rank[a] != NO_NODE, reachable >> a & 1);
            if (tree.rank[a] == NO_NODE)
                continue;
            assert_int_equal(tree.preorder[tree.enter[a]], a);
            uint32_t avoiding = reached_without(&graph, a);
            for (uint32_t b = 0; b < graph.node_count; b++)
                if (reachable >> b & 1 && dominates(&tree, a, b) == (avoiding >> b & 1))
                    fail_msg("trial %d, nodes %u and %u", trial, a, b);
        }
        arena_release(&arena);
    }
}

static uint32_t successors(const struct graph *graph, uint32_t node)
{
    uint32_t set = 0;
    for (uint32_t edge = graph->first_edge[node]; edge < graph->first_edge[node + 1]; edge++)
        set |= 1u << graph->targets[edge];
    return set;
}

/* The nodes that the header dominates and that lead back to it by way of such nodes, as bits. */
static uint32_t loop_of(const struct graph *graph, const struct dominator_tree *tree,
                        uint32_t header)
{
    uint32_t loop = 0;
    for (uint32_t round = 0; round < graph->node_count; round++)
        for (uint32_t at = tree->enter[header]; at < tree->leave[header]; at++)
            if (successors(graph, tree->preorder[at]) & (loop | 1u << header))
                loop |= 1u << tree->preorder[at];
    return loop;
}

static void check_nesting(const struct graph *graph, const struct dominator_tree *tree,
                          uint32_t node, const struct nesting *nesting)
{
    uint32_t loop = loop_of(graph, tree, node), depth = 0, end = 0;
    bool has_side_exit = false;
    for (uint32_t at = 0; at < tree->reachable_count; at++) {
        uint32_t other = tree->preorder[at];
        assert_int_equal(tree->enter[other], at);
        assert_int_equal(dominates(tree, node, other),
                         !(reached_without(graph, node) >> other & 1));
        if (successors(graph, node) >> other & 1)
            assert_int_equal(tree->rank[other] > tree->rank[node], at > tree->enter[node]);
        depth += other != node && loop_of(graph, tree, other) >> node & 1;
        if (loop >> other & 1) {
            end = at + 1;
            has_side_exit |= other != node && successors(graph, other) & ~loop;
        }
    }
    assert_int_equal(nesting->depth, depth);
    assert_int_equal(nesting->is_header, loop != 0);
    if (!loop)
        return;
    assert_int_equal(nesting->end, end);
    assert_int_equal(nesting->has_side_exit, has_side_exit);
    assert_int_equal(nesting->has_gap, (int)(end - tree->enter[node]) > __builtin_popcount(loop));
}

static void a_loop_is_what_leads_back_to_its_header(void **state)
{
    (void)state;
    struct heap heap = {0};
    uint64_t seed = 11;
    for (int trial = 0; trial < 3000; trial++) {
        uint32_t first_edge[MOST_NODES + 1] = {0}, targets[MOST_NODES * MOST_DEGREE];
        struct graph graph = random_graph(&seed, first_edge, targets);
        struct arena arena = {.heap = &heap};
        struct dominator_tree tree;
        struct loop_forest forest;
        assert_true(dominator_tree_build(&arena, &graph, &tree));
        assert_true(loop_forest_build(&arena, &graph, &tree, &forest));
        for (uint32_t at = 0; at < tree.reachable_count; at++)
            check_nesting(&graph, &tree, tree.preorder[at], &forest.nodes[tree.preorder[at]]);
        arena_release(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_dominator_is_on_every_path),
                                       cmocka_unit_test(a_loop_is_what_leads_back_to_its_header)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
