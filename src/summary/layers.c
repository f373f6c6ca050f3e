/* layers.c - building the tree of layers, and searching it. */
#include "summary/layers.h"

#include "ir/origin.h"

enum {
    MOST_LEVELS = 64,
    LAYERS_AT_LEAST = 1 << 16, /* that are written out, however calls multiply them */
    LAYERS_PER_OP = 4,
};

/* ---- Paths */

static void add_scope(struct path *path, struct span scope)
{
    if (scope.length && path->count < MOST_SCOPES)
        path->scopes[path->count++] = scope;
}

/* An op that several were fused into has their names with `;` between them. */
void find_path(const inf_module *module, const inf_op *op, struct path *path)
{
    const inf_attr *location = op_location(module, op);
    const struct name *name = location_name(location), *scopes = location_scopes(location);
    *path = (struct path){.line = location_file(location)};
    for (struct span rest = scopes ? name_span(scopes) : (struct span){0}; rest.length;)
        add_scope(path, take_scope(&rest));
    struct span rest =
        name ? (struct span){name->text, strcspn(name->text, ";")} : (struct span){0};
    while (rest.length) {
        add_scope(path, path->own);
        path->own = take_scope(&rest);
    }
    /* A location that only points into the module's own text says nothing of the model. */
    if (path->line && module->source && strcmp(path->line->name->text, module->source->name) == 0)
        path->line = NULL;
}

static struct span base_name(const inf_attr *line)
{
    const char *slash = strrchr(line->name->text, '/');
    return slash ? span_of(slash + 1) : name_span(line->name);
}

void write_source_line(struct writer *out, const inf_attr *line)
{
    write_span(out, base_name(line));
    write_format(out, ":%u", location_line(line));
}

/* How many of a path's scopes the op around it has already said. JAX names a region after its op,
 * as `while/body`. */
static uint32_t shared_scopes(const struct path *path, const struct path *outer)
{
    uint32_t count = 0;
    while (outer && count < path->count && count < outer->count &&
           span_equals(path->scopes[count], outer->scopes[count]))
        count++;
    bool names_region = outer && count == outer->count && count + 1 < path->count &&
                        span_equals(path->scopes[count], outer->own);
    return names_region ? count + 2 : count;
}

/* ---- Grouping */

const inf_layer *layer_keep(inf_summary *summary, const inf_layer *layer)
{
    return layer->name && formula_text(&summary->formulas, layer->cost.counted) &&
                   formula_text(&summary->formulas, layer->runs.counted)
               ? arena_copy(&summary->arena, layer, 1, sizeof *layer)
               : NULL;
}

/* Moves the layers from `first` on into `parent`. */
static bool adopt(struct grouping *grouping, uint32_t first, inf_layer *parent)
{
    inf_summary *summary = grouping->summary;
    uint32_t count = grouping->layers.count - first;
    const struct formula **costs =
        heap_zeroed(summary->heap, count, sizeof(const struct formula *));
    parent->cost.is_partial = false;
    for (uint32_t i = 0; costs && i < count; i++) {
        costs[i] = grouping->layers.items[first + i]->cost.counted;
        parent->cost.is_partial |= grouping->layers.items[first + i]->cost.is_partial;
    }
    parent->cost.counted = costs ? formula_sum(&summary->formulas, costs, count) : NULL;
    heap_free(summary->heap, costs);
    parent->runs = amount_of(summary->formulas.one);
    parent->child_count = count;
    parent->children = count ? arena_copy(&summary->arena, grouping->layers.items + first, count,
                                          sizeof(const inf_layer *))
                             : NULL;
    grouping->layers.count = first;
    return parent->cost.counted && (parent->children || !count);
}

static bool end_scope(struct grouping *grouping)
{
    inf_summary *summary = grouping->summary;
    struct open_scope scope = grouping->scopes.items[--grouping->scopes.count];
    const inf_layer *last = grouping->layers.items[grouping->layers.count - 1];
    bool is_alone = grouping->layers.count - scope.first_layer == 1;
    inf_layer layer = *last;
    layer.is_scope |= !is_alone;
    if (is_alone)
        grouping->layers.count--;
    else if (!adopt(grouping, scope.first_layer, &layer))
        return false;

    struct writer text = {.heap = summary->heap};
    write_span(&text, scope.name);
    if (scope.line)
        write_format(&text, ":%u", scope.line);
    const struct name *name = summary_keep_text(summary, &text);
    if (name && is_alone && last->is_grouped) {
        text = (struct writer){.heap = summary->heap};
        write_format(&text, "%s/%s", name->text, last->name);
        name = summary_keep_text(summary, &text);
    }
    layer.name = name ? name->text : NULL;
    layer.is_grouped = true;
    const inf_layer *kept = layer_keep(summary, &layer);
    return kept && VECTOR_PUSH(summary->heap, &grouping->layers, kept);
}

static bool end_scopes(struct grouping *grouping, uint32_t remaining)
{
    while (grouping->scopes.count > remaining)
        if (!end_scope(grouping))
            return false;
    return true;
}

bool grouping_add(struct grouping *grouping, const struct path *path, const inf_layer *layer)
{
    struct open_scope wanted[MOST_SCOPES];
    uint32_t count = 0, kept = 0;
    for (uint32_t i = shared_scopes(path, grouping->outer); i < path->count; i++)
        wanted[count++] = (struct open_scope){.name = path->scopes[i]};
    if (!count && path->line && (!grouping->outer || path->line != grouping->outer->line))
        wanted[count++] =
            (struct open_scope){.name = base_name(path->line), .line = location_line(path->line)};

    while (kept < count && kept < grouping->scopes.count &&
           grouping->scopes.items[kept].line == wanted[kept].line &&
           span_equals(grouping->scopes.items[kept].name, wanted[kept].name))
        kept++;
    if (!layer || !end_scopes(grouping, kept))
        return false;
    for (; kept < count; kept++) {
        wanted[kept].first_layer = grouping->layers.count;
        if (!VECTOR_PUSH(grouping->summary->heap, &grouping->scopes, wanted[kept]))
            return false;
    }
    return VECTOR_PUSH(grouping->summary->heap, &grouping->layers, layer);
}

bool grouping_finish(struct grouping *grouping, inf_layer *parent)
{
    struct heap *heap = grouping->summary->heap;
    bool is_finished = !heap->exhausted && end_scopes(grouping, 0) && adopt(grouping, 0, parent);
    VECTOR_RELEASE(heap, &grouping->layers);
    VECTOR_RELEASE(heap, &grouping->scopes);
    return is_finished;
}

/* ---- The whole tree */

/* Counts down. False if there are more layers than `*room`. */
static bool levels_fit(const inf_layer *layer, uint32_t depth, uint64_t *room)
{
    for (uint32_t i = 0; depth && i < layer->child_count; i++)
        if (!(*room)-- || !levels_fit(layer->children[i], depth - 1, room))
            return false;
    return true;
}

bool finish_model(inf_summary *summary, inf_layer *model)
{
    struct writer prefix = {.heap = summary->heap};
    while (model->child_count == 1 && model->children[0]->child_count &&
           !model->children[0]->children[0]->is_region &&
           amount_is(model->children[0]->runs, summary->formulas.one)) {
        const inf_layer *only = model->children[0];
        if (only->is_grouped)
            write_format(&prefix, "%s/", only->name);
        model->children = only->children;
        model->child_count = only->child_count;
    }
    const struct name *kept = summary_keep_text(summary, &prefix);
    summary->prefix = kept ? kept->text : NULL;

    uint64_t room = LAYERS_AT_LEAST + (uint64_t)LAYERS_PER_OP * summary->module->op_count;
    summary->depth = MOST_LEVELS;
    while (summary->depth > 1 && !levels_fit(model, summary->depth, &(uint64_t){room}))
        summary->depth = summary->depth * 3 / 4;
    return kept && (summary->model = layer_keep(summary, model));
}

struct layer_search {
    const inf_module *module;
    struct span name;
    struct span file; /* these two are empty unless the name may be a source line */
    uint32_t line;
    struct writer path;
};

static bool has_line(const struct layer_search *search, const inf_layer *layer)
{
    return search->line &&
           location_has_line(op_location(search->module, layer->op), search->file, search->line);
}

/* PyTorch writes a module's path with dots. */
static bool spells_path(struct span name, const char *path)
{
    for (size_t i = 0; i < name.length; i++)
        if (name.start[i] != path[i] && (name.start[i] != '.' || path[i] != '/'))
            return false;
    return true;
}

/* The layer's own name, which may be several scopes, is the end of the path from `start` on. */
static bool has_name(const struct layer_search *search, const inf_layer *layer, size_t start)
{
    const char *path = search->path.bytes;
    size_t length = search->name.length;
    for (size_t end = start; end < search->path.length; end++)
        if (path[end] == '/' && end >= length && (end == length || path[end - length - 1] == '/') &&
            spells_path(search->name, path + end - length))
            return true;
    const struct name *stored =
        layer->is_scope ? NULL : location_name(op_location(search->module, layer->op));
    return stored && span_is(search->name, stored->text + (*stored->text == '/'));
}

static const inf_layer *search_layers(struct layer_search *search, const inf_layer *parent,
                                      uint32_t depth)
{
    size_t start = search->path.length;
    for (uint32_t i = 0; depth && !search->path.failed && i < parent->child_count; i++) {
        const inf_layer *layer = parent->children[i];
        if (has_line(search, layer)) {
            while (i + 1 < parent->child_count && has_line(search, parent->children[i + 1]))
                i++;
            return parent->children[i];
        }
        search->path.length = start;
        write_string(&search->path, layer->name);
        write_char(&search->path, '/');
        const inf_layer *found = !search->path.failed && has_name(search, layer, start)
                                     ? layer
                                     : search_layers(search, layer, depth - 1);
        if (found)
            return found;
    }
    return NULL;
}

static void read_source_line(struct layer_search *search)
{
    const char *end = search->name.start + search->name.length, *digits = end;
    while (digits > search->name.start && digits[-1] >= '0' && digits[-1] <= '9' &&
           end - digits < 9)
        digits--;
    if (digits == search->name.start || digits[-1] != ':')
        return;
    search->file = span_between(search->name.start, digits - 1);
    for (; digits < end; digits++)
        search->line = 10 * search->line + (uint32_t)(*digits - '0');
}

const inf_layer *find_layer(const inf_summary *summary, struct span name)
{
    size_t slash = name.length && *name.start == '/';
    struct layer_search search = {.module = summary->module,
                                  .name = {name.start + slash, name.length - slash},
                                  .path.heap = summary->heap};
    read_source_line(&search);
    if (!summary->model || !search.name.length)
        return NULL;
    write_string(&search.path, summary->prefix);
    const inf_layer *found = search_layers(&search, summary->model, summary->depth);
    writer_release(&search.path);
    return found;
}
