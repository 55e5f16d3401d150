#include "client/terminal/history/source.h"

#include "client/terminal/commands/commands.h"
#include "client/terminal/history/times.h"
#include "client/terminal/net/request.h"
#include "client/terminal/text/output.h"
#include "common/memory.h"

#include <stdlib.h>

bool source_open(source *self, invocation *call, failure *why) {
    return times_resolve(call, why) && source_open_as_typed(self, call, why);
}

bool source_open_as_typed(source *self, invocation *call, failure *why) {
    const char *file = invocation_text(call, "db");
    const char *unused = call->url ? "url" : call->token_file ? "token-file" : call->ca_file ? "ca-file" : NULL;
    // The sheets of `shoal watch` pass these on to every command.
    if (file && unused && !getenv(OUTPUT_COLUMNS_VARIABLE))
        output_remark("--%s is ignored: --db needs no server", unused);
    *self = (source){.call = call, .file = file ? history_open(file, why) : NULL};
    if (file && !self->file) return false;
    self->query = json_object();
    return true;
}

void source_close(source *self) {
    history_close(self->file);
    json_decref(self->query);
}

void source_set(source *self, const char *name, const char *value) {
    if (value)
        json_object_set_new(self->query, name, json_string_nocheck(value));
    else
        json_object_del(self->query, name);
}

void source_set_whole(source *self, const char *name, int64_t value) {
    json_object_set_new(self->query, name, json_sprintf("%lld", (long long)value));
}

void source_forward(source *self, const char *const *names) {
    for (; *names; names++) {
        const json_t *value = json_object_get(self->call->args, *names);
        if (json_is_integer(value))
            source_set_whole(self, *names, json_integer_value(value));
        else
            source_set(self, *names, json_is_true(value) ? "1" : json_string_value(value));
    }
}

static bool read_file(source *self, const char *path, FILE *destination, failure *why) {
    history_parameter *parameters = memory_zeroed(json_object_size(self->query) + 1, sizeof *parameters);
    history_question question = {.path = path, .parameters = parameters};
    const char *name;
    json_t *value;
    json_object_foreach(self->query, name, value) {
        parameters[question.parameter_count++] = (history_parameter){name, json_string_value(value)};
    }
    bool answered = history_answer(self->file, &question, destination, why) != NULL;
    free(parameters);
    return answered;
}

static bool read_server(source *self, const char *path, FILE *destination, failure *why) {
    buffer target = {0};
    buffer_printf(&target, "%s", path);
    const char *name, *separator = "?";
    json_t *value;
    json_object_foreach(self->query, name, value) {
        buffer_printf(&target, "%s%s=", separator, name);
        request_append_encoded(&target, json_string_value(value));
        separator = "&";
    }
    bool answered = request_download(self->call, (const char *)target.bytes, destination, why);
    buffer_free(&target);
    return answered;
}

bool source_download(source *self, const char *path, FILE *destination, failure *why) {
    if ((self->file ? read_file : read_server)(self, path, destination, why)) return true;
    self->call->misused = why->code == FAILURE_BAD_REQUEST;
    return false;
}

json_t *source_ask(source *self, const char *path, failure *why) {
    char *text = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&text, &size);
    if (!memory) memory_exhausted();
    bool answered = source_download(self, path, memory, why);
    fclose(memory);
    json_t *answer = answered ? json_loadb(text, size, 0, NULL) : NULL;
    if (answered && !answer) fail(why, FAILURE_UNAVAILABLE, "the answer is not JSON: is that a Shoal server?");
    free(text);
    return answer;
}

bool source_run(invocation *call, json_t *(*ask)(source *from, failure *why), void (*print)(const json_t *answer),
                failure *why) {
    source from;
    if (!source_open(&from, call, why)) return false;
    json_t *answer = ask(&from, why);
    source_close(&from);
    return show_answer(call, answer, print);
}
