/* origin.c - names and source lines in locations. */
#include "ir/origin.h"

/* Shared parts can make a short location a tree of millions, so a search gives up. */
enum { MOST_VISITS = 4096 };

struct file_search {
    const inf_attr *innermost;
    uint32_t visits;
};

static bool is_in_library(const inf_attr *file)
{
    static const char *const folders[] = {"site-packages", "dist-packages", "/lib/python"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (strstr(file->name->text, folders[i]))
            return true;
    return false;
}

static const inf_attr *find_own_file(struct file_search *search, const inf_attr *location)
{
    if (!location || location->kind != ATTR_LOCATION || search->visits++ >= MOST_VISITS)
        return NULL;
    if (location->variant == LOCATION_FILE) {
        search->innermost = search->innermost ? search->innermost : location;
        return is_in_library(location) ? NULL : location;
    }
    const inf_attr *file = NULL;
    for (uint32_t i = location->variant == LOCATION_FUSED; !file && i < location->count; i++)
        file = find_own_file(search, location->items[i]);
    return file;
}

const inf_attr *location_file(const inf_attr *location)
{
    struct file_search search = {0};
    const inf_attr *own = find_own_file(&search, location);
    return own ? own : search.innermost;
}

static bool ends_in_path(struct span path, struct span end)
{
    const char *start = path.length >= end.length ? path.start + path.length - end.length : NULL;
    return start && span_equals((struct span){start, end.length}, end) &&
           (start == path.start || start[-1] == '/' || start[-1] == '\\');
}

static bool has_line(const inf_attr *location, struct span file, uint32_t line, uint32_t *visits)
{
    if (!location || location->kind != ATTR_LOCATION || ++*visits >= MOST_VISITS)
        return false;
    if (location->variant == LOCATION_FILE)
        return location_line(location) == line && ends_in_path(name_span(location->name), file);
    for (uint32_t i = location->variant == LOCATION_FUSED; i < location->count; i++)
        if (has_line(location->items[i], file, line, visits))
            return true;
    return false;
}

bool location_has_line(const inf_attr *location, struct span file, uint32_t line)
{
    return has_line(location, file, line, &(uint32_t){0});
}

const inf_attr *place_location(const inf_module *module, struct place place)
{
    inf_context *ctx = module->context;
    struct source *source = module->source;
    if (!source || source->is_binary)
        return attr_get(ctx, &(inf_attr){.kind = ATTR_LOCATION, .variant = LOCATION_UNKNOWN});
    struct position position =
        place.source ? source_position(source, place.offset) : (struct position){0};
    uint32_t range[] = {position.line, position.column, position.line, position.column};
    return attr_get(ctx, &(inf_attr){.kind = ATTR_LOCATION,
                                     .variant = LOCATION_FILE,
                                     .name = name_get(ctx, span_of(source->name)),
                                     .data = {(const char *)range, sizeof range}});
}

/* A name that ends in a colon gives the kind of op. Those in a call stack name functions. */
static const struct name *find_name(const inf_attr *location, uint32_t *visits)
{
    if (!location || location->kind != ATTR_LOCATION || location->variant == LOCATION_CALL_SITE ||
        ++*visits >= MOST_VISITS)
        return NULL;
    const struct name *name = location->variant == LOCATION_NAME ? location->name : NULL;
    if (name && name->length && name->text[name->length - 1] != ':')
        return name;
    name = NULL;
    for (uint32_t i = location->variant == LOCATION_FUSED; !name && i < location->count; i++)
        name = find_name(location->items[i], visits);
    return name;
}

/* `transpose(jvp(dense))` is the scope `dense`, and `jit(f)` is none. */
static struct span untransformed(struct span scope)
{
    const char *open;
    while (scope.length && scope.start[scope.length - 1] == ')' &&
           (open = memchr(scope.start, '(', scope.length))) {
        struct span transform = span_between(scope.start, open);
        bool is_jit = span_is(transform, "jit") || span_is(transform, "pjit");
        scope = span_between(open + 1, is_jit ? open + 1 : scope.start + scope.length - 1);
    }
    return scope;
}

const struct name *location_name(const inf_attr *location)
{
    return find_name(location, &(uint32_t){0});
}

const struct name *location_scopes(const inf_attr *location)
{
    bool has_child = location && location->kind == ATTR_LOCATION &&
                     location->variant == LOCATION_NAME && location->count;
    const struct name *name = has_child ? location_name(location->items[0]) : NULL;
    return name && name->text[name->length - 1] == '/' ? name : NULL;
}

struct span take_scope(struct span *path)
{
    size_t length = 0;
    for (int depth = 0; length < path->length && (path->start[length] != '/' || depth); length++)
        depth += (path->start[length] == '(') - (path->start[length] == ')');
    struct span scope = {path->start, length};
    length += length < path->length;
    *path = (struct span){path->start + length, path->length - length};
    return untransformed(scope);
}

void write_location_name(struct writer *out, const inf_attr *location)
{
    const struct name *name = location_name(location);
    bool has_written = false;
    for (struct span path = name ? name_span(name) : (struct span){0}; path.length;) {
        struct span scope = take_scope(&path);
        if (scope.length && has_written)
            write_char(out, '/');
        write_span(out, scope);
        has_written |= scope.length != 0;
    }
}

static bool stores_names(const struct source *source)
{
    return source && source->locator && source->locator->value_name;
}

struct span value_stored_name(const inf_module *module, inf_value value)
{
    uint32_t offset = module->values.items[value].offset;
    return stores_names(module->source) && offset != NO_OFFSET
               ? module->source->locator->value_name(module->source->locator, offset)
               : (struct span){0};
}

/* It is no path of scopes, and is shown as it is. */
static const struct name *node_name(struct place place)
{
    const inf_attr *location =
        place.op && stores_names(place.source) ? op_location(place.module, place.op) : NULL;
    return location && location->variant == LOCATION_NAME ? location->name : NULL;
}

void write_node_name(struct writer *out, struct place place)
{
    const struct name *name = node_name(place);
    if (name && !op_has(place.op, OP_CONSTANT))
        write_format(out, " (node '%.*s')", SPAN_ARGUMENTS(name_span(name)));
}

void write_origin(struct writer *out, struct place place)
{
    const inf_attr *location = op_location(place.module, place.op);
    struct writer name = {.heap = out->heap};
    const struct name *node = node_name(place);
    if (node)
        write_span(&name, name_span(node));
    else
        write_location_name(&name, location);
    bool has_name = *writer_string(&name);
    if (has_name)
        write_format(out, "'%.*s'", SPAN_ARGUMENTS(span_of(writer_string(&name))));
    writer_release(&name);
    const inf_attr *file = location_file(location);
    if (!file ||
        (place.source && strcmp(file->name->text, source_file(place.source, place.offset)) == 0))
        return;
    uint32_t position[2];
    memcpy(position, file->data.start, sizeof position);
    write_format(out, "%s%s:%u:%u", has_name ? " at " : "", file->name->text, position[0],
                 position[1]);
}
