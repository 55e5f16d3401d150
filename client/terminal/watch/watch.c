#include "client/terminal/watch/watch.h"

#include "client/terminal/text/fields.h"
#include "client/terminal/watch/controls.h"
#include "client/terminal/watch/following.h"
#include "client/terminal/watch/panes/panes.h"
#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/replays.h"
#include "client/terminal/watch/screen/display.h"
#include "client/terminal/watch/sightseeing.h"
#include "client/terminal/watch/typed_commands.h"
#include "common/memory.h"
#include "protocol/message.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIRST_ZOOM 2.0f
#define TICKS_PER_MS 0.06f
enum {
    PICTURE_MS = 40,
    STILL_PICTURE_MS = 250, // while nothing moves
    VIEW_MS = 100,          // between two `view` messages, at least
    STALL_MS = 3000,        // with no frame, beyond the length of a tick
    CENSUS_MS = 10000,
    CENSUS_TICKS = 30 * 60 * 60,
    CENSUS_SAMPLES = 64,
    MOST_TICKS_AHEAD = 30,
    MONITOR_PIXELS = 4, // in one of the canvas's
};

static const int handled_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGWINCH, SIGCONT};

typedef struct {
    session state;
    uv_timer_t picture_timer;
    uv_signal_t signals[COUNT_OF(handled_signals)];
    bool displaying;
    failure fatal;
    rect view_sent;
    uint64_t frame_ms, view_due_ms, census_due_ms, picture_due_ms;
    buffer census_path;
    bool has_found_species; // that the shell's command line asked for
} watcher;

static void keep(json_t **place, const json_t *value) {
    json_decref(*place);
    *place = json_incref((json_t *)value);
}

static void on_catalog(void *context, json_t *answer, const failure *why) {
    (void)why;
    session *self = context;
    if (answer) keep(&self->catalog, answer);
    self->line.catalog = self->catalog;
    json_decref(answer);
}

static void on_census(void *context, json_t *answer, const failure *why) {
    (void)why; // the curves stay as they were, and the stream reports a server that is away
    session *self = context;
    if (answer) keep(&self->census, answer);
    json_decref(answer);
    http_client_start(self->http, (http_request){.path = "/api/catalog", .on_answer = on_catalog, .context = self});
}

static void ask_for_census(watcher *self, uint64_t now) {
    session *state = &self->state;
    if (now < self->census_due_ms || !state->sea || http_client_is_busy(state->http)) return;
    self->census_due_ms = now + CENSUS_MS;
    uint64_t from = state->sea->tick > CENSUS_TICKS ? state->sea->tick - CENSUS_TICKS : 0;
    buffer *path = &self->census_path;
    path->size = 0;
    buffer_printf(path, "/api/census?from=%" PRIu64 "&limit=%d&include=0", from, CENSUS_SAMPLES);
    for (int slot = 0; slot < LOOK_SLOTS; slot++)
        if (state->sea->populations[slot] > 0) buffer_printf(path, ",%" PRIu32, state->sea->species[slot].id);
    http_client_start(state->http,
                      (http_request){.path = (const char *)path->bytes, .on_answer = on_census, .context = state});
}

static void send_view(watcher *self, uint64_t now) {
    session *state = &self->state;
    rect view = camera_view(&state->viewpoint), sent = self->view_sent;
    bool moved =
        view.left != sent.left || view.top != sent.top || view.right != sent.right || view.bottom != sent.bottom;
    if (!(moved || state->view_changed) || now < self->view_due_ms) return;
    state->view_changed = false;
    self->view_sent = view;
    self->view_due_ms = now + VIEW_MS;
    json_t *message = json_pack("{s:s, s:f, s:f, s:f, s:f, s:i}", "type", "view", "x", view.left, "y", view.top,
                                "width", view.right - view.left, "height", view.bottom - view.top, "pixels",
                                state->water.width * MONITOR_PIXELS);
    if (state->budget >= 0) json_object_set_new(message, "budget", json_integer(state->budget));
    stream_client_send(state->stream, message);
}

static void look_at_scene(watcher *self, uint64_t now) {
    session *state = &self->state;
    if (replays_update(state)) return;
    state->sea = stream_client_scene(state->stream, camera_view(&state->viewpoint));
    if (!state->sea) return;
    bool live = stream_client_is_live(state->stream);
    float speed = state->sea->speed;
    state->stalled = live && speed > 0 && (float)(now - self->frame_ms) > STALL_MS + 1 / (TICKS_PER_MS * speed);
    state->ticks_ahead = min_f((float)(now - self->frame_ms) * TICKS_PER_MS * speed, MOST_TICKS_AHEAD);
    news_log_observe(&state->news, state->sea);
    sightseeing_update(state);
    if (!live || state->stalled) return;
    failure why;
    if (following_update(state, &why)) {
        self->has_found_species |= !state->follows.awaits_species;
    } else if (self->has_found_species) {
        session_notify(state, THEME_BAD, "%s", why.message);
    } else {
        self->fatal = why;
        state->quitting = true;
    }
}

static void on_picture_timer(uv_timer_t *timer) {
    watcher *self = timer->data;
    session *state = &self->state;
    uint64_t now = uv_now(timer->loop);
    look_at_scene(self, now);
    while (!state->quitting) { // what is typed after `q` is the shell's
        press input = display_read();
        if (input.key == PRESS_NONE) break;
        controls_press(state, input);
        self->picture_due_ms = now;
    }
    if (state->quitting) uv_stop(timer->loop);
    controls_keep_fresh(state);

    bool live = stream_client_is_live(state->stream);
    if (live && !state->shows_past) send_view(self, now);
    if (live && !state->shows_past) ask_for_census(self, now);
    if (now < self->picture_due_ms) return;
    panes_arrange(state);
    panes_draw(state);
    display_show(&state->picture);
    if (!state->shows_past && (!live || !state->sea || state->sea->speed == 0))
        self->picture_due_ms = now + STILL_PICTURE_MS;
}

static void on_signal(uv_signal_t *handle, int signal_number) {
    watcher *self = handle->data;
    if (signal_number != SIGWINCH && signal_number != SIGCONT) {
        uv_stop(handle->loop);
        return;
    }
    display_refit(&self->state.picture);
    panes_arrange(&self->state);
    self->picture_due_ms = 0;
}

// The terminal is taken over only once the server has answered, so that an error stays in the shell.
static void start_display(watcher *self) {
    session *state = &self->state;
    self->displaying = display_open(&state->picture, invocation_has(state->call, "ascii"), &self->fatal);
    if (!self->displaying) {
        uv_stop(&state->net.loop);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++)
        uv_signal_start(&self->signals[i], on_signal, handled_signals[i]);
    uv_timer_start(&self->picture_timer, on_picture_timer, 0, PICTURE_MS);
    state->viewpoint.scale = CAMERA_SCALE_AT_ZOOM_1 / FIRST_ZOOM;
    state->viewpoint.cursor = vec2_scale(state->viewpoint.world, 0.5f);
    state->awaits_first_place = true;
    panes_arrange(state);
    typed_command_aim(state, state->call);
}

static void on_welcome(watcher *self, const json_t *message) {
    session *state = &self->state;
    const json_t *world = json_object_get(message, "world");
    keep(&state->welcome, message);
    camera *present = state->shows_past ? &state->present_viewpoint : &state->viewpoint;
    present->world = (vec2){clamp_f((float)field_number(world, "width"), 1, 1e6f),
                            clamp_f((float)field_number(world, "height"), 1, 1e6f)};
    // A tick that has gone back means another world, or an older copy of this one.
    if (state->news.count > 0 && field_whole(message, "tick") < (int64_t)state->news.items[0].tick)
        state->news = (news_log){0};
    state->lost = (failure){0};
    keep(&state->clock, NULL);
    state->view_changed = true;
    self->frame_ms = uv_now(&state->net.loop);
    self->census_due_ms = 0;
    if (self->displaying)
        session_notify(state, THEME_GOOD, "Connected again.");
    else
        start_display(self);
}

// A change holds only what has changed since the welcome.
static void on_change(watcher *self, const json_t *message) {
    session *state = &self->state;
    json_t *role_name = json_object_get(message, "role");
    if (json_object_get(message, "renamed")) self->census_due_ms = 0; // and the names that Tab offers with it
    json_object_set(state->welcome, "programme", json_object_get(message, "programme"));
    if (!role_name || json_equal(role_name, json_object_get(state->welcome, "role"))) return;
    json_object_set(state->welcome, "role", role_name);
    session_notify(state, THEME_WARNING, "Your role is now %s.", field_text(message, "role"));
}

static void on_message(void *context, const json_t *message) {
    watcher *self = context;
    const char *type = field_text(message, "type");
    const json_t *budget = json_object_get(message, "budget");
    failure refusal;
    self->picture_due_ms = 0;
    if (strcmp(type, "welcome") == 0)
        on_welcome(self, message);
    else if (strcmp(type, "change") == 0)
        on_change(self, message);
    else if (strcmp(type, "clock") == 0)
        keep(&self->state.clock, message);
    else if (message_read_error(message, &refusal))
        session_notify(&self->state, THEME_BAD, "%s", refusal.message);
    else if (strcmp(type, "result") == 0 && json_is_object(budget))
        session_notify(&self->state, THEME_GOOD, "%s  %.0f of %.0f points left.", field_text(message, "text"),
                       floor(field_number(budget, "left")), field_number(budget, "size"));
    else if (strcmp(type, "result") == 0)
        session_notify(&self->state, THEME_GOOD, "%s", field_text(message, "text"));
}

static void on_frame(void *context) {
    watcher *self = context;
    self->frame_ms = uv_now(&self->state.net.loop);
}

static void on_lost(void *context, const failure *why) {
    watcher *self = context;
    self->state.lost = *why;
    if (self->displaying) return;
    self->fatal = *why;
    uv_stop(&self->state.net.loop);
}

static void release(watcher *self) {
    session *state = &self->state;
    display_close();
    uv_close((uv_handle_t *)&self->picture_timer, NULL);
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++) uv_close((uv_handle_t *)&self->signals[i], NULL);
    sheet_close(&state->page);
    clip_player_stop(&state->clips);
    stream_client_destroy(state->stream);
    http_client_destroy(state->http);
    network_close(&state->net);

    json_t *kept[] = {state->welcome, state->clock, state->catalog, state->census};
    for (size_t i = 0; i < COUNT_OF(kept); i++) json_decref(kept[i]);
    buffer_free(&self->census_path);
    prompt_free(&state->line);
    canvas_free(&state->water);
    screen_free(&state->picture);
}

static bool run_watch(invocation *call, failure *why) {
    if (call->json || !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return invocation_misuse(call, why, "watch draws on a terminal; for a script, use 'shoal status --json'");
    watcher self = {.state = {.call = call, .budget = -1, .line.program = call->line.program}};
    session *state = &self.state;
    if (!network_open(&state->net, call, why)) return false;
    uv_timer_init(&state->net.loop, &self.picture_timer);
    self.picture_timer.data = &self;
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++) {
        uv_signal_init(&state->net.loop, &self.signals[i]);
        self.signals[i].data = &self;
    }
    state->http = http_client_create(&state->net);
    state->stream = stream_client_create(&state->net, (stream_listener){on_message, on_frame, on_lost, &self});

    uv_run(&state->net.loop, UV_RUN_DEFAULT);
    release(&self);
    *why = self.fatal;
    return !self.fatal.message[0];
}

// One word alone is a species, unless it is a share of the sea.
static bool expand_watch(invocation *call, failure *why) {
    static const command_argument x_rules = {.name = "x", .type = ARGUMENT_COORDINATE};
    const char *first = invocation_text(call, "x");
    if (!first) return true;
    if (invocation_has(call, "follow")) return fail(why, FAILURE_BAD_REQUEST, "give a place or a species, not both");
    if (!invocation_has(call, "y") && first[strlen(first) - 1] != '%') {
        json_object_set(call->args, "follow", json_object_get(call->args, "x"));
        return json_object_del(call->args, "x") == 0;
    }
    return json_object_set_new(call->args, "x", command_parse_argument(&x_rules, first, why)) == 0;
}

static const command_argument y_rules = {.name = "y", .type = ARGUMENT_COORDINATE};
static const command_argument zoom_rules = {.name = "zoom", .type = ARGUMENT_NUMBER, .least = 0.001, .most = 20};

const subcommand watch_subcommand = {
    .syntax =
        {.name = "watch",
         .help = "Show the live aquarium in the terminal",
         .details =
             "It starts with the best thing happening, and reconnects by itself. 'shoal watch SPECIES' is short for "
             "--follow. It looks best in a UTF-8 locale with "
             "COLORTERM=truecolor.",
         .example = "watch 50% 90% --zoom 4",
         .parameters =
             {
                 {.name = "x", .help = "where to look, in units or as 50%", .positional = true, .catalog = "species"},
                 {.name = "y",
                  .help = "how deep, in units or as 50%",
                  .positional = true,
                  .with_previous = true,
                  .read = parameter_read_by_rules,
                  .rules = &y_rules},
                 {.name = "follow",
                  .value = "SPECIES",
                  .help = "keep one of a living species in view",
                  .catalog = "species"},
                 {.name = "zoom",
                  .help = "how close; at 1, a column is 8 units",
                  .read = parameter_read_by_rules,
                  .rules = &zoom_rules},
                 {.name = "budget",
                  .value = "BYTES",
                  .help = "the most to take from the server each second",
                  .type = PARAMETER_WHOLE},
                 {.name = "clip", .value = "ID", .help = "first play one of `shoal clips`", .type = PARAMETER_WHOLE},
                 {.name = "ascii", .help = "draw with plain ASCII", .type = PARAMETER_SWITCH},
             }},
    .run = run_watch,
    .subject = TOPIC_LOOKING,
    .keys = watch_keys,
    .expand = expand_watch,
};
