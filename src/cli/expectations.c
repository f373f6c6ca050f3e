/* expectations.c - --verify-diagnostics: pairing diagnostics with `expected-error` comments. */
#include "cli/parts.h"
#include "cli/pattern.h"

#include <stdlib.h>
#include <string.h>

#define INTRODUCER "expected-"

/* Lines that are not numbers: no place in this file, and the next line with no expectation. */
enum { ELSEWHERE = 0, BELOW = INT32_MIN };

struct expectation {
    const char *severity;
    char *text;
    int64_t line;
    uint32_t comment_line, comment_column;
    bool is_pattern, met;
};

struct expectation_check {
    struct reporter *reporter;
    struct part part;
    bool only_expected;
    struct expectation *expectations;
    size_t count;
    size_t settled;       /* how many of them wait for no line below */
    uint32_t line, above; /* the line being read, and the last that has no expectation */
};

static struct complaint failure_at(const char *file, uint32_t line, uint32_t column)
{
    return (struct complaint){STATUS_INPUT_ERRORS, "expectation", file, line, column};
}

static struct complaint failure_of(const struct expectation_check *verifier,
                                   const struct expectation *expectation)
{
    return failure_at(verifier->part.file, expectation->comment_line, expectation->comment_column);
}

static bool accept_text(const char **cursor, const char *literal)
{
    const char *rest = after_prefix(*cursor, literal);
    if (rest)
        *cursor = rest;
    return rest;
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

static const char *parse_severity(const char **cursor)
{
    static const char *const severities[] = {"error", "warning", "note", "remark"};
    for (size_t i = 0; i < COUNT_OF(severities); i++)
        if (accept_text(cursor, severities[i]))
            return severities[i];
    return NULL;
}

/* place ::= (`@` ((`+` | `-`) number | `above` | `below` | `unknown`))? */
static bool parse_place(const struct expectation_check *verifier, const char **cursor,
                        int64_t *line)
{
    if (accept_text(cursor, "@above")) {
        *line = verifier->above ? (int64_t)verifier->above : -1;
    } else if (accept_text(cursor, "@below")) {
        *line = BELOW;
    } else if (accept_text(cursor, "@unknown")) {
        *line = ELSEWHERE;
    } else if (accept_text(cursor, "@+") || accept_text(cursor, "@-")) {
        bool is_down = (*cursor)[-1] == '+';
        uint32_t distance;
        if (!(*cursor = scan_number(*cursor, &distance)))
            return false;
        *line = verifier->line + (is_down ? distance : -(int64_t)distance);
        *line = *line > 0 ? *line : -1;
    } else {
        *line = verifier->line;
    }
    return true;
}

/* What stands between `{{` and the last `}}` of the line; NULL if they are not there. */
static char *parse_text(const char *cursor)
{
    const char *close = NULL;
    if (!accept_text(&cursor, "{{"))
        return NULL;
    for (const char *at = cursor; (at = strstr(at, "}}")); at++)
        close = at;
    return close ? must_have(strndup(cursor, (size_t)(close - cursor))) : NULL;
}

/* expectation ::= `expected-` severity `-re`? place `{{` text `}}`
 *
 * Prose that only mentions one is passed over, but a place or a brace commits to the rest. */
static bool parse_expectation(struct expectation_check *verifier, const char *line,
                              const char *start)
{
    const char *cursor = start + strlen(INTRODUCER);
    struct expectation expectation = {
        .severity = parse_severity(&cursor),
        .comment_line = verifier->line,
        .comment_column = (uint32_t)(start - line) + 1,
    };
    expectation.is_pattern = accept_text(&cursor, "-re");
    cursor = skip_blanks(cursor);
    if (!expectation.severity || (*cursor != '@' && *cursor != '{'))
        return false;
    if (parse_place(verifier, &cursor, &expectation.line))
        expectation.text = parse_text(skip_blanks(cursor));
    if (!expectation.text)
        return complain(verifier->reporter, failure_of(verifier, &expectation),
                        "an expectation is written as 'expected-error @+1 {{text}}'");
    const char *fault = expectation.is_pattern ? pattern_fault(expectation.text) : NULL;
    if (fault) {
        free(expectation.text);
        return complain(verifier->reporter, failure_of(verifier, &expectation),
                        "this expectation has %s", fault);
    }
    APPEND(verifier->expectations, verifier->count, expectation);
    return true;
}

static void read_line(struct expectation_check *verifier, const char *line)
{
    for (const char *start = line; (start = strstr(start, INTRODUCER)); start++)
        if (parse_expectation(verifier, line, start))
            return;
    verifier->above = verifier->line;
    for (; verifier->settled < verifier->count; verifier->settled++)
        if (verifier->expectations[verifier->settled].line == BELOW)
            verifier->expectations[verifier->settled].line = verifier->line;
}

static void read_expectations(struct expectation_check *verifier)
{
    verifier->line = verifier->part.first_line;
    for (const char *start = verifier->part.start; start < verifier->part.end; verifier->line++) {
        const char *next = next_line(start, verifier->part.end);
        char *line = must_have(strndup(start, (size_t)(next - start)));
        read_line(verifier, line);
        free(line);
        start = next;
    }
}

static bool text_matches(const struct expectation *expectation, const char *text)
{
    if (expectation->is_pattern)
        return pattern_occurs(expectation->text, text);
    return strstr(text, expectation->text);
}

/* Each expectation is met by one diagnostic, so one that is reported twice is caught. */
static void verify_one(struct expectation_check *verifier, const inf_diagnostic *diagnostic)
{
    const char *severity = severity_name(inf_diagnostic_severity(diagnostic));
    const char *file = inf_diagnostic_file(diagnostic);
    const char *message = inf_diagnostic_message(diagnostic);
    uint32_t line = inf_diagnostic_line(diagnostic);
    int64_t place = file && strcmp(file, verifier->part.file) == 0 ? line : ELSEWHERE;
    char *coded = format_text("[%s]: %s", inf_diagnostic_code(diagnostic), message);
    bool met = false;
    for (size_t i = 0; !met && i < verifier->count; i++) {
        struct expectation *expectation = &verifier->expectations[i];
        met = !expectation->met && expectation->line == place &&
              strcmp(expectation->severity, severity) == 0 &&
              (text_matches(expectation, message) || text_matches(expectation, coded));
        expectation->met |= met;
    }
    if (!met && !verifier->only_expected)
        complain(verifier->reporter, failure_at(file, line, inf_diagnostic_column(diagnostic)),
                 "unexpected %s%s", severity, coded);
    free(coded);
}

static void settle(struct expectation_check *verifier, struct expectation *expectation)
{
    if (!expectation->met)
        complain(verifier->reporter, failure_of(verifier, expectation),
                 "the expected %s '%s' was not reported", expectation->severity, expectation->text);
    free(expectation->text);
}

void verify_diagnostics(struct reporter *reporter, inf_context *ctx, struct part part,
                        bool only_expected)
{
    struct expectation_check verifier = {
        .reporter = reporter, .part = part, .only_expected = only_expected};
    read_expectations(&verifier);
    for (size_t i = 0; i < inf_context_diagnostic_count(ctx); i++) {
        const inf_diagnostic *diagnostic = inf_context_diagnostic(ctx, i);
        verify_one(&verifier, diagnostic);
        for (const inf_diagnostic *note = inf_diagnostic_first_note(diagnostic); note;
             note = inf_diagnostic_next_note(note))
            verify_one(&verifier, note);
    }
    if (inf_context_dropped_count(ctx) && !only_expected)
        complain(reporter, failure_at(part.file, part.first_line, 1),
                 "%zu diagnostics are past the limit and cannot be verified",
                 inf_context_dropped_count(ctx));
    for (size_t i = 0; i < verifier.count; i++)
        settle(&verifier, &verifier.expectations[i]);
    free(verifier.expectations);
    inf_context_clear_diagnostics(ctx);
}
