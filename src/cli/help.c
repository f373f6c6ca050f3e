/* help.c - the text of --help, from the tables of commands and flags. */
#include "cli/command.h"

#include <string.h>

static void write_flag(const struct flag_description *flag, struct output *out)
{
    char letter[8] = "", spelling[64];
    if (flag->letter)
        snprintf(letter, sizeof letter, "-%c, ", flag->letter);
    if (flag_value_is_optional(flag))
        snprintf(spelling, sizeof spelling, "%s--%s[=%s", letter, flag->name, flag->value + 1);
    else
        snprintf(spelling, sizeof spelling, "%s--%s %s", letter, flag->name,
                 flag->value ? flag->value : "");
    output_format(out, "  %-29s %s\n", spelling, flag->help);
}

static void write_command_help(const struct command *command, struct output *out)
{
    output_format(out, "usage: infimum %s [FLAGS]%s%s\n\n%s\nFlags:\n", command->name,
                  *command->operands ? " " : "", command->operands, command->description);
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        if ((command->flags | COMMON_FLAGS) >> flag & 1)
            write_flag(&flag_descriptions[flag], out);
    output_format(out, "\nExamples:\n%s", command->examples);
}

static void write_overview(struct output *out)
{
    output_string(out, "usage: infimum COMMAND [FLAGS] OPERANDS\n\n"
                       "Type inference and shape checking for MLIR.\n\nCommands:\n");
    for (const struct command *command = commands; command->name; command++)
        output_format(out, "  %-9s %s\n", command->name, command->summary);
    output_string(out, "\nExamples:\n");
    for (const struct command *command = commands; command->name; command++)
        output_sink(out, command->examples, strcspn(command->examples, "\n") + 1);
    output_string(
        out, "\nA FILE of '-' is standard input. The exit status is 0 with no error, 1 if the\n"
             "input has errors, and 2 for a wrong call or a file that cannot be read or\n"
             "written. 'infimum COMMAND --help' lists a command's flags.\n");
}

void write_help(const struct command *command, struct output *out)
{
    if (command)
        write_command_help(command, out);
    else
        write_overview(out);
}
