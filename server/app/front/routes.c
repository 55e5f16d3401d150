#include "server/app/front/routes.h"

#include "client/web/embed/web_files.h"
#include "common/history/history.h"
#include "common/memory.h"
#include "common/number.h"
#include "common/spelling.h"
#include "server/app/world/json_values.h"
#include "server/app/world/reports.h"

#include <string.h>
#include <strings.h>

enum { MOST_OPEN_EXPORTS = 4 }; // each holds its room on the disk until it has been read

// Whether `url` starts with the whole of `origin`.
static bool is_at_origin(const char *url, const char *origin) {
    return strncasecmp(url, origin, strlen(origin)) == 0 && strchr("/, ", url[strlen(origin)]);
}

bool routes_trust_origin(const settings *chosen, const char *origin) {
    const char *authority = strstr(origin, "://");
    bool is_site = authority && authority[3] && !strpbrk(authority + 3, "/, ");
    if (is_site && is_at_origin(settings_text(chosen, SETTING_PUBLIC_URL), origin)) return true;
    for (const char *entry = settings_text(chosen, SETTING_ORIGINS); *entry; entry += strcspn(entry, ", ")) {
        entry += strspn(entry, ", ");
        if (*entry == '*' || (is_site && is_at_origin(entry, origin))) return true;
    }
    return false;
}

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
    bool healthy = monitor_is_healthy(self->monitor, &why);
    ticker_state clock = self->monitor->ticker->state;
    const char *note = clock.paused ? " (paused)" : clock.resting ? " (resting)" : clock.slowed ? " (slowed)" : "";
    buffer text = {0};
    buffer_printf(&text, "%s%s\n", healthy ? "ok" : "failing: ", healthy ? note : why.message);
    routes_send_text(request, healthy ? 200 : 503, ROUTES_PLAIN_TEXT, text);
}

// A request on its way through a route. A route answers it and returns true, or refuses by returning false.
typedef struct {
    routes *routes;
    aquarium *tank;
    net_request *request;
    caller *caller;
    failure why;
} visit;

static bool send_report(visit *self, json_t *report) {
    if (report) net_respond_json(self->request, report);
    return report != NULL;
}

static bool get_metrics(visit *self) {
    buffer text = {0};
    monitor_metrics(self->routes->monitor, &text);
    routes_send_text(self->request, 200, METRICS_CONTENT_TYPE, text);
    return true;
}

static bool get_status(visit *self) { return send_report(self, monitor_status(self->routes->monitor)); }

static bool get_catalog(visit *self) { return send_report(self, report_catalog(self->tank)); }

static bool get_settings(visit *self) {
    const char *key = net_request_parameter(self->request, "key");
    return send_report(self, settings_describe(self->tank->settings, key, &self->why));
}

// The whole world, but for the parameters given.
static bool read_area(visit *self, rect *area) {
    static const char *const names[] = {"x", "y", "width", "height"};
    sim_summary summary = sim_summarise(self->tank->world);
    double values[] = {0, 0, summary.width, summary.height};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = net_request_parameter(self->request, names[i]);
        if (text && (!number_parse(text, &values[i]) || fabs(values[i]) > 1e7 || (i >= 2 && values[i] <= 0)))
            return fail(&self->why, FAILURE_BAD_REQUEST, "%s must be a %snumber of units, up to 10000000", names[i],
                        i >= 2 ? "positive " : "");
    }
    *area = (rect){values[0], values[1], values[0] + values[2], values[1] + values[3]};
    return true;
}

static bool get_objects(visit *self) {
    rect area = {0};
    const char *kind = net_request_parameter(self->request, "kind");
    return read_area(self, &area) && send_report(self, report_objects(self->tank->world, area, kind, &self->why));
}

static bool get_backup(visit *self) {
    if (!self->caller->is_operator) return fail(&self->why, FAILURE_FORBIDDEN, "a backup needs the operator's token");
    archive_back_up(self->routes->archive, self->request);
    return true;
}

static bool get_history(visit *self) {
    const monitor *watch = self->routes->monitor;
    if (!self->caller->is_operator && archive_is_download(self->request->path) &&
        net_server_statistics(watch->net).downloads + watch->gateways.downloads >= MOST_OPEN_EXPORTS)
        return fail(&self->why, FAILURE_UNAVAILABLE, "other exports are being downloaded; try again shortly");
    archive_ask(self->routes->archive, self->request);
    return true;
}

static void send_result(void *request, json_t *result) { net_respond_json(request, result); }

static void post_command(routes *self, net_request *request, caller *who) {
    failure why;
    json_t *message = message_from_json(request->body.bytes, request->body.size, &why);
    if (message)
        desk_submit(self->desk, who, message, send_result, request);
    else
        net_respond_json(request, message_refusal(&why));
    json_decref(message);
}

static bool follow_route(visit *self) {
    static const struct {
        const char *path;
        bool (*get)(visit *);
    } table[] = {
        {"/metrics", get_metrics},       {"/api/status", get_status},   {"/api/catalog", get_catalog},
        {"/api/settings", get_settings}, {"/api/objects", get_objects}, {"/api/backup", get_backup},
    };
    const char *path = self->request->path;
    if (history_has_route(path)) return get_history(self);
    if (strcmp(path, "/api/commands") == 0) return fail(&self->why, FAILURE_BAD_REQUEST, "commands are sent by POST");
    if (strcmp(path, "/ws") == 0) return fail(&self->why, FAILURE_BAD_REQUEST, "/ws is a WebSocket");
    spelling typed = spelling_of(path);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (strcmp(path, table[i].path) == 0) return table[i].get(self);
        spelling_consider(&typed, table[i].path);
    }
    return fail(&self->why, FAILURE_NOT_FOUND, "there is nothing at %.200s%s", path, spelling_hint(&typed));
}

static caller *caller_at(routes *self, const char *address) {
    uint32_t hash = 0;
    while (*address) hash = 131 * hash + (unsigned char)*address++;
    caller *found = &self->callers[hash % ROUTES_CALLERS];
    found->actor = UINT32_MAX - hash % ROUTES_CALLERS;
    return found;
}

static bool answer_caller(visit *self) {
    desk *front_desk = self->routes->desk;
    if (!desk_identify(front_desk, self->caller, self->request->token, &self->why)) return false;
    if (self->request->is_post) {
        if (strcmp(self->request->path, "/api/commands") != 0)
            return fail(&self->why, FAILURE_NOT_FOUND, "only /api/commands takes a POST");
        post_command(self->routes, self->request, self->caller);
        return true;
    }
    if (!desk_begin_work(front_desk, self->caller, &self->why)) return false;
    bool answered = follow_route(self);
    desk_end_work(front_desk, self->caller);
    return answered;
}

void routes_answer(routes *self, net_request *request) {
    visit asking = {self, self->monitor->ticker->aquarium, request, .caller = caller_at(self, request->address)};
    if (!request->is_post && strcmp(request->path, "/healthz") == 0)
        send_health(self, request);
    else if (!answer_caller(&asking))
        net_respond_json(request, request->is_post ? message_refusal(&asking.why) : message_error(&asking.why));
}
