/* diagnostic_test.c - what is recorded, and what a terminal is shown. */
#include "unit.h"

#include "base/diagnostic.h"
#include "base/limits.h"

static const struct place nowhere;

/* Releases the diagnostics. */
static void assert_rendered(struct diagnostics *diagnostics, const char *want)
{
    struct writer out = {.heap = diagnostics->arena.heap};
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        diagnostic_render(diagnostics->list.items[i], false, &out);
    assert_string_equal(writer_string(&out), want);
    writer_release(&out);
    diagnostics_release(diagnostics);
}

static void errors_show_their_line_and_notes(void **state)
{
    struct diagnostics diagnostics = {.arena.heap = *state};
    struct source *source = source_copy(*state, "a.mlir", span_of("%x\r\n  %y = math.tanh %x\r\n"));
    report_error(&diagnostics, (struct place){source, .offset = 11}, E_DIM_CONFLICT, "%d is not %d",
                 7, 5);
    report_note(&diagnostics, (struct place){source, .offset = 0}, "declared here");
    report_note(&diagnostics, nowhere, "given by --arg");
    report_warning(&diagnostics, nowhere, E_BUDGET, "too deep");
    source_release(source);
    assert_rendered(&diagnostics, "a.mlir:2:8: error[dim-conflict]: 7 is not 5\n"
                                  "    2 |   %y = math.tanh %x\n"
                                  "      |        ^~~~~~~~~\n"
                                  "a.mlir:1:1: note: declared here\n"
                                  "note: given by --arg\n"
                                  "infimum: warning[budget]: too deep\n");
}

static void the_caret_counts_columns(void **state)
{
    static const struct {
        const char *line;
        uint32_t offset, width;
        const char *excerpt;
        uint32_t caret, underline;
    } rows[] = {
        {"a\t@main(", 2, 5, "a   @main(", 4, 5},
        {"\"é\" x", 5, 1, "\"é\" x", 4, 1},
        {"\"形状\" x", 0, 8, "\"形状\" x", 0, 6},
        {"\"a\\\"b\" x", 0, 6, "\"a\\\"b\" x", 0, 6},
        {"\x1B[2J x", 5, 1, "\\x1B[2J x", 8, 1},
        {"\xC2\x9B\xFF\xC0\x80", 2, 1, "\\xC2\\x9B\\xFF\\xC0\\x80", 8, 4},
        {"end", 3, 0, "end", 3, 0},
        {"", 0, 0, "", 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct diagnostics diagnostics = {.arena.heap = *state};
        struct source *source = source_copy(*state, "a", span_of(rows[i].line));
        report_error(&diagnostics, (struct place){source, .offset = rows[i].offset}, E_SYNTAX,
                     "bad");
        const inf_diagnostic *error = diagnostics.list.items[0];
        if (strcmp(error->excerpt, rows[i].excerpt) || error->caret != rows[i].caret ||
            error->underline != rows[i].underline || error->width != rows[i].width ||
            error->position.column != rows[i].offset + 1)
            fail_msg("row %zu: '%s' at %u+%u", i, error->excerpt, error->caret, error->underline);
        source_release(source);
        diagnostics_release(&diagnostics);
    }
}

static void names_and_messages_are_escaped(void **state)
{
    struct diagnostics diagnostics = {.arena.heap = *state};
    struct source *source = source_copy(*state, "é\x07", span_of("x"));
    report_error(&diagnostics, nowhere, E_FILE, "found '%s'", "\x1B\n\xE2\x82");
    report_note(&diagnostics, (struct place){source, .offset = 0}, "here");
    source_release(source);
    assert_rendered(&diagnostics, "infimum: error[file]: found '\\x1B\\x0A\\xE2\\x82'\n"
                                  "é\\x07:1:1: note: here\n");
}

static void a_long_line_shows_its_surroundings(void **state)
{
    static char line[1 << 20];
    memset(line, ',', sizeof line);
    line[500000] = '?';
    struct diagnostics diagnostics = {.arena.heap = *state};
    struct source *source = source_copy(*state, "a", (struct span){line, sizeof line});
    report_error(&diagnostics, (struct place){source, .offset = 500000}, E_SYNTAX, "bad");
    const inf_diagnostic *error = diagnostics.list.items[0];
    assert_int_equal(error->position.column, 500001);
    assert_in_range(strlen(error->excerpt), 80, 110);
    assert_int_equal(error->excerpt[error->caret], '?');
    assert_memory_equal(error->excerpt, "...,", 4);
    source_release(source);
    diagnostics_release(&diagnostics);
}

static void past_the_limit_they_are_only_counted(void **state)
{
    struct diagnostics diagnostics = {.arena.heap = *state};
    for (int i = 0; i < 3 * LIMIT_ERRORS; i++) {
        report_warning(&diagnostics, nowhere, E_BUDGET, "vague");
        report_error(&diagnostics, nowhere, E_SYNTAX, "bad");
        report_note(&diagnostics, nowhere, "why");
    }
    assert_int_equal(diagnostics.error_count, 3 * LIMIT_ERRORS);
    assert_int_equal(diagnostics.list.count, 2 * LIMIT_ERRORS);
    assert_null(diagnostics.list.items[2 * LIMIT_ERRORS - 1]->first_note->next_note);
    diagnostics_release(&diagnostics);
}

static void reports_can_be_muted_or_taken_back(void **state)
{
    struct diagnostics diagnostics = {.arena.heap = *state};
    report_error(&diagnostics, nowhere, E_SYNTAX, "kept");
    struct diagnostics_mark mark = diagnostics_mark(&diagnostics);
    report_note(&diagnostics, nowhere, "taken back");
    report_suggestion(&diagnostics, &(struct suggestion){.best = span_of("taken back")});
    report_error(&diagnostics, nowhere, E_SYNTAX, "taken back");
    diagnostics_rewind(&diagnostics, &mark);
    diagnostics.muted++;
    report_error(&diagnostics, nowhere, E_SYNTAX, "muted");
    report_note(&diagnostics, nowhere, "muted");
    diagnostics.muted--;
    report_note(&diagnostics, nowhere, "added");
    report_suggestion(&diagnostics, &(struct suggestion){.best = span_of("keep")});
    assert_int_equal(diagnostics.error_count, 1);
    assert_rendered(&diagnostics, "infimum: error[syntax]: kept; did you mean 'keep'?\n"
                                  "note: added\n");
}

static void only_near_words_are_suggested(void **state)
{
    static const char *const candidates[] = {"check", "shapes", "refine", "define", "Shaped"};
    static const struct {
        const char *word, *want;
    } rows[] = {{"chekc", "check"},    {"refin", "refine"}, {"shaped", "Shaped"},
                {"deffine", "define"}, {"print", ""},       {"", ""}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct suggestion suggestion = {.word = span_of(rows[i].word)};
        for (size_t j = 0; j < COUNT_OF(candidates); j++)
            suggestion_consider(&suggestion, span_of(candidates[j]));
        if (!span_is(suggestion.best, rows[i].want))
            fail_msg("suggestion for '%s'", rows[i].word);
    }
}

int main(void)
{
    struct heap heap = {0};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(errors_show_their_line_and_notes, &heap),
        cmocka_unit_test_prestate(the_caret_counts_columns, &heap),
        cmocka_unit_test_prestate(names_and_messages_are_escaped, &heap),
        cmocka_unit_test_prestate(a_long_line_shows_its_surroundings, &heap),
        cmocka_unit_test_prestate(past_the_limit_they_are_only_counted, &heap),
        cmocka_unit_test_prestate(reports_can_be_muted_or_taken_back, &heap),
        cmocka_unit_test(only_near_words_are_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
