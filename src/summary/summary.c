/* summary.c - the life of a summary. */
#include "summary/summary.h"

#include "base/excerpt.h"
#include "definitions/registry.h"
#include "size_solver/solver.h"
#include "summary/layers.h"

enum { BUDGET_AT_LEAST = 1 << 23, BUDGET_PER_OP = 512 }; /* of the formulas */

const struct name *summary_keep_text(const inf_summary *summary, struct writer *text)
{
    struct writer printable = {.heap = summary->heap};
    write_printable(&printable, (struct span){text->bytes, text->failed ? 0 : text->length});
    const struct name *kept = name_get(summary->context, span_of(writer_string(&printable)));
    writer_release(&printable);
    writer_release(text);
    return summary->heap->exhausted ? NULL : kept;
}

const char *summary_copy_text(const inf_summary *summary, const char *text)
{
    struct writer copy = {.heap = summary->heap};
    if (!text)
        return NULL;
    write_string(&copy, text);
    const struct name *kept = summary_keep_text(summary, &copy);
    return kept ? kept->text : NULL;
}

const struct name *variant_name(const inf_op *op)
{
    return op_has(op, OP_REGISTERED) ? op_variant_key(op) : NULL;
}

bool summary_omit(inf_summary *summary, enum quantity quantity, const inf_op *op,
                  const char *reason)
{
    const struct name *key = variant_name(op);
    const char *gap = strstr(reason, "%s");
    struct writer text = {.heap = summary->heap};
    write_span(&text, span_between(reason, gap));
    write_format(&text, "'%.*s'", SPAN_ARGUMENTS(name_span(op->kind->name)));
    if (key)
        write_format(&text, " of '%.*s'", SPAN_ARGUMENTS(name_span(key)));
    write_string(&text, gap + 2);

    const struct name *kept = summary_keep_text(summary, &text);
    union map_value *number =
        kept ? map_entry(summary->heap, &summary->omission_numbers, pointer_key(kept) + quantity)
             : NULL;
    if (!number ||
        (!number->number && !VECTOR_PUSH(summary->heap, &summary->omissions,
                                         (struct omission){quantity, kept->text, op, 0})))
        return false;
    if (!number->number)
        number->number = summary->omissions.count;
    summary->omits[quantity] = true;
    return ++summary->omissions.items[number->number - 1].count;
}

struct amount amount_scale(inf_summary *summary, struct amount amount, const inf_size *sizes,
                           size_t count)
{
    struct formulas *store = &summary->formulas;
    bool is_zero = amount_is(amount, store->zero), is_known = true;
    for (size_t i = 0; i < count; i++) {
        is_zero |= sizes[i] == 0;
        is_known &= size_is_symbolic(sizes[i]) || sizes[i] > 0;
    }
    if (is_zero || !is_known)
        return (struct amount){store->zero, !is_zero};
    for (size_t i = 0; i < count; i++)
        amount.counted = formula_scale(store, amount.counted, sizes[i]);
    return amount;
}

/* ---- The entry's names */

static inf_size variable_of(void *user, struct size_leaf leaf)
{
    const inf_summary *summary = user;
    uint64_t variable = leaf.name ? map_get(&summary->variables, pointer_key(leaf.name)).number : 0;
    return variable ? (inf_size)variable : INF_DYNAMIC;
}

inf_size summary_to_variables(void *user, inf_size size)
{
    inf_summary *summary = user;
    return size_is_symbolic(size) ? size_substitute(summary->context, size, variable_of, summary)
                                  : size;
}

static bool index_names(inf_summary *summary)
{
    for (uint32_t i = 0; i < summary->analysis->entry_sizes.count; i++) {
        struct named_variable size = summary->analysis->entry_sizes.items[i];
        if (!map_put_number(summary->heap, &summary->variables, pointer_key(size.name),
                            (uint64_t)size.variable) ||
            !map_put(summary->heap, &summary->names, (uint64_t)size.variable, size.name))
            return false;
    }
    return true;
}

static inf_size assume_positive(void *user, struct size_leaf leaf)
{
    inf_summary *summary = user;
    inf_size variable = variable_of(summary, leaf);
    solver_assume(summary->analysis->dataflow.solver, size_at_least(summary->context, variable, 1),
                  0);
    return variable;
}

static bool is_positive(void *user, inf_size size)
{
    inf_summary *summary = user;
    struct solver *solver = summary->analysis->dataflow.solver;
    struct solver_mark mark = solver_mark(solver);
    bool is_proved = solver_proves_at_least(
        solver, size_substitute(summary->context, size, assume_positive, summary), 1);
    solver_leave(solver, mark);
    return is_proved;
}

/* ---- Findings */

/* The line of the module's text that a note points into, or NULL. */
static const char *excerpt_at(inf_summary *summary, const inf_diagnostic *note)
{
    struct source *source = summary->module->source;
    if (!source || source->is_binary || !note->file || strcmp(note->file, source->name) != 0 ||
        note->position.line < source->first_line)
        return NULL;
    uint32_t line = note->position.line - source->first_line;
    if (line > source->line_starts.count)
        return NULL;
    uint32_t offset = (line ? source->line_starts.items[line - 1] : 0) + note->position.column - 1;
    struct writer text = {.heap = summary->heap};
    if (offset < source->length)
        write_excerpt(&text, (struct place){.source = source, .offset = offset}, note->width);
    const struct name *kept = summary_keep_text(summary, &text);
    return kept ? kept->text : NULL;
}

static bool keep_finding(inf_summary *summary, const inf_diagnostic *diagnostic, bool is_note)
{
    struct finding finding = {
        .severity = diagnostic->severity,
        .is_note = is_note,
        .code = code_spelling(diagnostic->code),
        .message = summary_copy_text(summary, diagnostic->message),
        .file = summary_copy_text(summary, diagnostic->file),
        .excerpt = is_note ? excerpt_at(summary, diagnostic)
                           : summary_copy_text(summary, diagnostic->excerpt),
        .position = diagnostic->position,
    };
    return finding.message && VECTOR_PUSH(summary->heap, &summary->findings, finding);
}

static bool keep_findings(inf_summary *summary)
{
    const struct diagnostics *diagnostics = &summary->context->diagnostics;
    bool is_kept = true;
    for (uint32_t i = 0; is_kept && i < diagnostics->list.count; i++) {
        const inf_diagnostic *diagnostic = diagnostics->list.items[i];
        is_kept = keep_finding(summary, diagnostic, false);
        for (const inf_diagnostic *note = diagnostic->first_note; is_kept && note;
             note = note->next_note)
            is_kept = keep_finding(summary, note, true);
    }
    return is_kept;
}

/* ---- The whole */

/* Balanced, since readers bound how deeply a size nests. */
static void write_largest(inf_summary *summary, struct writer *out,
                          const struct formula *const *candidates, uint32_t count)
{
    if (count == 1) {
        const char *text = formula_text(&summary->formulas, candidates[0]);
        write_string(out, text ? text : "");
        return;
    }
    write_string(out, "max(");
    write_largest(summary, out, candidates, count / 2);
    write_string(out, ", ");
    write_largest(summary, out, candidates + count / 2, count - count / 2);
    write_char(out, ')');
}

static inf_size to_typical(void *user, struct size_leaf leaf)
{
    (void)user;
    (void)leaf;
    return 256;
}

static int64_t typical_value(void *ctx, const struct factor *factor)
{
    inf_size value = size_substitute(ctx, factor->size, to_typical, NULL);
    return value > 0 ? value : 0;
}

/* Those that are likely to be the largest come first. */
static bool sort_candidates(inf_summary *summary)
{
    struct peak *peak = &summary->peak;
    const struct formula **sorted =
        ARENA_ARRAY(&summary->arena, const struct formula *, peak->count);
    uint64_t *values = ARENA_ARRAY(&summary->arena, uint64_t, peak->count);
    for (uint32_t i = 0; sorted && values && i < peak->count; i++) {
        uint64_t value = formula_bound(peak->candidates[i], typical_value, summary->context);
        uint32_t place = i;
        for (; place && values[place - 1] < value; place--) {
            values[place] = values[place - 1];
            sorted[place] = sorted[place - 1];
        }
        values[place] = value;
        sorted[place] = peak->candidates[i];
    }
    return values && (peak->candidates = sorted);
}

static bool finish_peak(inf_summary *summary)
{
    struct peak *peak = &summary->peak;
    if (!sort_candidates(summary))
        return false;
    struct amount base = amount_add(summary, summary->weight_bytes, summary->input_bytes);
    peak->is_partial |= base.is_partial;
    if (peak->count == 1)
        base = amount_add(summary, base, amount_of(peak->candidates[0]));
    const char *base_text = formula_text(&summary->formulas, base.counted);
    if (!base_text || peak->count <= 1)
        return (summary->peak_text = base_text);

    struct writer text = {.heap = summary->heap};
    if (base.counted->count)
        write_format(&text, "%s + ", base_text);
    write_largest(summary, &text, peak->candidates, peak->count);
    const struct name *kept = summary_keep_text(summary, &text);
    return kept && (summary->peak_text = kept->text);
}

static bool sum_up(inf_summary *summary)
{
    struct diagnostics *diagnostics = &summary->context->diagnostics;
    struct place root = op_place(summary->module, summary->module->root);
    if (!summary->analysis->entry)
        return report_error(diagnostics, root, E_ARGUMENT,
                            "there is no @main to sum up; name the entry with --entry");
    if (!function_entry(summary->analysis->entry))
        return report_error(diagnostics, op_place(summary->module, summary->analysis->entry->op),
                            E_ARGUMENT, "the entry has no body to sum up");
    inf_layer *model = ARENA_NEW(&summary->arena, inf_layer);
    if (model && index_names(summary) && describe_interface(summary, model) &&
        count_model(summary, model) && finish_model(summary, model) && finish_peak(summary))
        return true;
    return !summary->formulas.budget &&
           report_error(diagnostics, root, E_LIMIT,
                        "the formulas of its cost have too many terms; give sizes with --size");
}

inf_summary *summary_create(inf_module *module, inf_analysis *analysis)
{
    inf_context *ctx = module->context;
    inf_summary *summary = heap_zeroed(&ctx->heap, 1, sizeof *summary);
    if (!summary)
        return NULL;
    summary->context = ctx;
    summary->heap = summary->arena.heap = &ctx->heap;
    summary->module = module;
    summary->analysis = analysis;
    summary->formulas =
        (struct formulas){.context = ctx,
                          .budget = BUDGET_AT_LEAST + (uint64_t)BUDGET_PER_OP * module->op_count,
                          .is_positive = is_positive,
                          .user = summary};
    if (formulas_start(&summary->formulas) && keep_findings(summary) &&
        (!analysis || sum_up(summary)) && !ctx->heap.exhausted)
        return summary;
    summary_destroy(summary);
    return NULL;
}

void summary_destroy(inf_summary *summary)
{
    struct heap *heap = summary->heap;
    formulas_release(&summary->formulas);
    map_release(heap, &summary->variables);
    map_release(heap, &summary->names);
    map_release(heap, &summary->bytes);
    map_release(heap, &summary->omission_numbers);
    VECTOR_RELEASE(heap, &summary->requirement_texts);
    VECTOR_RELEASE(heap, &summary->inputs);
    VECTOR_RELEASE(heap, &summary->weight_arguments);
    VECTOR_RELEASE(heap, &summary->requirements);
    VECTOR_RELEASE(heap, &summary->sizes);
    VECTOR_RELEASE(heap, &summary->omissions);
    VECTOR_RELEASE(heap, &summary->findings);
    arena_release(&summary->arena);
    heap_free(heap, summary);
}
