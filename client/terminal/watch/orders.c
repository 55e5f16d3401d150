#include "client/terminal/cli/arguments.h"
#include "client/terminal/commands/commands.h"
#include "client/terminal/text/fields.h"
#include "client/terminal/watch/controls.h"
#include "client/terminal/watch/panes/theme.h"

#include <string.h>

static bool is_global_event(const session *self, const char *name) {
    const json_t *kind = NULL;
    FOR_EACH_ITEM(kind, json_object_get(self->catalog, "events")) {
        if (name && strcmp(field_text(kind, "name"), name) == 0) return field_is_set(kind, "global");
    }
    return false;
}

static void default_to_cursor(const session *self, const command_line *line) {
    const command *served = line->entry ? line->entry->served : NULL;
    if (!served || !command_find_argument(served, "x", NULL) || invocation_has(&line->call, "x")) return;
    if (invocation_has(&line->call, "list") || is_global_event(self, invocation_text(&line->call, "name"))) return;
    json_object_set_new(line->call.args, "x", json_integer(lroundf(self->eye.cursor.x)));
    json_object_set_new(line->call.args, "y", json_integer(lroundf(self->eye.cursor.y)));
}

// Those whose whole answer is a sentence go over the stream; the footer shows it.
static bool is_brief(const invocation *call) {
    return call->command->run == run_served || (call->command->run == run_event && !invocation_has(call, "list"));
}

static bool obey(session *self, const char *text, word_list *typed, command_line *line, failure *why) {
    bool explains = line->wants_help || line->wants_version;
    if (line->call.url || line->call.token_file)
        return fail(why, FAILURE_BAD_REQUEST, "to change the server or the token, start shoal watch again");
    default_to_cursor(self, line);
    if (!explains && !arguments_check_complete(line, why)) return false;

    if (!explains && strcmp(line->call.command->name, "watch") == 0) {
        session_aim(self, &line->call);
    } else if (explains || !is_brief(&line->call)) {
        sheet_run(&self->page, &self->net.loop, self->call, text, typed->words, self->picture.columns);
    } else if (stream_client_is_live(self->stream)) {
        stream_client_send(self->stream,
                           json_pack("{s:s, s:I, s:s, s:O}", "type", "command", "id", (json_int_t)++self->commands_sent,
                                     "name", line->call.command->name, "args", line->call.args));
    } else {
        return fail(why, FAILURE_UNAVAILABLE, "not sent, because the server is away");
    }
    return true;
}

void orders_run(session *self, const char *line) {
    word_list typed;
    if (!prompt_split(line, &typed)) {
        session_notify(self, THEME_BAD, "that line has an unclosed quote, or too many words");
    } else if (typed.count == 1 && (strcmp(typed.words[0], "q") == 0 || strcmp(typed.words[0], "quit") == 0)) {
        self->quitting = true;
    } else {
        command_line parsed;
        failure why;
        if (!arguments_read(&parsed, typed.count, typed.words, &why) || !obey(self, line, &typed, &parsed, &why))
            session_notify(self, THEME_BAD, "%s", why.message);
        arguments_release(&parsed);
    }
}
