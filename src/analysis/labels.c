/* labels.c - finding the names that a file gives to arguments and sizes. */
#include "analysis/labels.h"

#include "definitions/registry.h"
#include "ir/symbols.h"

enum { MOST_LISTED = 24 };

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

const char *function_name(const struct function *function)
{
    const struct name *name = symbol_name(function->op);
    return name ? name->text : "";
}

bool is_size_name(const struct name *name)
{
    return strspn(name->text, LETTERS) && strspn(name->text, LETTERS DIGITS) == name->length;
}

/* Visits each value that a call in the first block passes, if its callee is `wanted`. */
typedef bool callee_test(const struct labels *labels, const struct function *callee);
typedef void passing_visitor(void *user, const struct function *callee, uint32_t position,
                             const struct forwarded_operand *forwarded);

static void each_passed(const struct labels *labels, callee_test *wanted, passing_visitor *visit,
                        void *user)
{
    const struct function *caller = labels->function;
    struct arena arena = {.heap = labels->analysis->heap};
    for (uint32_t i = 0; i < caller->calls.count; i++) {
        const inf_op *call = caller->calls.items[i];
        const struct function *callee = caller->callees.items[i];
        const inf_attr *reference;
        struct forwarding passed;
        if (call->parent != function_entry(caller) || !wanted(labels, callee) ||
            !call_forwarding(labels->analysis->module, &arena, call, &reference, &passed))
            continue;
        for (uint32_t j = 0; j < passed.count && j < callee->signature->input_count; j++)
            if (passed.operands[j].value)
                visit(user, callee, j,
                      &(struct forwarded_operand){passed.operands[j].value, j, call});
    }
    arena_release(&arena);
}

/* ---- Sizes */

static bool holds_one_integer(const inf_type *type)
{
    return type_element_or_self(type)->interfaces & TYPE_INTEGER_LIKE &&
           (!type_is_shaped(type) || (type->kind == TYPE_TENSOR && type->rank == 0));
}

static const inf_attr *argument_attributes(const struct function *function)
{
    const inf_attr *all = op_attribute(function->op, "arg_attrs");
    return all && all->kind == ATTR_ARRAY && all->count == function->signature->input_count ? all
                                                                                            : NULL;
}

/* The name of the size that the argument is said to hold, or NULL. */
static const struct name *size_held_by(inf_context *ctx, const struct function *function,
                                       uint32_t position)
{
    const inf_attr *all = holds_one_integer(function->signature->members[position])
                              ? argument_attributes(function)
                              : NULL;
    const inf_attr *own =
        all && all->items[position]->kind == ATTR_DICTIONARY ? all->items[position] : NULL;
    for (uint32_t i = 0; i < dictionary_count(own); i++) {
        struct named_attr entry = dictionary_entry(own, i);
        if (entry.value->kind == ATTR_STRING && is_size_name(entry.value->name) &&
            registry_is_size_attribute(ctx, entry.name))
            return entry.value->name;
    }
    return NULL;
}

static bool has_size_arguments(const struct labels *labels, const struct function *function)
{
    uint32_t count = argument_attributes(function) ? function->signature->input_count : 0;
    for (uint32_t i = 0; i < count; i++)
        if (size_held_by(labels->analysis->context, function, i))
            return true;
    return false;
}

struct size_search {
    struct labels *labels;
    struct map seen; /* the names so far */
};

static void add_size_label(struct size_search *search, struct size_label label)
{
    struct heap *heap = search->labels->analysis->heap;
    union map_value *seen =
        label.name ? map_entry(heap, &search->seen, pointer_key(label.name)) : NULL;
    if (seen && !seen->number++)
        (void)VECTOR_PUSH(heap, &search->labels->sizes, label);
}

static void label_passed_size(void *user, const struct function *callee, uint32_t position,
                              const struct forwarded_operand *forwarded)
{
    struct size_search *search = user;
    const struct name *name = size_held_by(search->labels->analysis->context, callee, position);
    add_size_label(search, (struct size_label){name, forwarded->value, forwarded->user});
}

/* An op that names a size says nothing of what it is. Its first user does, along with any others
 * without results that follow. So all such labels have one site, after the last of those. */
static void label_named_sizes(struct size_search *search, const inf_block *entry)
{
    struct labels *labels = search->labels;
    struct heap *heap = labels->analysis->heap;
    uint32_t first = labels->sizes.count;
    const inf_op *earlier = first ? labels->sizes.items[first - 1].site : NULL, *site = NULL;
    uint32_t awaited = labels->function->naming_op_count + (earlier != NULL);
    struct map unused = {0};
    for (const inf_op *op = entry->first; op && (awaited || !site); op = op->next) {
        uint32_t before = awaited;
        awaited -= op == earlier;
        for (uint32_t i = 0; i < op->operand_count; i++)
            if (map_get(&unused, op->operands[i]).number)
                awaited -= map_put_number(heap, &unused, op->operands[i], 0);
        const struct name *name = size_named_by(op);
        if (name && is_size_name(name) && map_put_number(heap, &unused, op->first_result, 1))
            add_size_label(search, (struct size_label){name, op->first_result, op});
        else if (name)
            awaited--;
        if (name || awaited != before)
            site = NULL;
        if (!site && ((op->result_count && !name) || !op->next))
            site = op;
    }
    for (uint32_t i = first; i < labels->sizes.count; i++)
        labels->sizes.items[i].site = site;
    map_release(heap, &unused);
}

bool find_size_labels(struct labels *labels)
{
    inf_analysis *analysis = labels->analysis;
    const inf_block *entry = function_entry(labels->function);
    struct size_search search = {.labels = labels};
    for (uint32_t i = 0; entry && i < entry->argument_count; i++)
        add_size_label(&search,
                       (struct size_label){size_held_by(analysis->context, labels->function, i),
                                           entry->arguments[i], NULL});
    each_passed(labels, has_size_arguments, label_passed_size, &search);
    if (entry && labels->function->naming_op_count)
        label_named_sizes(&search, entry);
    map_release(analysis->heap, &search.seen);
    return !analysis->heap->exhausted;
}

/* ---- Arguments */

static const struct name *location_label(const inf_module *module, inf_value argument)
{
    const inf_attr *location = argument_location(module, argument);
    return location && location->kind == ATTR_LOCATION && location->variant == LOCATION_NAME &&
                   location->name->length
               ? location->name
               : NULL;
}

static bool may_have_locations(const struct labels *labels, const struct function *callee)
{
    const inf_module *module = labels->analysis->module;
    return (module->locations.count || (module->source && module->source->locator)) &&
           function_entry(callee);
}

static void label_passed_argument(void *user, const struct function *callee, uint32_t position,
                                  const struct forwarded_operand *forwarded)
{
    struct labels *labels = user;
    const inf_module *module = labels->analysis->module;
    const struct value *value = &module->values.items[forwarded->value];
    if (value->is_argument && !labels->arguments[value->position])
        labels->arguments[value->position] =
            location_label(module, function_entry(callee)->arguments[position]);
}

static const struct name *written_name(inf_context *ctx, struct writer *text, size_t skipped)
{
    const struct name *name =
        text->failed ? NULL
                     : name_get(ctx, (struct span){text->bytes + skipped, text->length - skipped});
    text->length = 0;
    return name;
}

/* Unlike `%3` and `%arg3`, which a printer makes up. */
static bool is_chosen(const struct name *name)
{
    const char *rest = name->text + (strncmp(name->text, "arg", 3) == 0 ? 3 : 0);
    rest += *rest == '_';
    return !*rest || rest[strspn(rest, DIGITS)];
}

/* False if the name is another argument's already. */
static bool offer(struct labels *labels, const struct name *name, uint32_t position)
{
    union map_value *entry =
        name ? map_entry(labels->analysis->heap, &labels->positions, pointer_key(name)) : NULL;
    if (entry && !entry->number)
        entry->number = (uint64_t)position + 1;
    return entry && entry->number == (uint64_t)position + 1;
}

/* A location that two arguments have names neither. */
static void label_by_locations(struct labels *labels, const inf_block *entry)
{
    inf_analysis *analysis = labels->analysis;
    struct map counts = {0};
    for (uint32_t i = 0; i < entry->argument_count; i++)
        labels->arguments[i] = location_label(analysis->module, entry->arguments[i]);
    each_passed(labels, may_have_locations, label_passed_argument, labels);
    for (uint32_t i = 0; i < entry->argument_count; i++) {
        uint64_t key = pointer_key(labels->arguments[i]);
        union map_value *count = key ? map_entry(analysis->heap, &counts, key) : NULL;
        if (count)
            count->number++;
    }
    for (uint32_t i = 0; i < entry->argument_count; i++)
        if (labels->arguments[i] && map_get(&counts, pointer_key(labels->arguments[i])).number > 1)
            labels->arguments[i] = NULL;
    map_release(analysis->heap, &counts);
}

static bool label_arguments(struct labels *labels)
{
    inf_analysis *analysis = labels->analysis;
    inf_context *ctx = analysis->context;
    const inf_block *entry = function_entry(labels->function);
    uint32_t count = labels->function->signature->input_count;
    if (labels->arguments)
        return !analysis->heap->exhausted;
    const struct name **values = ARENA_ARRAY(&analysis->arena, const struct name *, count);
    if (!values || !(labels->arguments = ARENA_ARRAY(&analysis->arena, const struct name *, count)))
        return false;
    if (entry)
        label_by_locations(labels, entry);
    struct writer text = {.heap = analysis->heap};
    for (uint32_t i = 0; entry && i < count; i++) {
        value_write_name(analysis->module, entry->arguments[i], &text);
        offer(labels, values[i] = written_name(ctx, &text, 1), i);
    }
    for (uint32_t i = 0; i < count; i++) {
        bool has_location = offer(labels, labels->arguments[i], i);
        write_format(&text, "arg%u", i);
        const struct name *numbered = written_name(ctx, &text, 0);
        bool has_number = offer(labels, numbered, i);
        if (values[i] && (is_chosen(values[i]) || !(has_location || has_number)))
            labels->arguments[i] = values[i];
        else if (!has_location)
            labels->arguments[i] = numbered;
    }
    writer_release(&text);
    return !analysis->heap->exhausted;
}

const struct name *argument_label(struct labels *labels, uint32_t position)
{
    return label_arguments(labels) ? labels->arguments[position] : NULL;
}

bool find_argument(struct labels *labels, struct span name, uint32_t *position)
{
    if (name.length && *name.start == '%')
        name = (struct span){name.start + 1, name.length - 1};
    const struct name *known =
        label_arguments(labels) ? name_find(labels->analysis->context, name) : NULL;
    uint64_t found = known ? map_get(&labels->positions, pointer_key(known)).number : 0;
    *position = (uint32_t)(found - 1);
    return found;
}

const struct name *const *analysis_argument_names(inf_analysis *analysis, uint32_t index)
{
    struct labels labels = {.analysis = analysis, .function = analysis->functions.items[index + 1]};
    bool found = label_arguments(&labels);
    labels_release(&labels);
    return found ? labels.arguments : NULL;
}

void labels_release(struct labels *labels)
{
    VECTOR_RELEASE(labels->analysis->heap, &labels->sizes);
    map_release(labels->analysis->heap, &labels->positions);
}

/* ---- Errors */

void known_names_add(struct known_names *known, const struct name *name)
{
    if (!name)
        return;
    suggestion_consider(&known->suggestion, name_span(name));
    if (known->count++ < MOST_LISTED)
        write_format(&known->text, "%s%s", known->count > 1 ? ", " : "", name->text);
}

bool report_unknown_name(const struct labels *labels, const char *noun, struct known_names *known)
{
    struct diagnostics *diagnostics = &labels->analysis->context->diagnostics;
    if (known->count > MOST_LISTED)
        write_format(&known->text, " and %u more", known->count - MOST_LISTED);
    report_error(diagnostics, op_place(labels->analysis->module, labels->function->op), E_ARGUMENT,
                 "@%s has no %s named '%.*s'; it has %s", function_name(labels->function), noun,
                 SPAN_ARGUMENTS(known->suggestion.word),
                 known->count ? writer_string(&known->text) : "none with a name");
    if (known->count > MOST_LISTED)
        report_suggestion(diagnostics, &known->suggestion);
    writer_release(&known->text);
    return false;
}
