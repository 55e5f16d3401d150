#include "common/syntax.h"

#include <ctype.h>

parameter_label syntax_label(const parameter *each) {
    char value[24];
    snprintf(value, sizeof value, "%s", each->value ? each->value : each->name);
    for (char *c = value; *c && !each->value; c++) *c = (char)toupper(*c);

    parameter_label label;
    if (each->positional)
        snprintf(label.text, sizeof label.text, "%s", value);
    else if (each->type == PARAMETER_SWITCH)
        snprintf(label.text, sizeof label.text, "--%s", each->name);
    else
        snprintf(label.text, sizeof label.text, "--%s %s", each->name, value);
    return label;
}

void syntax_append_usage(buffer *to, const command_syntax *command, bool with_flags) {
    buffer_printf(to, "%s", command->name);
    FOR_EACH_PARAMETER(each, command->parameters) {
        if (each->alone || !(with_flags || each->positional || each->required)) continue;
        bool opens = !each->required && !each->with_previous, closes = !each->required && !each[1].with_previous;
        buffer_printf(to, " %s%s%s%s", opens ? "[" : "", syntax_label(each).text, closes ? "]" : "",
                      each->adds_up ? "..." : "");
    }
}
