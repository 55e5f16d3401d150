#include "server/app/endpoints/news_followers.h"

#include "common/history/question.h"
#include "common/memory.h"
#include "common/name.h"
#include "common/number.h"
#include "protocol/refusal.h"
#include "server/app/reports/json_values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define NEWS_PATH "/api/news"
#define PAGE_ITEMS "50"

enum { MOST_FOLLOWERS = 500, POLL_MS = 250, POLLS_BETWEEN_SIGNS_OF_LIFE = 60, RECONNECT_MS = 1000 };

struct news_follower {
    TAILQ_ENTRY(news_follower) turn;
    news_followers *owner;
    net_request *request;
    const char *kind; // the only one that it wants, or NULL
    int64_t after;    // the last id that it has had or passed over
    bool started;     // it has been answered, and `after` is known
    bool ready;       // for another part
    bool rests;       // until the next poll, since there was nothing more
    bool knows_place; // it has been told an id to come back with
    uint32_t quiet_polls;
};

static void ask_next(news_followers *self);

static void forget(void *follower) {
    news_follower *self = follower;
    TAILQ_REMOVE(&self->owner->all, self, turn);
    self->owner->count--;
    free(self);
}

static void send_part(news_follower *self, const void *bytes, size_t size) {
    self->ready = false;
    self->quiet_polls = 0;
    net_add_part(self->request, bytes, size);
}

// With no data it is no event, but it moves the place that a browser will come back with.
static void send_place(news_follower *self) {
    char text[64];
    int length = snprintf(text, sizeof text, "retry: %d\nid: %" PRId64 "\n\n", RECONNECT_MS, self->after);
    self->knows_place = true;
    send_part(self, text, (size_t)length);
}

static void want_part(void *follower) {
    news_follower *self = follower;
    self->ready = true;
    if (self->knows_place)
        ask_next(self->owner);
    else
        send_place(self);
}

// It may be gone when this returns.
static void start(news_follower *self, int64_t after) {
    self->after = after;
    self->started = true;
    net_response response = {.status = 200, .content_type = "text/event-stream", .size = NET_ENDLESS};
    net_respond_in_parts(self->request, response, (net_part_source){self, want_part, forget});
}

static void refuse(news_follower *self, const failure *why) {
    net_refuse(self->request, why);
    forget(self);
}

static int64_t id_at(const json_t *object, const char *key) { return json_integer_value(json_object_get(object, key)); }

static void start_newcomer(news_follower *self, const json_t *page) {
    const json_t *first = json_array_get(json_object_get(page, "news"), 0);
    bool has_start = self->owner->question.parameter_count > 1;
    start(self, has_start && first ? id_at(first, "id") - 1 : id_at(page, "last"));
}

// An id beyond the last is from before a backup was restored, so it goes on from the last.
static void deliver(news_follower *self, const json_t *page) {
    const json_t *items = json_object_get(page, "news");
    buffer part = {0};
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        if (self->kind && strcmp(self->kind, json_text_at(item, "kind")) != 0) continue;
        buffer_printf(&part, "id: %" PRId64 "\ndata: ", id_at(item, "id"));
        message_to_json(item, &part);
        buffer_printf(&part, "\n\n");
    }
    self->rests = !id_at(page, "next");
    self->after = id_at(page, self->rests ? "last" : "next");
    if (part.size > 0) send_part(self, part.bytes, part.size);
    buffer_free(&part);
}

static void on_answer(net_request *question, net_response response, int file) {
    (void)file;
    news_followers *self = (news_followers *)((char *)question - offsetof(news_followers, question));
    json_t *page = json_loadb(response.bytes, response.size, 0, NULL);
    if (response.owns_bytes) free((void *)response.bytes);
    failure why;
    fail(&why, FAILURE_UNAVAILABLE, "the server is stopping");
    bool answered = !message_read_error(page, &why) && page && !self->stopped;
    if (self->newcomer && answered)
        start_newcomer(self->newcomer, page);
    else if (self->newcomer)
        refuse(self->newcomer, &why);
    for (news_follower *each = TAILQ_FIRST(&self->all); each && !self->newcomer; each = TAILQ_NEXT(each, turn)) {
        each->rests |= !answered;
        if (answered && each->ready && each->after == self->after) deliver(each, page);
    }
    json_decref(page);
    self->newcomer = NULL;
    self->is_asking = false;
    ask_next(self);
}

static void add_parameter(net_request *question, const char *name, const char *value) {
    if (value && *value) question->parameters[question->parameter_count++] = (net_parameter){name, value};
}

static void ask_next(news_followers *self) {
    if (self->is_asking || self->stopped) return;
    news_follower *next = TAILQ_FIRST(&self->all);
    while (next && next->started && (!next->ready || next->rests)) next = TAILQ_NEXT(next, turn);
    if (!next) return;
    TAILQ_REMOVE(&self->all, next, turn);
    TAILQ_INSERT_TAIL(&self->all, next, turn);
    self->question = (net_request){.path = NEWS_PATH, .address = "followers of the news", .answer = on_answer};
    add_parameter(&self->question, "limit", next->started ? PAGE_ITEMS : "1");
    if (next->started) {
        snprintf(self->after_text, sizeof self->after_text, "%" PRId64, self->after = next->after);
        add_parameter(&self->question, "after", self->after_text);
    } else {
        self->newcomer = next;
        add_parameter(&self->question, "after", net_request_parameter(next->request, "after"));
        add_parameter(&self->question, "since", net_request_parameter(next->request, "since"));
    }
    self->is_asking = true;
    self->ask(self->context, &self->question);
}

static void on_poll(uv_timer_t *timer) {
    news_followers *self = timer->data;
    for (news_follower *each = TAILQ_FIRST(&self->all); each; each = TAILQ_NEXT(each, turn)) {
        each->rests = false;
        if (each->ready && ++each->quiet_polls >= POLLS_BETWEEN_SIGNS_OF_LIFE) send_place(each);
    }
    if (self->count == 0) uv_timer_stop(timer);
    ask_next(self);
}

static bool read_request(const net_request *request, const char **kind, double *last_id, failure *why) {
    for (size_t i = 0; i < request->parameter_count; i++) {
        const char *name = request->parameters[i].name;
        if (strcmp(name, "since") != 0 && strcmp(name, "after") != 0 && strcmp(name, "kind") != 0)
            return fail(why, FAILURE_BAD_REQUEST,
                        "a parameter of the stream must be since, after or kind, in small letters");
    }
    const char *typed = net_request_parameter(request, "kind"), *id = request->last_event_id;
    int choice = typed && *typed ? name_choose(typed, history_news_kinds, "kind", why) : 0;
    if (choice < 0) return false;
    if (typed && *typed) *kind = history_news_kinds[choice];
    return !id || !*id || (number_read_whole(id, last_id, NULL) && *last_id >= 0 && *last_id < 0x1p53) ||
           fail(why, FAILURE_BAD_REQUEST, "Last-Event-ID must be an id that this stream gave");
}

bool news_followers_answer(news_followers *self, net_request *request) {
    if (request->is_post || !request->accepts_events || strcmp(request->path, NEWS_PATH) != 0) return false;
    const char *kind = NULL;
    double last_id = -1;
    failure why;
    fail(&why, FAILURE_UNAVAILABLE, "%u already follow the news here; try later, or ask without the stream",
         self->count);
    refuse_as(&why, "busy");
    if (self->count == MOST_FOLLOWERS || self->stopped || !read_request(request, &kind, &last_id, &why)) {
        net_refuse(request, &why);
        return true;
    }
    news_follower *follower = memory_zeroed(1, sizeof *follower);
    *follower = (news_follower){.owner = self, .request = request, .kind = kind};
    TAILQ_INSERT_TAIL(&self->all, follower, turn);
    if (self->count++ == 0) uv_timer_start(&self->poll, on_poll, POLL_MS, POLL_MS);
    if (last_id >= 0)
        start(follower, (int64_t)last_id);
    else
        ask_next(self);
    return true;
}

void news_followers_start(news_followers *self, uv_loop_t *loop, void (*ask)(void *context, net_request *request),
                          void *context) {
    *self = (news_followers){.ask = ask, .context = context};
    TAILQ_INIT(&self->all);
    uv_timer_init(loop, &self->poll);
    self->poll.data = self;
}

void news_followers_stop(news_followers *self) {
    failure why;
    fail(&why, FAILURE_UNAVAILABLE, "the server is stopping");
    self->stopped = true;
    uv_close((uv_handle_t *)&self->poll, NULL);
    for (news_follower *each = TAILQ_FIRST(&self->all), *next = NULL; each; each = next) {
        next = TAILQ_NEXT(each, turn);
        if (each->started)
            net_add_part(each->request, NULL, 0);
        else if (each != self->newcomer)
            refuse(each, &why);
    }
}
