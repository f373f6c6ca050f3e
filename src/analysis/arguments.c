/* arguments.c - declaring a root's arguments, and giving their sizes names. */
#include "analysis/arguments.h"

#include "base/limits.h"
#include "dataflow/transfer.h"

#include <stdlib.h>

struct root_naming naming_start(struct walker *walker, struct function *function)
{
    return (struct root_naming){.walker = walker,
                                .function = function,
                                .labels = {.analysis = walker->analysis, .function = function}};
}

void naming_release(struct root_naming *naming)
{
    struct heap *heap = naming->walker->heap;
    labels_release(&naming->labels);
    map_release(heap, &naming->outside.names);
    map_release(heap, &naming->taken);
    map_release(heap, &naming->names);
    VECTOR_RELEASE(heap, &naming->order);
}

bool give_name(struct root_naming *naming, inf_size variable, const struct name *name)
{
    struct walker *walker = naming->walker;
    return map_put_number(walker->heap, &naming->taken, pointer_key(name), (uint64_t)variable) &&
           map_put(walker->heap, &naming->names, (uint64_t)variable, name) &&
           VECTOR_PUSH(walker->heap, &naming->order, name) &&
           solver_name(walker->dataflow->solver, variable, name);
}

static void declare_name(void *user, const struct name *name)
{
    struct root_naming *naming = user;
    union map_value *entry = map_entry(naming->walker->heap, naming->variables, pointer_key(name));
    if (!entry || entry->number)
        return;
    inf_size variable = solver_variable(naming->walker->dataflow->solver, ANY_SIZE);
    entry->number = (uint64_t)variable;
    if (!is_taken(naming, name) && variable != INF_DYNAMIC)
        give_name(naming, variable, name);
}

void declare_size_names(struct root_naming *naming, struct call_context *call_context,
                        const inf_type *const *types)
{
    const struct function *function = naming->function;
    naming->variables = &naming->outside.names;
    for (uint32_t i = 0; types && i < function->signature->input_count; i++)
        if (types[i])
            type_each_name(naming->walker->context, types[i], declare_name, naming);
    naming->variables = &call_context->environment.names;
    for (uint32_t i = 0; i < function->names.count; i++)
        declare_name(naming, function->names.items[i]);
}

/* Dimension 1 of `x` is `x_dim1`. An argument with a long or odd name goes by its position. */
static const struct name *invent_name(struct root_naming *naming, uint32_t argument,
                                      int32_t dimension)
{
    enum { LONGEST_STEM = 64 };
    struct walker *walker = naming->walker;
    struct writer text = {.heap = walker->heap};
    const struct name *stem = argument_label(&naming->labels, argument), *name;
    if (stem && stem->length < LONGEST_STEM && is_size_name(stem) && *stem->text != '_')
        write_format(&text, "%s_dim%d", stem->text, dimension);
    else
        write_format(&text, "arg%u_dim%d", argument, dimension);
    while ((name = name_get(walker->context, span_of(writer_string(&text)))) &&
           is_taken(naming, name) && !text.failed)
        write_char(&text, '_');
    writer_release(&text);
    return name;
}

static bool name_open_sizes(struct root_naming *naming, uint32_t argument, const inf_type *written)
{
    const inf_type *type = naming->arguments[argument]->type;
    for (int32_t i = 0; type_is_ranked(written) && i < written->rank; i++) {
        if (written->sizes[i] != INF_DYNAMIC || !size_is_symbolic(type->sizes[i]))
            continue;
        const struct name *name = recorded_name(naming, argument, i);
        name = name ? name : invent_name(naming, argument, i);
        if (!name || !give_name(naming, type->sizes[i], name))
            return false;
    }
    return true;
}

/* An argument that is labelled as a size holds the one that was given, or else a variable. */
static bool hold_size(struct root_naming *naming, const struct size_label *label)
{
    struct walker *walker = naming->walker;
    const struct analysis_options *options = &walker->options;
    inf_size size = INF_DYNAMIC;
    for (uint32_t i = 0; options->is_resolved && i < options->size_count; i++)
        if (options->sizes[i].name == label->name)
            size = options->sizes[i].value;
    if (size == INF_DYNAMIC && !is_taken(naming, label->name)) {
        size = solver_variable(walker->dataflow->solver, ANY_INTEGER);
        if (size != INF_DYNAMIC && !give_name(naming, size, label->name))
            return false;
    }
    if (size == INF_DYNAMIC)
        return true;
    const struct fact **fact =
        &naming->arguments[walker->module->values.items[label->value].position];
    struct fact held = {.type = (*fact)->type, .contents = &size, .count = 1, .from_size = true};
    return (*fact = fact_get(&walker->dataflow->facts, &held));
}

bool declare_arguments(struct root_naming *naming, struct call_context *call_context,
                       const inf_type *const *types)
{
    struct walker *walker = naming->walker;
    const struct function *function = naming->function;
    const inf_type *signature = function->signature;
    bool has_names = function->is_public || function->recorded ||
                     (function == walker->analysis->entry &&
                      (walker->options.size_count || walker->options.assumption_count ||
                       naming->labels.sizes.count));
    naming->arguments =
        ARENA_ARRAY(&walker->analysis->arena, const struct fact *, signature->input_count);
    bool declared = naming->arguments;
    for (uint32_t i = 0; declared && i < signature->input_count; i++) {
        bool is_given = types && types[i];
        const inf_type *written = is_given ? types[i] : signature->members[i];
        walker->dataflow->environment = is_given ? &naming->outside : &call_context->environment;
        declared = (naming->arguments[i] = dataflow_declare(walker->dataflow, written)) &&
                   (!(has_names || is_given) || name_open_sizes(naming, i, written));
    }
    walker->dataflow->environment = NULL;
    for (uint32_t i = 0; declared && i < naming->labels.sizes.count; i++)
        declared =
            naming->labels.sizes.items[i].site || hold_size(naming, &naming->labels.sizes.items[i]);
    return declared && !walker->heap->exhausted;
}

inf_size size_called(struct root_naming *naming, const struct name *name)
{
    static const char infix[] = "_dim";
    if (is_taken(naming, name))
        return (inf_size)map_get(&naming->taken, pointer_key(name)).number;
    const char *suffix = strrchr(name->text, '_');
    if (!suffix || strncmp(suffix, infix, strlen(infix)) != 0)
        return INF_DYNAMIC;
    const char *digits = suffix + strlen(infix);
    unsigned long dimension = strtoul(digits, NULL, 10);
    uint32_t position;
    if (!*digits || digits[strspn(digits, "0123456789")] || dimension >= LIMIT_RANK ||
        !find_argument(&naming->labels, (struct span){name->text, (size_t)(suffix - name->text)},
                       &position))
        return INF_DYNAMIC;
    const inf_type *type = naming->arguments[position]->type;
    return type_is_ranked(type) && (int32_t)dimension < type->rank ? type->sizes[dimension]
                                                                   : INF_DYNAMIC;
}

bool report_unknown_size(struct root_naming *naming, const struct name *name)
{
    struct heap *heap = naming->walker->heap;
    struct map listed = {0};
    struct known_names known = {.text.heap = heap, .suggestion.word = name_span(name)};
    for (uint32_t i = 0; i < naming->labels.sizes.count; i++)
        if (map_put_number(heap, &listed, pointer_key(naming->labels.sizes.items[i].name), 1))
            known_names_add(&known, naming->labels.sizes.items[i].name);
    for (uint32_t i = 0; i < naming->order.count; i++)
        if (!map_get(&listed, pointer_key(naming->order.items[i])).number)
            known_names_add(&known, naming->order.items[i]);
    map_release(heap, &listed);
    return report_unknown_name(&naming->labels, "size", &known);
}

static inf_size to_name(void *user, struct size_leaf leaf)
{
    struct root_naming *naming = user;
    const struct name *name = map_get(&naming->names, (uint64_t)leaf.size).constant;
    return name ? size_named(naming->walker->context, name) : INF_DYNAMIC;
}

static inf_size to_own_names(void *user, inf_size size)
{
    struct root_naming *naming = user;
    inf_size resolved = solver_resolve(naming->walker->dataflow->solver, size);
    if (size_is_constant(resolved) || size == INF_DYNAMIC)
        return resolved;
    inf_size own = size_substitute(naming->walker->context, size, to_name, naming);
    return own != INF_DYNAMIC ? own : solver_present(naming->walker->dataflow->solver, size);
}

const inf_type *in_own_names(struct root_naming *naming, const inf_type *type)
{
    return type_map_sizes(naming->walker->context, type, to_own_names, naming);
}
