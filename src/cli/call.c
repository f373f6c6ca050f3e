/* call.c - reading the command line, and refusing a wrong one. */
#include "cli/call.h"

#include "cli/command.h"
#include "cli/suggest.h"

#include <getopt.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What getopt returns for an operand, and for the first flag in its long spelling. */
enum { OPERAND = 1, FIRST_LONG_FLAG = 256 };

/* The first word that is not a flag as it stands. */
struct bad_word {
    const char *word;
    int flag; /* FLAG_COUNT if it is none */
    bool lacks_value;
};

const char *call_value(const struct call *call, enum flag flag)
{
    const struct strings *values = &call->values[flag];
    return values->count ? values->items[values->count - 1] : NULL;
}

static bool value_is(const struct call *call, enum flag flag, const char *choice)
{
    const char *value = call_value(call, flag);
    return value && strcmp(value, choice) == 0;
}

bool call_wants_color(const struct call *call, int descriptor)
{
    if (call_value(call, FLAG_COLOR) && !value_is(call, FLAG_COLOR, "auto"))
        return value_is(call, FLAG_COLOR, "") || value_is(call, FLAG_COLOR, "always");
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(descriptor);
}

static int kind_of_value(const struct flag_description *flag)
{
    if (!flag->value)
        return no_argument;
    return flag_value_is_optional(flag) ? optional_argument : required_argument;
}

static int flag_of(int code)
{
    if (code >= FIRST_LONG_FLAG)
        return code - FIRST_LONG_FLAG;
    int flag = 0;
    while (flag < FLAG_COUNT && (!code || flag_descriptions[flag].letter != code))
        flag++;
    return flag;
}

/* getopt also takes the start of a name, which a new flag could give another meaning. */
static bool is_abbreviation(const char *word, int code)
{
    const char *name = word + strspn(word, "-");
    return code >= FIRST_LONG_FLAG &&
           strcspn(name, "=") < strlen(flag_descriptions[flag_of(code)].name);
}

/* A long flag may have one dash, as mlir-opt's tests often spell them. */
static struct bad_word read_words(struct call *call, int argc, char **argv)
{
    struct option options[FLAG_COUNT + 1] = {0};
    for (int flag = 0; flag < FLAG_COUNT; flag++) {
        const struct flag_description *description = &flag_descriptions[flag];
        options[flag] = (struct option){description->name, kind_of_value(description), NULL,
                                        FIRST_LONG_FLAG + flag};
    }
    struct bad_word bad = {0};
    for (int word = 1, code; (code = getopt_long_only(argc, argv, "-:hj:o:", options, NULL)) != -1;
         word = optind) {
        int flag = flag_of(code);
        if (code == OPERAND) {
            APPEND(call->operands.items, call->operands.count, optarg);
        } else if (flag < FLAG_COUNT && !is_abbreviation(argv[word], code)) {
            call->flags |= (flag_set)1 << flag;
            APPEND(call->values[flag].items, call->values[flag].count, optarg ? optarg : "");
        } else if (!bad.word) {
            int misused = flag < FLAG_COUNT ? FLAG_COUNT : flag_of(optopt);
            bad = (struct bad_word){argv[word], misused, code == ':'};
        }
    }
    for (int i = optind; i < argc; i++)
        APPEND(call->operands.items, call->operands.count, argv[i]);
    return bad;
}

static bool takes_flag(const struct command *command, int flag)
{
    return !command || ((command->flags | COMMON_FLAGS) >> flag & 1);
}

static bool refuse_word(const struct call *call, struct bad_word bad, struct reporter *reporter)
{
    if (bad.flag < FLAG_COUNT)
        return complain(reporter, WRONG_CALL, "'--%s' %s", flag_descriptions[bad.flag].name,
                        bad.lacks_value ? "needs a value" : "takes no value");
    const char *name = bad.word + strspn(bad.word, "-");
    struct nearest_word nearest = {.word = name, .length = strcspn(name, "=")};
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        if (takes_flag(call->command, flag))
            consider_spelling(&nearest, flag_descriptions[flag].name);
    if (!nearest.best)
        return complain(reporter, WRONG_CALL, "unknown flag '%s'", bad.word);
    return complain(reporter, WRONG_CALL, "unknown flag '%s'; did you mean '--%s'?", bad.word,
                    nearest.best);
}

static const char *take_operand(struct call *call)
{
    struct strings *operands = &call->operands;
    if (!operands->count)
        return NULL;
    const char *first = operands->items[0];
    memmove(operands->items, operands->items + 1, --operands->count * sizeof *operands->items);
    return first;
}

static bool find_command(struct call *call, struct reporter *reporter)
{
    const char *name = take_operand(call);
    if (name && strcmp(name, "help") == 0) {
        call->flags |= FLAG(HELP);
        name = take_operand(call);
    }
    if (!name)
        return true;
    struct nearest_word nearest = {.word = name, .length = strlen(name)};
    for (const struct command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            call->command = command;
            return true;
        }
        consider_spelling(&nearest, command->name);
    }
    if (!nearest.best)
        return complain(reporter, WRONG_CALL, "unknown command '%s'", name);
    return complain(reporter, WRONG_CALL, "unknown command '%s'; did you mean '%s'?", name,
                    nearest.best);
}

static const char *first_name(flag_set flags)
{
    return flag_descriptions[__builtin_ctzll(flags)].name;
}

static bool check_flags(const struct call *call, struct reporter *reporter)
{
    static const struct {
        flag_set one, others;
    } conflicts[] = {
        {FLAG(LOCAL), FLAG(TARGET) | SOLVING_FLAGS},
        {FLAG(DOT), FLAG(JSON) | FLAG(VALUES)},
        {FLAG(HTML), FLAG(JSON) | FLAG(SPLIT)},
    };
    flag_set foreign = call->flags & ~(call->command->flags | COMMON_FLAGS);
    if (foreign)
        return complain(reporter, WRONG_CALL, "'--%s' does not apply to '%s'", first_name(foreign),
                        call->command->name);
    for (size_t i = 0; i < COUNT_OF(conflicts); i++)
        if (call->flags & conflicts[i].one && call->flags & conflicts[i].others)
            return complain(reporter, WRONG_CALL, "'--%s' cannot be used with '--%s'",
                            first_name(conflicts[i].one),
                            first_name(call->flags & conflicts[i].others));
    return true;
}

static bool check_values(const struct call *call, struct reporter *reporter)
{
    static const struct {
        enum flag flag;
        const char *choices[4], *wanted;
    } rows[] = {
        {FLAG_DIAGNOSTICS, {"text", "json"}, "text or json"},
        {FLAG_COLOR, {"", "auto", "always", "never"}, "auto, always or never"},
        {FLAG_VERIFY, {"", "all", "only-expected"}, "all or only-expected"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *value = call_value(call, rows[i].flag);
        bool valid = !value;
        for (size_t j = 0; j < COUNT_OF(rows[i].choices) && rows[i].choices[j]; j++)
            valid |= value_is(call, rows[i].flag, rows[i].choices[j]);
        if (!valid)
            return complain(reporter, WRONG_CALL, "'--%s' takes %s, not '%s'",
                            flag_descriptions[rows[i].flag].name, rows[i].wanted, value);
    }
    const char *jobs = call_value(call, FLAG_JOBS);
    uint32_t count = 1;
    const char *end = jobs ? scan_number(jobs, &count) : "";
    if (!end || *end || !count)
        return complain(reporter, WRONG_CALL, "'--jobs' takes a positive number, not '%s'", jobs);
    return true;
}

const inf_format *call_format(const struct call *call)
{
    const char *name = call_value(call, FLAG_EMIT), *path = call_value(call, FLAG_OUTPUT);
    return name ? inf_format_find(name) : inf_format_for_path(path ? path : "");
}

static bool check_format(const struct call *call, struct reporter *reporter)
{
    if (!(call->command->flags & FLAG(EMIT)))
        return true;
    const inf_format *format = call_format(call);
    if (!format)
        return complain(reporter, WRONG_CALL,
                        "'--emit' takes text, bytecode, vhlo or onnx, not '%s'",
                        call_value(call, FLAG_EMIT));
    if (format == inf_format_find("text"))
        return true;
    flag_set textual = call->flags & (FLAG(GENERIC) | FLAG(MLIR_GENERIC) | FLAG(SPLIT));
    if (textual)
        return complain(reporter, WRONG_CALL, "'--%s' applies only to text, and the output is %s",
                        first_name(textual), inf_format_name(format));
    return call->flags & FLAG(OUTPUT) || !isatty(STDOUT_FILENO) ||
           complain(reporter, WRONG_CALL, "%s is not for a terminal; name a file with '-o'",
                    inf_format_name(format));
}

static bool check_operands(const struct call *call, struct reporter *reporter)
{
    const struct command *command = call->command;
    if (call->operands.count < command->least_operands)
        return complain(reporter, WRONG_CALL, "'%s' needs %s", command->name, command->operands);
    if (call->operands.count > command->most_operands)
        return complain(reporter, WRONG_CALL, "'%s' is one operand too many for '%s'",
                        call->operands.items[command->most_operands], command->name);
    return true;
}

static size_t count_dashes(const struct strings *paths)
{
    size_t count = 0;
    for (size_t i = 0; i < paths->count; i++)
        count += strcmp(paths->items[i], "-") == 0;
    return count;
}

static bool check_standard_input(const struct call *call, struct reporter *reporter)
{
    size_t readers = count_dashes(&call->operands) + count_dashes(&call->values[FLAG_DIALECT]) +
                     count_dashes(&call->values[FLAG_ARGS_FILE]);
    return readers <= 1 || complain(reporter, WRONG_CALL, "standard input can be read only once");
}

static bool check_call(struct call *call, struct bad_word bad, struct reporter *reporter)
{
    if (!find_command(call, reporter))
        return false;
    if (bad.word)
        return refuse_word(call, bad, reporter);
    if (call->flags & (FLAG(HELP) | FLAG(VERSION)))
        return true;
    if (!call->command)
        return complain(reporter, WRONG_CALL, "no command given");
    return check_flags(call, reporter) && check_values(call, reporter) &&
           check_format(call, reporter) && check_operands(call, reporter) &&
           check_standard_input(call, reporter);
}

bool call_parse(struct call *call, int argc, char **argv, struct reporter *reporter)
{
    *call = (struct call){0};
    struct bad_word bad = read_words(call, argc, argv);
    reporter->json = value_is(call, FLAG_DIAGNOSTICS, "json");
    reporter->color = call_wants_color(call, STDERR_FILENO);
    if (check_call(call, bad, reporter))
        return true;
    if (call->command)
        remark(reporter, "see 'infimum %s --help'", call->command->name);
    else
        remark(reporter, "see 'infimum --help'");
    return false;
}

void call_release(struct call *call)
{
    free(call->operands.items);
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        free(call->values[flag].items);
    for (size_t i = 0; i < call->dialect_count; i++)
        free(call->dialects[i].bytes);
    free(call->dialects);
    json_decref(call->listed_arguments);
}
