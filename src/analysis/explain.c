/* explain.c - the notes that say where a size has come from. */
#include "analysis/trace.h"
#include "analysis/walk.h"
#include "base/limits.h"
#include "interpreter/naming.h"
#include "ir/origin.h"
#include "ir/symbols.h"
#include "type_syntax/printer.h"

enum {
    MOST_SOURCES = 6,   /* of one size */
    MOST_STRETCHES = 3, /* notes between a source and its use */
    MOST_GROUNDS = 3,
};

struct notes {
    inf_analysis *analysis;
    struct writer text;
    struct map said; /* the values whose source has been given */
};

static void finish_note(struct notes *notes, struct place place)
{
    write_node_name(&notes->text, place);
    report_note(&notes->analysis->context->diagnostics, place, "%s", writer_string(&notes->text));
    notes->text.length = 0;
}

static inf_size shown_size(const inf_analysis *analysis, const struct trace_step *step)
{
    inf_size size = step_size(analysis, step);
    return size_is_symbolic(size) ? solver_present(analysis->dataflow.solver, size) : size;
}

static void write_size(struct notes *notes, inf_size size)
{
    if (size == INF_DYNAMIC)
        write_char(&notes->text, '?');
    else
        print_size(notes->analysis->context, &notes->text, size);
}

/* "dimension 1 of %x", "element 0 of %shape", or the name alone of a value that holds one integer.
 */
static void write_cell(struct notes *notes, const struct trace_step *step)
{
    const inf_module *module = notes->analysis->module;
    const inf_type *type = value_type(module, step->value);
    const struct binding *binding =
        environment_binding(&step->call_context->environment, step->value);
    const struct fact *fact =
        binding ? fact_numbered(&notes->analysis->dataflow.facts, binding->fact) : NULL;
    uint32_t item = UINT32_MAX;
    if (fact && step->is_element)
        fact_cell(fact, step->index, &item);
    int64_t count = 1;
    bool is_single = (type->kind != TYPE_DIALECT || type->interfaces) &&
                     (!type_is_shaped(type) || (type_element_count(type, &count) && count == 1));
    if (item != UINT32_MAX)
        write_format(&notes->text, "a size of item %u of ", item);
    else if (!step->is_element || !is_single)
        write_format(&notes->text, "%s %u of ", step->is_element ? "element" : "dimension",
                     step->index);
    value_write_name(module, step->value, &notes->text);
}

static bool is_given(const inf_analysis *analysis, const struct trace_step *step)
{
    const struct value *value = &analysis->module->values.items[step->value];
    const struct function *function = step->call_context->function;
    return function->given && step->call_context == function->root && value->is_argument &&
           value->owner == function_entry(function) && function->given[value->position] &&
           !step->is_element;
}

static bool is_declared(const inf_analysis *analysis, const struct trace_step *step)
{
    const inf_type *type = value_type(analysis->module, step->value);
    if (step->is_element || !type_is_ranked(type) || step->index >= type->rank)
        return false;
    inf_size written = type->sizes[step->index];
    return size_is_constant(written) ||
           (written != INF_DYNAMIC &&
            !(is_given(analysis, step) && size_is_constant(step_size(analysis, step))));
}

/* Why nothing more is known of a value. */
static void write_dead_end(struct notes *notes, const struct trace_step *step)
{
    const inf_module *module = notes->analysis->module;
    const inf_op *op = value_op(module, step->value);
    const struct link *link = map_get(&step->call_context->links, step->value).constant;
    const struct call_site *call = op ? context_call(step->call_context, op) : NULL;
    const inf_op *holder = op ? NULL : value_block(module, step->value)->parent->parent;
    if (link && link->kind == LINK_LOOP)
        write_string(&notes->text, "changes from one trip round this loop to the next");
    else if (link)
        write_format(&notes->text, "depends on which way leads here");
    else if (call && call->call_context && call->call_context->is_opaque)
        write_string(&notes->text, "comes from a call that was past the solver's budget");
    else if (call)
        write_string(&notes->text, "comes from a function of which only the signature is known");
    else if (op && !op_has(op, OP_REGISTERED))
        write_format(&notes->text, "comes from '%s', which has no definition", op_title(op));
    else if (op)
        write_format(&notes->text, "is not determined by the rule of '%s'", op_title(op));
    else if (holder != step->call_context->function->op)
        write_format(&notes->text, "is whatever '%s' passes to its region", op_title(holder));
    else if (step->call_context->function->has_unfollowed_call)
        write_string(&notes->text, "comes from calls that were past the solver's budget");
    else
        write_string(&notes->text, "is whatever the caller passes");
}

static void note_source(struct notes *notes, const struct trace_step *step)
{
    inf_analysis *analysis = notes->analysis;
    union map_value *said =
        map_entry(analysis->heap, &notes->said,
                  (uint64_t)step->value << 17 | (uint64_t)step->index << 1 | step->is_element);
    if (!said || said->number++)
        return;
    const inf_op *op = value_op(analysis->module, step->value);
    inf_size size = shown_size(analysis, step);
    write_cell(notes, step);
    if (size == INF_DYNAMIC) {
        write_char(&notes->text, ' ');
        write_dead_end(notes, step);
    } else {
        write_string(&notes->text,
                     is_declared(analysis, step)     ? " is declared as "
                     : is_given(analysis, step)      ? " is given as "
                     : op && op_has(op, OP_CONSTANT) ? " is the constant "
                     : !op && size_is_symbolic(step_size(analysis, step)) && size_is_symbolic(size)
                         ? " is the size called "
                         : " is ");
        write_size(notes, size);
        if (op && !is_declared(analysis, step) && !op_has(op, OP_CONSTANT))
            write_format(&notes->text, ", by the rule of '%s'", op_title(op));
    }
    finish_note(notes, value_place(analysis->module, step->value));
}

/* How a size gets from one step to the next. Steps of one manner in a row make one note. */
enum manner { MANNER_CARRIED, MANNER_COMPUTED, MANNER_REQUIRED };

struct stretch {
    enum manner manner;
    const struct trace_step *from, *to;
    const inf_op *op; /* the last */
    uint32_t op_count;
};

static inf_size resolved_size(const inf_analysis *analysis, const struct trace_step *step)
{
    return solver_resolve(analysis->dataflow.solver, step_size(analysis, step));
}

static enum manner manner_of(const inf_analysis *analysis, const struct trace_step *from)
{
    if (from->binder)
        return MANNER_REQUIRED;
    if (from->is_ingredient)
        return MANNER_COMPUTED;
    return resolved_size(analysis, from) == resolved_size(analysis, from->toward) ? MANNER_CARRIED
                                                                                  : MANNER_COMPUTED;
}

static void note_stretch(struct notes *notes, const struct stretch *stretch)
{
    const inf_module *module = notes->analysis->module;
    if (!stretch->op)
        return;
    write_cell(notes, stretch->to);
    if (stretch->manner == MANNER_COMPUTED) {
        write_string(&notes->text, " is ");
        write_size(notes, dataflow_name_size(
                              &notes->analysis->dataflow, &stretch->to->call_context->environment,
                              stretch->to->value, step_size(notes->analysis, stretch->to)));
        write_string(&notes->text, ", computed from ");
    } else {
        write_string(&notes->text,
                     stretch->manner == MANNER_REQUIRED ? " must agree with " : " equals ");
    }
    write_cell(notes, stretch->from);
    write_format(&notes->text, "%s '%s'",
                 stretch->manner == MANNER_REQUIRED ? ", because of" : ", by",
                 op_title(stretch->op));
    if (stretch->op_count > 1)
        write_format(&notes->text, " and %u op%s before it", stretch->op_count - 1,
                     stretch->op_count > 2 ? "s" : "");
    finish_note(notes, op_place(module, stretch->op));
}

/* The way from a source to the start of its trace. A long one keeps its last stretches. */
static void note_chain(struct notes *notes, const struct trace_step *source)
{
    const inf_analysis *analysis = notes->analysis;
    struct stretch stretches[MOST_STRETCHES];
    uint32_t count = 0;
    note_source(notes, source);
    for (const struct trace_step *step = source; step->toward; step = step->toward) {
        enum manner manner = manner_of(analysis, step);
        const inf_op *op =
            step->binder ? step->binder : value_op(analysis->module, step->toward->value);
        struct stretch *last = count ? &stretches[count - 1] : NULL;
        bool continues = last && manner != MANNER_REQUIRED &&
                         (last->manner == manner ||
                          (last->manner == MANNER_CARRIED && manner == MANNER_COMPUTED));
        if (!continues && count == MOST_STRETCHES) {
            stretches[0] =
                (struct stretch){MANNER_COMPUTED, stretches[0].from, stretches[1].to,
                                 stretches[1].op, stretches[0].op_count + stretches[1].op_count};
            memmove(stretches + 1, stretches + 2, (--count - 1) * sizeof *stretches);
        }
        if (!continues)
            stretches[count++] = (struct stretch){.from = step};
        last = &stretches[count - 1];
        last->manner = manner;
        last->to = step->toward;
        last->op = op ? op : last->op;
        last->op_count += op != NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        note_stretch(notes, &stretches[i]);
}

struct grounds {
    struct notes *notes;
    const inf_op *failing;
    const inf_op *ops[MOST_GROUNDS];
    uint32_t count;
};

static void note_ground(void *user, reason_id id)
{
    struct grounds *grounds = user;
    const inf_op *op = grounds->notes->analysis->dataflow.reasons.items[id].op;
    for (uint32_t i = 0; i < grounds->count; i++)
        if (grounds->ops[i] == op)
            return;
    if (!op || op == grounds->failing || grounds->count == MOST_GROUNDS)
        return;
    grounds->ops[grounds->count++] = op;
    write_format(&grounds->notes->text, "this '%s' rules out the values for which they would agree",
                 op_title(op));
    finish_note(grounds->notes, op_place(grounds->notes->analysis->module, op));
}

static void note_calls(struct notes *notes, const struct call_context *innermost)
{
    const struct call_site *call = innermost ? innermost->call : NULL;
    for (uint32_t i = 0; call && i < MOST_GROUNDS; i++, call = call->caller->call) {
        struct place place = op_place(notes->analysis->module, call->op);
        write_format(&notes->text, "in this call of @%s", symbol_name(call->callee->op)->text);
        size_t plain = notes->text.length;
        write_string(&notes->text, ", from ");
        size_t before_origin = notes->text.length;
        write_origin(&notes->text, place);
        bool has_origin = notes->text.length > before_origin;
        if (!has_origin)
            notes->text.length = plain;
        if (has_origin || call->callee->has_many_callers)
            finish_note(notes, place);
        notes->text.length = 0;
    }
}

static bool has_source(const struct trace *trace, const struct trace_step *step)
{
    for (uint32_t i = 0; i < trace->sources.count; i++) {
        const struct trace_step *source = trace->sources.items[i];
        if (source->value == step->value && source->index == step->index &&
            source->is_element == step->is_element)
            return true;
    }
    return false;
}

/* The source whose way to the conflict is shown: the nearest open size, since constants are usually
 * just its offsets and factors; but one that the other side lacks says more than one that it has,
 * and one that the user gave more than one in the program. */
static const struct trace_step *chief_source(const inf_analysis *analysis,
                                             const struct trace *trace, const struct trace *other)
{
    const struct trace_step *chief = NULL;
    int best = -1;
    for (uint32_t i = 0; i < trace->sources.count; i++) {
        const struct trace_step *source = trace->sources.items[i];
        bool is_open = !size_is_constant(step_size(analysis, source));
        int merit =
            4 * is_open + 2 * (!other || !has_source(other, source)) + is_given(analysis, source);
        if (merit > best) {
            chief = source;
            best = merit;
        }
    }
    return chief;
}

static void note_conflict(struct notes *notes, const struct conflict *conflict,
                          const struct trace *traces)
{
    struct grounds grounds = {.notes = notes, .failing = conflict->op};
    for (int side = 0; side < 2; side++)
        if (traces[side].sources.count)
            note_chain(notes, chief_source(notes->analysis, &traces[side], &traces[!side]));
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < traces[side].sources.count; i++)
            note_source(notes, traces[side].sources.items[i]);
    for (int side = 0; side < 2; side++)
        if (size_is_symbolic(conflict->sizes[side]))
            solver_explain(notes->analysis->dataflow.solver, conflict->sizes[side], true,
                           note_ground, &grounds);
}

static void notes_release(struct notes *notes)
{
    writer_release(&notes->text);
    map_release(notes->analysis->heap, &notes->said);
}

void explain_conflict(void *user, const struct conflict *conflict)
{
    struct walker *walker = user;
    inf_analysis *analysis = walker->analysis;
    if (analysis->context->diagnostics.error_count > LIMIT_ERRORS)
        return;
    struct trace traces[2];
    for (int side = 0; side < 2; side++) {
        traces[side] = (struct trace){.analysis = analysis, .arena.heap = analysis->heap};
        if (walker->traced <= walker->budget &&
            trace_from_cells(&traces[side], walker->call_context, conflict->op, conflict->cells,
                             conflict->sources[side]))
            trace_run(&traces[side], MOST_SOURCES);
    }
    struct notes notes = {.analysis = analysis, .text.heap = analysis->heap};
    if (is_new_conflict(walker, conflict, traces)) {
        note_conflict(&notes, conflict, traces);
        note_calls(&notes, walker->call_context);
    } else {
        diagnostics_rewind(&analysis->context->diagnostics, &conflict->mark);
    }
    notes_release(&notes);
    trace_release(&traces[0]);
    trace_release(&traces[1]);
}

static void explain_cell(struct notes *notes, struct trace_step step)
{
    struct trace trace = {.analysis = notes->analysis, .arena.heap = notes->analysis->heap};
    if (trace_from(&trace, step) && trace_run(&trace, MOST_SOURCES) && trace.sources.count)
        note_chain(notes, chief_source(notes->analysis, &trace, NULL));
    for (uint32_t i = 0; i < trace.sources.count; i++)
        note_source(notes, trace.sources.items[i]);
    trace_release(&trace);
}

/* A value without a rank has it from the first operand that has none either. */
static void explain_open_type(struct notes *notes, struct trace_step step)
{
    const inf_analysis *analysis = notes->analysis;
    for (uint32_t steps = 0; steps < analysis->module->op_count; steps++) {
        const inf_op *op = value_op(analysis->module, step.value);
        inf_value next = 0;
        for (uint32_t i = 0; op && op_has(op, OP_REGISTERED) && !next && i < op->operand_count;
             i++) {
            const struct fact *fact = settled_fact(analysis, step.call_context, op->operands[i]);
            next = fact && fact_is_open(fact) ? op->operands[i] : 0;
        }
        if (!next)
            break;
        step.value = next;
    }
    write_string(&notes->text, "the type of ");
    value_write_name(analysis->module, step.value, &notes->text);
    write_char(&notes->text, ' ');
    write_dead_end(notes, &step);
    finish_note(notes, value_place(analysis->module, step.value));
}

static void explain_in_context(struct notes *notes, struct call_context *call_context,
                               inf_value value)
{
    const struct fact *fact = settled_fact(notes->analysis, call_context, value);
    if (!fact)
        return;
    if (fact_is_open(fact))
        explain_open_type(notes, (struct trace_step){.call_context = call_context, .value = value});
    for (int32_t i = 0; type_is_ranked(fact->type) && i < fact->type->rank; i++)
        explain_cell(notes, (struct trace_step){.call_context = call_context,
                                                .value = value,
                                                .index = (uint16_t)i});
    for (uint32_t i = 0; i < fact->count; i++)
        if (fact->contents[i] != INF_DYNAMIC)
            explain_cell(notes, (struct trace_step){.call_context = call_context,
                                                    .value = value,
                                                    .index = (uint16_t)i,
                                                    .is_element = true});
}

static void report_heading(struct diagnostics *diagnostics, struct place place, const char *format,
                           ...) INF_PRINTF_LIKE(3);

static void report_heading(struct diagnostics *diagnostics, struct place place, const char *format,
                           ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(diagnostics, INF_NOTE, place, E_EXPLANATION, format, arguments);
    va_end(arguments);
}

bool analysis_explain(inf_analysis *analysis, inf_value value)
{
    struct notes notes = {.analysis = analysis, .text.heap = analysis->heap};
    const struct function *function = function_around(analysis, value);
    const inf_type *type = analysis_value_type(analysis, value);
    if (!type)
        return false;
    value_write_name(analysis->module, value, &notes.text);
    report_heading(&analysis->context->diagnostics, value_place(analysis->module, value),
                   "%s is %s", writer_string(&notes.text), type_text(analysis->context, type));
    notes.text.length = 0;
    uint32_t count = 0;
    for (struct call_context *call_context = function->call_contexts;
         call_context && count < MOST_GROUNDS; call_context = call_context->next, count++) {
        const struct fact *fact = settled_fact(analysis, call_context, value);
        if (call_context->call && function->call_contexts->next && fact) {
            write_format(&notes.text, "for this call it is %s",
                         type_text(analysis->context, fact->type));
            finish_note(&notes, op_place(analysis->module, call_context->call->op));
        }
        explain_in_context(&notes, call_context, value);
    }
    notes_release(&notes);
    return true;
}
