#include "protocol/post_body.h"

#include <iconv.h>
#include <stdio.h>
#include <string.h>

enum { MOST_UTF8_FOR_A_BYTE = 3, LONGEST_CHARSET = 40 };

static bool starts_with(const buffer *text, const char *start) {
    return text->size >= strlen(start) && memcmp(text->bytes, start, strlen(start)) == 0;
}

static json_t *read_utf8(const buffer *text, failure *why) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t skipped = starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
    return message_from_json(skipped ? text->bytes + skipped : text->bytes, text->size - skipped, why);
}

static json_t *read_in(const buffer *body, const char *charset, failure *why) {
    char name[LONGEST_CHARSET];
    charset += *charset == '"';
    snprintf(name, sizeof name, "%.*s", (int)strcspn(charset, "\"; /"), charset);
    buffer text = {0};
    size_t unread = body->size, room = MOST_UTF8_FOR_A_BYTE * body->size;
    char *from = (char *)body->bytes, *to = (char *)buffer_reserve(&text, room);
    iconv_t converter = iconv_open("UTF-8", name);
    bool is_known = (intptr_t)converter != -1;
    bool converted = is_known && iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    if (is_known) iconv_close(converter);
    text.size = (size_t)(to - (char *)text.bytes);
    json_t *message = converted ? read_utf8(&text, why) : NULL;
    if (!converted) fail(why, FAILURE_BAD_REQUEST, "the body cannot be read as %s; send JSON in UTF-8", name);
    buffer_free(&text);
    return message;
}

// NULL if nothing suggests itself.
static const char *likely_slip(const buffer *body, const failure *why) {
    if (memchr(body->bytes, '\0', body->size) || strstr(why->message, "unable to decode"))
        return "it is not UTF-8, so name its encoding as in Content-Type: application/json; charset=windows-1252";
    if (starts_with(body, "'") || (starts_with(body, "{") && !memchr(body->bytes, '"', body->size)))
        return "JSON needs double quotes, which a Windows shell strips unless each is written \\\"";
    if (!starts_with(body, "{") && memchr(body->bytes, '=', body->size))
        return "it looks like a form, so send {\"name\": ..., \"args\": {...}} instead";
    return NULL;
}

json_t *post_body_read(const buffer *body, const char *charset, failure *why) {
    json_t *message = read_utf8(body, why);
    if (message || body->size == 0) return message;
    if (starts_with(body, "\xff\xfe") || starts_with(body, "\xfe\xff")) return read_in(body, "UTF-16", why);
    if (charset && !strcasestr(charset, "utf-8") && (message = read_in(body, charset, why))) return message;
    const char *slip = likely_slip(body, why);
    if (slip) fail(why, why->code, "%s; %s", why->message, slip);
    return NULL;
}
