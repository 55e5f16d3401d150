#include "client/terminal/watch/clip_player.h"

#include "client/terminal/text/fields.h"
#include "common/memory.h"
#include "protocol/message.h"

#include <stdlib.h>
#include <string.h>

#define TICKS_PER_MS 0.06f
enum { REEL_CLIPS = 10 };

static void drop_recording(clip_player *self) {
    if (self->download) fclose(self->download);
    if (self->decoder) frame_decoder_destroy(self->decoder);
    free(self->recording);
    *self = (clip_player){.http = self->http, .clips = self->clips, .trouble = self->trouble};
}

// The HTTP client outlives this, since one of its own answers may be the caller.
static void end(clip_player *self, const failure *why) {
    if (why) self->trouble = *why;
    drop_recording(self);
    json_decref(self->clips);
    self->clips = NULL;
}

void clip_player_stop(clip_player *self) {
    if (self->http) http_client_destroy(self->http);
    self->http = NULL;
    end(self, NULL);
}

static void on_recording(void *context, json_t *answer, const failure *why) {
    clip_player *self = context;
    fclose(self->download);
    self->download = NULL;
    if (answer)
        self->decoder = frame_decoder_create();
    else
        end(self, why);
    json_decref(answer);
}

static void fetch_recording(clip_player *self) {
    drop_recording(self);
    snprintf(self->path, sizeof self->path, "/api/recordings/%lld",
             (long long)field_whole(json_array_get(self->clips, 0), "id"));
    self->download = memory_required(open_memstream(&self->recording, &self->size));
    http_client_start(self->http, (http_request){self->path, .destination = self->download, .on_answer = on_recording,
                                                 .context = self});
}

static void insert_by_tick(json_t *clips, json_t *clip) {
    size_t place = 0;
    while (place < json_array_size(clips) &&
           field_whole(json_array_get(clips, place), "tick") < field_whole(clip, "tick"))
        place++;
    json_array_insert(clips, place, clip);
}

static void on_clips(void *context, json_t *answer, const failure *why) {
    clip_player *self = context;
    json_t *clip = json_object_get(answer, "clip");
    if (clip) insert_by_tick(self->clips, clip);
    FOR_EACH_ITEM(clip, json_object_get(answer, "clips")) insert_by_tick(self->clips, clip);
    if (answer && json_array_size(self->clips) == 0)
        fail(&self->trouble, FAILURE_NOT_FOUND, "nothing has been recorded in the last day");
    if (json_array_size(self->clips) == 0)
        end(self, answer ? NULL : why);
    else
        fetch_recording(self);
    json_decref(answer);
}

void clip_player_start(clip_player *self, network *net, int64_t id) {
    clip_player_stop(self);
    self->http = http_client_create(net);
    self->clips = json_array();
    if (id)
        snprintf(self->path, sizeof self->path, "/api/clips/%lld", (long long)id);
    else
        snprintf(self->path, sizeof self->path, "/api/clips?since=24h&order=best&limit=%d", REEL_CLIPS);
    http_client_start(self->http, (http_request){self->path, .on_answer = on_clips, .context = self});
}

void clip_player_skip(clip_player *self) {
    if (!self->decoder) return;
    json_array_remove(self->clips, 0);
    if (json_array_size(self->clips) > 0)
        fetch_recording(self);
    else
        end(self, NULL);
}

static float length_of(const json_t *map, const char *key) { return clamp_f((float)field_number(map, key), 1, 1e6f); }

static vec2 point_of(const json_t *map, const char *x, const char *y) {
    return (vec2){clamp_f((float)field_number(map, x), -1e6f, 1e6f), clamp_f((float)field_number(map, y), -1e6f, 1e6f)};
}

static void take_direction(clip_player *self, const json_t *message) {
    const json_t *world = json_object_get(message, "world");
    if (world) self->world = (vec2){length_of(world, "width"), length_of(world, "height")};
    if (strcmp(field_text(message, "type"), "view") != 0) return;
    vec2 corner = point_of(message, "x", "y");
    self->view =
        (rect){corner.x, corner.y, corner.x + length_of(message, "width"), corner.y + length_of(message, "height")};
    self->subject = point_of(message, "subject_x", "subject_y");
}

// Up to and including the next frame.
static bool read_step(clip_player *self, failure *why) {
    for (size_t size; self->read < self->size; self->read += size) {
        const uint8_t *bytes = (const uint8_t *)self->recording + self->read;
        if (!message_measure(bytes, self->size - self->read, &size, why)) return false;
        if (frame_is_frame(bytes, size)) {
            self->read += size;
            return frame_decoder_read(self->decoder, bytes, size, why);
        }
        json_t *message = message_from_msgpack(bytes, size, why);
        if (!message) return false;
        take_direction(self, message);
        json_decref(message);
    }
    return true;
}

const scene *clip_player_advance(clip_player *self, uint64_t now_ms, float *ticks_ahead) {
    if (!self->decoder) return NULL;
    for (;;) {
        frame_decoder_look_at(self->decoder, self->view);
        const scene *sea = frame_decoder_scene(self->decoder);
        if (frame_decoder_seq(self->decoder) == 1 && !self->began_ms) {
            self->began_ms = now_ms;
            self->first_tick = sea->tick;
        }
        *ticks_ahead = (float)(now_ms - self->began_ms) * TICKS_PER_MS - (float)(sea->tick - self->first_tick);
        if (self->began_ms && *ticks_ahead < 3 && self->world.x > 0) return sea;
        failure why;
        if (self->read == self->size) {
            clip_player_skip(self);
            return NULL;
        }
        if (!read_step(self, &why)) {
            fail(&why, why.code, "the recording is damaged");
            end(self, &why);
            return NULL;
        }
    }
}

float clip_player_progress(const clip_player *self) {
    return self->decoder ? (float)self->read / (float)(self->size + 1) : 0;
}
