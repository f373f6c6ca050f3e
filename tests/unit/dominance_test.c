/* dominance_test.c - dominator trees against their definition, on random graphs. */
#include "ir/dominance.h"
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

static void a_dominator_is_on_every_path(void **state)
{
    (void)state;
    struct heap heap = {0};
    uint64_t seed = 7;
    for (int trial = 0; trial < 3000; trial++) {
        uint32_t first_edge[MOST_NODES + 1] = {0}, targets[MOST_NODES * MOST_DEGREE];
        struct graph graph = {1 + (uint32_t)random_below(&seed, MOST_NODES), first_edge, targets};
        for (uint32_t node = 0; node < graph.node_count; node++)
            first_edge[node + 1] =
                first_edge[node] + (uint32_t)random_below(&seed, MOST_DEGREE + 1);
        for (uint32_t edge = 0; edge < first_edge[graph.node_count]; edge++)
            targets[edge] = (uint32_t)random_below(&seed, graph.node_count);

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

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_dominator_is_on_every_path)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
