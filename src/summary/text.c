/* text.c - a summary for a terminal. */
#include "base/excerpt.h"
#include "ir/origin.h"
#include "summary/rows.h"
#include "type_syntax/printer.h"
#include "types/polynomial.h"

#include <math.h>

enum {
    LINE_WIDTH = 100,
    USUAL_ROWS = 64,     /* of the table, unless a depth is given */
    MOST_VALUES = 10,    /* rows of inputs, and of outputs */
    MOST_CANDIDATES = 4, /* for the peak */
    WIDEST_COLUMN = 48,  /* a longer cell pushes the next one along */
    LONGEST_COST = 48,   /* in the table */
    LONGEST_FACTOR = 10, /* that needs no name of its own */
};

struct abbreviation {
    const char *name;
    inf_size size;
};

struct sheet {
    inf_summary *summary;
    struct writer *out;
    struct map names;                          /* of long factors, by size */
    struct map counts;                         /* of the names that each size has lent */
    VECTOR(struct abbreviation) abbreviations; /* in the order of their first use */
};

/* Empty when memory runs out. */
static const char *kept(const struct sheet *sheet, struct writer *text)
{
    const struct name *name = summary_keep_text(sheet->summary, text);
    return name ? name->text : "";
}

static struct writer start_text(const struct sheet *sheet)
{
    return (struct writer){.heap = sheet->summary->heap};
}

/* ---- Formulas */

static inf_size note_first_name(void *user, struct size_leaf leaf)
{
    const struct name **first = user;
    if (!*first || strcmp(leaf.name->text, (*first)->text) < 0)
        *first = leaf.name;
    return leaf.size;
}

/* The long sizes that are computed from `h` are `h_1`, `h_2` and so on. */
static const char *abbreviate(void *user, const struct factor *factor)
{
    struct sheet *sheet = user;
    inf_summary *summary = sheet->summary;
    const char *known = map_get(&sheet->names, (uint64_t)factor->size).constant;
    if (known || factor->is_name || strlen(factor->text) <= LONGEST_FACTOR)
        return known ? known : factor->text;
    const struct name *stem = NULL, *name;
    size_substitute(summary->context, factor->size, note_first_name, &stem);
    union map_value *count = map_entry(summary->heap, &sheet->counts, pointer_key(stem));
    do {
        struct writer text = start_text(sheet);
        write_format(&text, "%s_%u", stem->text, count ? (uint32_t)++count->number : 0);
        name = summary_keep_text(summary, &text);
    } while (name && map_get(&summary->variables, pointer_key(name)).number);
    return name && map_put(summary->heap, &sheet->names, (uint64_t)factor->size, name->text) &&
                   VECTOR_PUSH(summary->heap, &sheet->abbreviations,
                               (struct abbreviation){name->text, factor->size})
               ? name->text
               : NULL;
}

static const char *spelled(struct sheet *sheet, const struct formula *formula)
{
    const char *text = formula_spell(&sheet->summary->formulas, formula, abbreviate, sheet);
    return text ? text : "";
}

/* To three figures, such as `4.09 G`, `97.5 MiB` or `6.40e37`. */
static void write_rounded(struct writer *out, double number, bool is_bytes)
{
    static const char *const prefixes[][7] = {
        {"", " k", " M", " G", " T", " P", " E"},
        {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"}};
    double base = is_bytes ? 1024 : 1000, scaled = number;
    size_t step = 0;
    for (; scaled >= base - 0.5 && step < COUNT_OF(prefixes[0]); step++)
        scaled /= base;
    unsigned exponent = 0;
    if (step == COUNT_OF(prefixes[0]))
        for (scaled = number; scaled >= 9.995; exponent++)
            scaled /= 10;
    /* By integers, since the locale chooses the point of a `%f`. */
    int decimals = !step || scaled >= 99.95 ? 0 : scaled >= 9.995 ? 1 : 2;
    unsigned unit = decimals == 2 ? 100 : decimals ? 10 : 1;
    unsigned digits = (unsigned)lround(scaled * unit);
    write_unsigned(out, digits / unit);
    if (decimals)
        write_format(out, ".%0*u", decimals, digits % unit);
    if (exponent)
        write_format(out, "e%u", exponent);
    write_string(out, prefixes[is_bytes][exponent ? 0 : step]);
}

static void write_formula(struct sheet *sheet, struct writer *out, const struct formula *formula,
                          bool is_bytes)
{
    if (formula && formula_is_constant(formula) && isfinite(formula_number(formula)))
        write_rounded(out, formula_number(formula), is_bytes);
    else
        write_string(out, spelled(sheet, formula));
}

/* Breaks the line before a `separator`, and goes on under the column at which it has started. */
static void write_wrapped(struct writer *out, const char *text, const char *separator, int column)
{
    size_t used = (size_t)column;
    for (const char *at = text; *at;) {
        const char *next = strstr(at + 1, separator);
        size_t length = next ? (size_t)(next - at) : strlen(at);
        if (at != text && used + length > LINE_WIDTH) {
            write_format(out, "\n%*s", column - 1, "");
            used = (size_t)column - 1;
        }
        write_bytes(out, at, length);
        used += length;
        at += length;
    }
    write_char(out, '\n');
}

/* ---- Values */

/* `f32[b, 2*t, 768]`. */
static void write_type(struct sheet *sheet, struct writer *out, const inf_type *type)
{
    struct formulas *store = &sheet->summary->formulas;
    write_string(out, type_text(store->context, type_element_or_self(type)));
    if (!type_is_shaped(type))
        return;
    write_string(out, type->rank == UNRANKED ? "[*" : "[");
    for (int32_t i = 0; i < type->rank; i++) {
        write_string(out, i ? ", " : "");
        if (size_is_symbolic(type->sizes[i]))
            write_string(out, spelled(sheet, formula_scale(store, store->one, type->sizes[i])));
        else
            print_size(store->context, out, type->sizes[i]);
    }
    write_char(out, ']');
}

static size_t columns_in(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += (*text & 0xC0) != 0x80;
    return count;
}

static void widen(size_t *width, const char *text)
{
    size_t own = columns_in(text);
    *width = own > *width && own <= WIDEST_COLUMN ? own : *width;
}

static void write_cell(struct writer *out, const char *text, size_t width)
{
    size_t own = columns_in(text);
    write_format(out, "%s%*s", text, (int)(own < width ? width - own : 0) + 2, "");
}

/* Where there are many, those of one type that follow each other share a row. */
static void write_values(struct sheet *sheet, const inf_named_value *values, uint32_t count)
{
    const char *names[MOST_VALUES];
    const inf_type *types[MOST_VALUES];
    uint32_t rows = 0, next = 0;
    size_t width = 0;
    for (; next < count && rows < MOST_VALUES; rows++) {
        uint32_t first = next++;
        while (count > MOST_VALUES && next < count && values[next].type == values[first].type)
            next++;
        struct writer name = start_text(sheet);
        write_string(&name, values[first].name);
        if (next - first > 1)
            write_format(&name, " and %u more", next - first - 1);
        widen(&width, names[rows] = kept(sheet, &name));
        types[rows] = values[first].type;
    }
    for (uint32_t i = 0; i < rows; i++) {
        struct writer type = start_text(sheet);
        write_type(sheet, &type, types[i]);
        write_string(sheet->out, "  ");
        write_cell(sheet->out, names[i], width);
        write_format(sheet->out, "%s\n", kept(sheet, &type));
    }
    if (next < count)
        write_format(sheet->out, "  and %u more\n", count - next);
}

static void write_interface(struct sheet *sheet)
{
    const inf_summary *summary = sheet->summary;
    struct writer *out = sheet->out;
    write_string(out, summary->inputs.count || summary->weight_count ? "Inputs\n" : "");
    write_values(sheet, summary->inputs.items, summary->inputs.count);
    if (summary->weight_count) {
        write_format(out, "  %u weight%s: ", summary->weight_count,
                     summary->weight_count == 1 ? "" : "s");
        write_formula(sheet, out, summary->weight_elements.counted, false);
        write_format(out, " element%s in %s",
                     summary->weight_elements.counted == summary->formulas.one ? "" : "s",
                     summary->weight_bytes.is_partial ? "at least " : "");
        write_formula(sheet, out, summary->weight_bytes.counted, true);
        write_char(out, '\n');
    }
    write_string(out, summary->model->output_count ? "Outputs\n" : "");
    write_values(sheet, summary->model->outputs, summary->model->output_count);
    write_string(out, summary->requirement_texts.count ? "Requires\n" : "");
    for (uint32_t i = 0; i < summary->requirement_texts.count; i++)
        write_format(out, "  %s\n", summary->requirement_texts.items[i]);
}

/* ---- The table */

enum { NAME, OUTPUT, COST, COLUMN_COUNT };

struct cells {
    const char *texts[COLUMN_COUNT];
};

static const char *name_cell(struct sheet *sheet, const struct row *row)
{
    const inf_layer *layer = row->layer;
    struct writer text = start_text(sheet);
    for (uint32_t i = 0; i < row->level; i++)
        write_string(&text, i < 64 && row->bars >> i & 1 ? "| " : "  ");
    if (row->is_heading) {
        write_format(&text, "%u times, up to %s:", row->repeats, layer->name);
        return kept(sheet, &text);
    }
    write_string(&text, layer->name);
    const struct name *variant = variant_name(layer->op);
    if (*layer->name == '%')
        write_format(&text, " %s", (variant ? variant : layer->op->kind->name)->text);
    if (row->repeats > 1)
        write_format(&text, " (%u times)", row->repeats);
    if (!amount_is(layer->runs, sheet->summary->formulas.one))
        write_format(&text, " (runs: %s)",
                     layer->runs.is_partial ? "?" : spelled(sheet, layer->runs.counted));
    return kept(sheet, &text);
}

static const char *output_cell(struct sheet *sheet, const inf_layer *layer)
{
    struct writer text = start_text(sheet);
    if (layer->output_count)
        write_type(sheet, &text, layer->outputs[0].type);
    if (layer->output_count > 1)
        write_format(&text, " and %u more", layer->output_count - 1);
    return kept(sheet, &text);
}

static const char *cost_cell(struct sheet *sheet, struct amount cost)
{
    struct writer text = start_text(sheet);
    if (cost.counted->count)
        write_formula(sheet, &text, cost.counted, false);
    const char *whole = writer_string(&text);
    const char *cut = text.length > LONGEST_COST ? strstr(whole + LONGEST_COST / 2, " + ") : NULL;
    if (cut) {
        text.length = (size_t)(cut - whole);
        write_string(&text, " + ...");
    }
    if (cost.is_partial)
        write_string(&text, cost.counted->count ? " + ?" : "?");
    return kept(sheet, &text);
}

static void write_cells(struct writer *out, const struct cells *cells, const size_t *widths)
{
    int last = COLUMN_COUNT - 1;
    while (last && !*cells->texts[last])
        last--;
    for (int i = 0; i < last; i++)
        write_cell(out, cells->texts[i], widths[i]);
    write_format(out, "%s\n", cells->texts[last]);
}

static void write_rows(struct sheet *sheet, const struct rows *rows)
{
    static const struct cells header = {{"Layer", "Output", "Multiply-adds"}};
    struct cells *cells = heap_zeroed(sheet->summary->heap, rows->list.count, sizeof *cells);
    size_t widths[COLUMN_COUNT] = {strlen(header.texts[NAME]), strlen(header.texts[OUTPUT])};
    for (uint32_t i = 0; cells && i < rows->list.count; i++) {
        const struct row *row = &rows->list.items[i];
        cells[i].texts[NAME] = name_cell(sheet, row);
        cells[i].texts[OUTPUT] = row->is_heading ? "" : output_cell(sheet, row->layer);
        cells[i].texts[COST] = row->is_heading ? "" : cost_cell(sheet, row->layer->cost);
        for (int j = 0; !row->is_heading && j < COST; j++)
            widen(&widths[j], cells[i].texts[j]);
    }
    write_char(sheet->out, '\n');
    write_cells(sheet->out, &header, widths);
    for (uint32_t i = 0; cells && i < rows->list.count; i++)
        write_cells(sheet->out, &cells[i], widths);
    heap_free(sheet->summary->heap, cells);
}

/* Takes these rows in place of `best` if they are not cut, or there are none yet. */
static bool try_rows(struct rows *best, uint32_t depth, enum selection selection, uint32_t most)
{
    struct rows rows = {
        .summary = best->summary, .depth = depth, .selection = selection, .most = most};
    bool fits = rows_make(&rows) && !rows.is_cut;
    bool is_better = fits || !best->depth;
    struct rows worse = is_better ? *best : rows;
    *best = is_better ? rows : *best;
    VECTOR_RELEASE(rows.summary->heap, &worse.list);
    return fits;
}

/* Goes as deep as it can into where the cost is, and then adds other layers if there is room. */
static struct rows most_detail_that_fits(const inf_summary *summary)
{
    bool has_cost = !amount_is(summary->model->cost, summary->formulas.zero);
    enum selection selection = has_cost ? SELECT_COSTLY : SELECT_ALL;
    struct rows best = {.summary = summary};
    while (try_rows(&best, best.depth + 1, selection, USUAL_ROWS) && best.has_more &&
           best.depth < summary->depth)
        continue;
    if (has_cost && !try_rows(&best, best.depth, SELECT_ALL, USUAL_ROWS / 2))
        try_rows(&best, best.depth, SELECT_NAMED, USUAL_ROWS);
    return best;
}

/* Long sizes get their names here, in the order of the layers. */
static struct rows choose_rows(struct sheet *sheet, uint32_t depth)
{
    struct rows rows = {
        .summary = sheet->summary, .depth = depth, .selection = SELECT_ALL, .most = UINT32_MAX};
    if (depth)
        rows_make(&rows);
    else
        rows = most_detail_that_fits(sheet->summary);
    for (uint32_t i = 0; i < rows.list.count; i++)
        if (!rows.list.items[i].is_heading)
            output_cell(sheet, rows.list.items[i].layer);
    return rows;
}

static void write_table(struct sheet *sheet, struct rows rows, uint32_t depth)
{
    if (rows.list.count)
        write_rows(sheet, &rows);
    if (rows.is_cut)
        write_format(sheet->out, "The table is cut short; --depth %u shows all of it.\n",
                     rows.depth);
    else if (rows.has_free)
        write_format(sheet->out, "--depth %u also shows the layers that have no multiply-adds.\n",
                     rows.depth);
    else if (rows.has_more && !depth)
        write_format(sheet->out, "--depth %u shows more.\n", rows.depth + 1);
}

/* ---- Totals */

enum { LABEL_WIDTH = 15 };

static void write_total(struct sheet *sheet, const char *label, const char *preface,
                        const struct formula *formula, bool is_bytes)
{
    struct writer text = start_text(sheet);
    write_string(&text, preface);
    write_formula(sheet, &text, formula, is_bytes);
    if (formula && formula_is_constant(formula) && formula_number(formula) >= 1000)
        write_format(&text, " (%s)", spelled(sheet, formula));
    write_format(sheet->out, "%-*s", LABEL_WIDTH, label);
    write_wrapped(sheet->out, kept(sheet, &text), " + ", LABEL_WIDTH);
}

static void write_peak(struct sheet *sheet)
{
    inf_summary *summary = sheet->summary;
    const struct peak *peak = &summary->peak;
    struct amount base = amount_add(summary, summary->weight_bytes, summary->input_bytes);
    if (peak->count == 1)
        base = amount_add(summary, base, amount_of(peak->candidates[0]));
    write_total(sheet, "Peak bytes", peak->is_partial ? "at least " : "", base.counted, true);
    if (peak->count > 1)
        write_format(sheet->out, "%*s+ the largest of\n", LABEL_WIDTH, "");
    for (uint32_t i = 0; peak->count > 1 && i < peak->count && i < MOST_CANDIDATES; i++) {
        write_format(sheet->out, "%*s", LABEL_WIDTH + 2, "");
        write_wrapped(sheet->out, spelled(sheet, peak->candidates[i]), " + ", LABEL_WIDTH + 4);
    }
    if (peak->count > MOST_CANDIDATES)
        write_format(sheet->out, "%*sand %u more, which --json has\n", LABEL_WIDTH + 2, "",
                     peak->count - MOST_CANDIDATES);
    write_format(sheet->out,
                 "%*sThis is an estimate: weights, inputs and live tensors, before any fusion.\n",
                 LABEL_WIDTH, "");
}

static void write_fit(const inf_summary *summary, struct writer *out)
{
    write_format(out, "%-*s", LABEL_WIDTH, "Largest fit");
    write_printable(out, name_span(summary->fit.size));
    write_format(out, " = %lld, with a peak of ", (long long)summary->fit.value);
    write_rounded(out, (double)summary->fit.peak, true);
    write_string(out, " in ");
    write_rounded(out, (double)summary->fit.bytes, true);
    write_char(out, '\n');
}

static void write_omission(struct sheet *sheet, const struct omission *omission)
{
    struct place place = op_place(sheet->summary->module, omission->op);
    struct writer text = start_text(sheet), origin = start_text(sheet);
    write_format(&text, "in the %s: %s (",
                 omission->quantity == PEAK_BYTES ? "peak" : "multiply-adds", omission->reason);
    if (omission->count > 1)
        write_format(&text, "%u times, first ", omission->count);
    write_origin(&origin, place);
    uint32_t line = place.source ? source_position(place.source, place.offset).line : 0;
    if (origin.length)
        write_format(&text, "from %s)", writer_string(&origin));
    else
        write_format(&text, line ? "on line %u)" : "at no known place)", line);
    writer_release(&origin);
    write_format(sheet->out, "  %s\n", kept(sheet, &text));
}

static void write_abbreviations(struct sheet *sheet)
{
    write_string(sheet->out, sheet->abbreviations.count ? "Where\n" : "");
    size_t used = 0;
    for (uint32_t i = 0; i < sheet->abbreviations.count; i++) {
        struct writer text = start_text(sheet);
        write_format(&text, "  %s = ", sheet->abbreviations.items[i].name);
        print_size(sheet->summary->context, &text, sheet->abbreviations.items[i].size);
        const char *definition = kept(sheet, &text);
        bool starts_line = used && used + strlen(definition) >= LINE_WIDTH;
        write_format(sheet->out, "%s%s", starts_line ? ",\n" : used ? "," : "", definition);
        used = (starts_line ? 0 : used + 1) + strlen(definition);
    }
    write_string(sheet->out, used ? "\n" : "");
}

void write_summary_text(inf_summary *summary, uint32_t depth, struct writer *out)
{
    struct sheet sheet = {.summary = summary, .out = out};
    if (!summary->model)
        return;
    struct rows rows = choose_rows(&sheet, depth);
    write_interface(&sheet);
    write_table(&sheet, rows, depth);
    VECTOR_RELEASE(summary->heap, &rows.list);
    write_char(out, '\n');
    write_total(&sheet, "Multiply-adds", summary->model->cost.is_partial ? "at least " : "",
                summary->model->cost.counted, false);
    write_peak(&sheet);
    if (summary->fit.size)
        write_fit(summary, out);
    write_abbreviations(&sheet);
    write_string(out, summary->omissions.count ? "Not counted\n" : "");
    for (uint32_t i = 0; i < summary->omissions.count; i++)
        write_omission(&sheet, &summary->omissions.items[i]);
    map_release(summary->heap, &sheet.names);
    map_release(summary->heap, &sheet.counts);
    VECTOR_RELEASE(summary->heap, &sheet.abbreviations);
}
