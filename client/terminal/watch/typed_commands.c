#include "client/terminal/watch/typed_commands.h"

#include "client/terminal/commands/commands.h"
#include "client/terminal/text/fields.h"
#include "client/terminal/watch/following.h"
#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/replays.h"
#include "common/name.h"

#include <string.h>

static bool is_global_event(const session *self, const char *name) {
    const json_t *kind = NULL;
    FOR_EACH_ITEM(kind, json_object_get(self->catalog, "events")) {
        if (name && name_same(field_text(kind, "name"), name)) return field_is_set(kind, "global");
    }
    return false;
}

static void default_to_cursor(session *self, const invocation *call) {
    const command *row = call->command ? call->command->server_row : NULL;
    if (!row || !command_find_argument(row, "x", NULL) || invocation_has(call, "x")) return;
    if (invocation_has(call, "list") || is_global_event(self, invocation_text(call, "name"))) return;
    self->follows.escort.active = false; // or what is done here would drift out of sight
    json_object_set_new(call->args, "x", json_integer(lroundf(self->viewpoint.cursor.x)));
    json_object_set_new(call->args, "y", json_integer(lroundf(self->viewpoint.cursor.y)));
}

void typed_command_aim(session *self, const invocation *call) {
    camera *viewpoint = &self->viewpoint;
    self->zoom_chosen |= invocation_has(call, "zoom");
    if (invocation_has(call, "zoom"))
        viewpoint->scale = CAMERA_SCALE_AT_ZOOM_1 / (float)field_number(call->args, "zoom");
    self->budget = invocation_whole(call, "budget", self->budget);
    self->view_changed = true;
    vec2 point = viewpoint->cursor;
    if (invocation_has(call, "x")) {
        point.x = (float)command_coordinate(json_object_get(call->args, "x"), viewpoint->world.x);
        point.y = (float)command_coordinate(json_object_get(call->args, "y"), viewpoint->world.y);
        following_stop(self);
    }
    if (invocation_has(call, "follow")) following_start_species(self, invocation_text(call, "follow"));
    camera_look_at(viewpoint, point);
    if (invocation_has(call, "clip")) replays_start(self, invocation_whole(call, "clip", 0));
}

// Those whose whole answer is a sentence go over the stream; the footer shows it.
static bool is_brief(const invocation *call) {
    return call->command->run == run_on_server ||
           ((call->command->run == run_event || call->command->run == run_schedule) && !invocation_has(call, "list"));
}

static bool obey(session *self, const char *text, word_list *typed, invocation *call, failure *why) {
    bool explains = call->line.wants_help || call->line.wants_version;
    if (call->url || call->token_file || call->ca_file)
        return fail(why, FAILURE_BAD_REQUEST, "to change the server or the token, start shoal watch again");
    default_to_cursor(self, call);
    if (!explains && !invocation_check_complete(call, why)) return false;

    if (!explains && strcmp(call->command->syntax.name, "watch") == 0) {
        if (invocation_has(call, "ascii"))
            return fail(why, FAILURE_BAD_REQUEST, "for --ascii, start shoal watch again");
        typed_command_aim(self, call);
    } else if (explains || !is_brief(call)) {
        sheet_run(&self->page, &self->net.loop, self->call, text, typed->words, self->picture.columns);
    } else if (stream_client_is_live(self->stream)) {
        stream_client_send(self->stream,
                           json_pack("{s:s, s:I, s:s, s:O}", "type", "command", "id", (json_int_t)++self->commands_sent,
                                     "name", call->command->syntax.name, "args", call->args));
    } else {
        return fail(why, FAILURE_UNAVAILABLE, "not sent, because the server is away");
    }
    return true;
}

void typed_command_run(session *self, const char *line) {
    word_list typed;
    if (!words_split(line, &typed)) {
        session_notify(self, THEME_BAD, "that line has an unclosed quote, or too many words");
    } else if (typed.count == 1 && (strcmp(typed.words[0], "q") == 0 || strcmp(typed.words[0], "quit") == 0)) {
        self->quitting = true;
    } else {
        invocation parsed;
        failure why;
        if (!invocation_read(&parsed, self->call->line.program, typed.count, typed.words, &why) ||
            !obey(self, line, &typed, &parsed, &why))
            session_notify(self, THEME_BAD, "%s", why.message);
        invocation_release(&parsed);
    }
}
