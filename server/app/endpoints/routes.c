#include "server/app/endpoints/routes.h"

#include "client/web/embed/web_files.h"
#include "common/history/history.h"
#include "common/memory.h"
#include "common/name.h"
#include "common/number.h"
#include "common/spelling.h"
#include "protocol/post_body.h"
#include "protocol/refusal.h"
#include "server/app/reports/catalog.h"
#include "server/app/reports/json_values.h"
#include "server/app/reports/metrics.h"
#include "server/app/reports/world_reports.h"

#include <string.h>

enum { MOST_OPEN_EXPORTS = 4 }; // each holds its room on the disk until it has been read

bool routes_answer_page(net_request *request) {
    const web_file *file = request->is_post ? NULL : web_file_find(request->path);
    if (!file) return false;
    bool known = request->known_etags && strstr(request->known_etags, strchr(file->etag, '"'));
    bool gzipped = request->accepts_gzip && file->gzip_bytes;
    net_respond(request, (net_response){.status = known ? 304 : 200,
                                        .content_type = file->content_type,
                                        .etag = file->etag,
                                        .gzipped = gzipped,
                                        .bytes = gzipped ? file->gzip_bytes : file->bytes,
                                        .size = gzipped ? file->gzip_size : file->size});
    return true;
}

void routes_send_text(net_request *request, int status, const char *content_type, buffer text) {
    net_respond(request, (net_response){.status = status,
                                        .content_type = content_type,
                                        .bytes = text.bytes,
                                        .owns_bytes = true,
                                        .size = text.size});
}

static void send_health(routes *self, net_request *request) {
    failure why;
    bool healthy = monitor_is_healthy(self->dispatcher->monitor, &why);
    tick_loop_state clock = self->dispatcher->monitor->clock->state;
    const char *note = clock.paused ? " (paused)" : clock.resting ? " (resting)" : clock.slowed ? " (slowed)" : "";
    buffer text = {0};
    buffer_printf(&text, "%s%s\n", healthy ? "ok" : "failing: ", healthy ? note : why.message);
    routes_send_text(request, healthy ? 200 : 503, ROUTES_PLAIN_TEXT, text);
}

// A request on its way through a route. A route answers it and returns true, or refuses by returning false.
typedef struct {
    routes *routes;
    hosted_world *hosted;
    net_request *request;
    caller *caller;
    failure why;
} routed_request;

static bool send_report(routed_request *self, json_t *report) {
    if (report) net_respond_json(self->request, report);
    return report != NULL;
}

static bool get_metrics(routed_request *self) {
    buffer text = {0};
    metrics_print_world(self->routes->dispatcher->monitor, &text);
    metric waiting = {"shoal_history_requests",
                      "Questions about the history, and downloads, that wait or are under way.",
                      (double)history_queue_length(self->routes->history)};
    metrics_print(&waiting, 1, &text);
    routes_send_text(self->request, 200, METRICS_CONTENT_TYPE, text);
    return true;
}

static bool get_status(routed_request *self) {
    return send_report(self, monitor_status(self->routes->dispatcher->monitor));
}

static bool get_catalog(routed_request *self) { return send_report(self, catalog_describe(self->hosted)); }

static bool get_exhibit(routed_request *self) {
    return send_report(self, json_incref(self->hosted->exhibit.description));
}

// As a download, so that a picture which holds a script is never opened as a page of this site.
static bool get_logo(routed_request *self) {
    const exhibit *shown = &self->hosted->exhibit;
    if (!shown->logo_type) return fail(&self->why, FAILURE_NOT_FOUND, "this exhibit has no logo");
    net_respond(self->request, (net_response){.status = 200,
                                              .content_type = shown->logo_type,
                                              .file_name = shown->logo_name,
                                              .bytes = shown->logo.bytes,
                                              .size = shown->logo.size});
    return true;
}

static bool get_settings(routed_request *self) {
    const char *key = net_request_parameter(self->request, "key");
    return send_report(self, settings_describe(self->hosted->settings, key, &self->why));
}

// The whole world, but for the parameters given.
static bool read_area(routed_request *self, rect *area) {
    static const char *const names[] = {"x", "y", "width", "height"};
    sim_summary summary = sim_summarise(self->hosted->world);
    double values[] = {0, 0, summary.width, summary.height};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = net_request_parameter(self->request, names[i]);
        if (text && (!number_read(text, &values[i], NULL, NULL) || fabs(values[i]) > 1e7 || (i >= 2 && values[i] <= 0)))
            return fail(&self->why, FAILURE_BAD_REQUEST, "%s must be a %snumber of units, up to 10000000", names[i],
                        i >= 2 ? "positive " : "");
    }
    *area = (rect){values[0], values[1], values[0] + values[2], values[1] + values[3]};
    return true;
}

static bool get_objects(routed_request *self) {
    rect area = {0};
    const char *kind = net_request_parameter(self->request, "kind");
    return read_area(self, &area) && send_report(self, report_objects(self->hosted->world, area, kind, &self->why));
}

static bool get_backup(routed_request *self) {
    if (!access_check_role(self->routes->dispatcher->access, self->caller, ROLE_OPERATOR, "backup", &self->why))
        return false;
    history_queue_back_up(self->routes->history, self->request);
    return true;
}

static bool get_history(routed_request *self) {
    const monitor *watch = self->routes->dispatcher->monitor;
    if (self->caller->granted != ROLE_OPERATOR && history_queue_is_download(self->request->path) &&
        net_server_statistics(watch->net).downloads + watch->gateways.downloads >= MOST_OPEN_EXPORTS)
        return fail(&self->why, FAILURE_UNAVAILABLE, "other exports are being downloaded; try again shortly") ||
               refuse_as(&self->why, "busy");
    history_queue_ask(self->routes->history, self->request);
    return true;
}

#define RECORDINGS "/api/recordings/"

static bool get_recording(routed_request *self) {
    int64_t clip = 0;
    if (!name_read_id(self->request->path + strlen(RECORDINGS), &clip) || clip <= 0)
        return fail(&self->why, FAILURE_NOT_FOUND, RECORDINGS " takes the id of a clip");
    history_queue_send_recording(self->routes->history, self->request, clip);
    return true;
}

static void send_result(void *request, json_t *result) { net_respond_json(request, result); }

static void post_command(routes *self, net_request *request, caller *who) {
    failure why;
    json_t *message = post_body_read(&request->body, request->charset, &why);
    if (message)
        dispatcher_submit(self->dispatcher, who, message, send_result, request);
    else
        net_respond_json(request, message_refusal(&why));
    json_decref(message);
}

static bool follow_route(routed_request *self) {
    static const struct {
        const char *path;
        bool (*get)(routed_request *);
    } table[] = {
        {"/metrics", get_metrics},       {"/api/status", get_status},   {"/api/catalog", get_catalog},
        {"/api/settings", get_settings}, {"/api/objects", get_objects}, {"/api/backup", get_backup},
        {"/api/exhibit", get_exhibit},   {EXHIBIT_LOGO_PATH, get_logo},
    };
    const char *path = self->request->path;
    if (history_has_route(path)) return get_history(self);
    if (strncmp(path, RECORDINGS, strlen(RECORDINGS)) == 0) return get_recording(self);
    if (strcmp(path, "/api/commands") == 0) return fail(&self->why, FAILURE_BAD_REQUEST, "commands are sent by POST");
    if (strcmp(path, "/ws") == 0) return fail(&self->why, FAILURE_BAD_REQUEST, "/ws is a WebSocket");
    spelling typed = spelling_of(path);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (strcmp(path, table[i].path) == 0) return table[i].get(self);
        spelling_consider(&typed, table[i].path);
    }
    return fail(&self->why, FAILURE_NOT_FOUND, "there is nothing at %.200s%s", path, spelling_hint(&typed));
}

// HTTP has no lasting connection, so all of an address's requests are one caller. Sessions have the lower actors.
static caller caller_at(access_control *access, const char *address) {
    uint32_t hash = 0;
    for (const char *letter = address; *letter; letter++) hash = 131 * hash + (unsigned char)*letter;
    return (caller){.actor = hash | 1u << 31, .account = accounts_of_requests(&access->accounts, address)};
}

static bool answer_caller(routed_request *self) {
    access_control *access = self->routes->dispatcher->access;
    if (!access_identify(access, self->caller, self->request->token, &self->why)) return false;
    if (self->request->is_post) {
        if (strcmp(self->request->path, "/api/commands") != 0)
            return fail(&self->why, FAILURE_NOT_FOUND, "only /api/commands takes a POST");
        post_command(self->routes, self->request, self->caller);
        return true;
    }
    if (!access_begin_work(access, self->caller, &self->why)) return false;
    bool answered = follow_route(self);
    access_end_work(access, self->caller);
    return answered;
}

void routes_answer(routes *self, net_request *request) {
    caller who = caller_at(self->dispatcher->access, request->address);
    routed_request asking = {self, self->dispatcher->hosted, request, .caller = &who};
    if (!request->is_post && strcmp(request->path, "/healthz") == 0)
        send_health(self, request);
    else if (!answer_caller(&asking))
        net_respond_json(request, request->is_post ? message_refusal(&asking.why) : message_error(&asking.why));
}
