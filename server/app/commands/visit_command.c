// The command with which a page says when its visitor comes and goes.
#include "common/name.h"
#include "protocol/refusal.h"
#include "server/app/commands/command_call.h"
#include "server/app/reports/json_values.h"

bool perform_visit(command_call *call, failure *why) {
    enum { BEGIN, CONTINUE, END };
    static const char *const states[] = {"begin", "continue", "end", NULL};
    int state = name_choose(json_text_at(call->args, "state"), states, "state", why);
    if (state < 0) return refuse_named(why, "bad_value", "state");
    if (state == END)
        attendance_end_visit(&call->hosted->attendance, &call->caller->visit, call_number(call, "idle"));
    else
        attendance_begin_visit(&call->hosted->attendance, &call->caller->visit, state == CONTINUE);
    return call_say(call, "Noted.");
}
