#include "client/terminal/net/request.h"

#include "client/terminal/net/http_client.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uv_loop_t *loop;
    json_t *answer;
    failure why;
} outcome;

static void keep_answer(void *context, json_t *answer, const failure *why) {
    outcome *result = context;
    result->answer = answer;
    result->why = *why;
    uv_stop(result->loop);
}

static json_t *perform(const invocation *call, http_request request, failure *why) {
    network net;
    if (!network_open(&net, call, why)) return NULL;
    outcome result = {.loop = &net.loop};
    request.on_answer = keep_answer;
    request.context = &result;

    http_client *client = http_client_create(&net);
    http_client_start(client, request);
    uv_run(&net.loop, UV_RUN_DEFAULT);
    json_object_clear(call->refusal);
    json_object_update_new(call->refusal, http_client_refusal(client));
    http_client_destroy(client);
    network_close(&net);
    if (!result.answer && why) *why = result.why;
    return result.answer;
}

json_t *request_json(const invocation *call, const char *path, failure *why) {
    return perform(call, (http_request){.path = path}, why);
}

bool request_download(const invocation *call, const char *path, FILE *destination, failure *why) {
    return perform(call, (http_request){.path = path, .destination = destination}, why) != NULL;
}

json_t *request_command(const invocation *call, const char *name, json_t *args, failure *why) {
    json_t *message = json_pack("{s:s, s:O}", "name", name, "args", args);
    char *body = json_dumps(message, JSON_COMPACT);
    json_t *result = perform(call, (http_request){.path = "/api/commands", .body = body}, why);
    free(body);
    json_decref(message);
    return result;
}

void request_append_encoded(buffer *path, const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        buffer_printf(path, *c < 128 && (isalnum(*c) || strchr("-._~", *c)) ? "%c" : "%%%02X", *c);
}
