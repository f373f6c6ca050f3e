/* state.c - the life of the dataflow state. */
#include "facts/state.h"

bool dataflow_start(struct dataflow_state *dataflow)
{
    inf_context *ctx = dataflow->module->context;
    dataflow->facts = (struct facts){.context = ctx, .arena.heap = &ctx->heap};
    dataflow->arena.heap = &ctx->heap;
    return VECTOR_PUSH(&ctx->heap, &dataflow->outcomes, NULL) &&
           VECTOR_PUSH(&ctx->heap, &dataflow->reasons, (struct reason){0});
}

void dataflow_release(struct dataflow_state *dataflow)
{
    struct heap *heap = &dataflow->module->context->heap;
    facts_release(&dataflow->facts);
    arena_release(&dataflow->arena);
    table_release(heap, &dataflow->cache);
    table_release(heap, &dataflow->specializations);
    VECTOR_RELEASE(heap, &dataflow->outcomes);
    VECTOR_RELEASE(heap, &dataflow->reasons);
}
