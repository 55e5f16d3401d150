#include "client/terminal/report/markup.h"

#include <assert.h>
#include <openssl/evp.h>
#include <stdarg.h>
#include <string.h>

static void append_escaped(buffer *html, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (strchr("<>&\"'", *at))
            buffer_printf(html, "&#%d;", *at);
        else // the file may be shown on a terminal, which a control character could steer
            buffer_append(html, *at < ' ' ? (const unsigned char *)" " : at, 1);
    }
}

void markup(buffer *html, const char *format, ...) {
    va_list values;
    va_start(values, format);
    for (const char *at = format; *at; at++) {
        if (*at != '%' || *++at == '%') {
            buffer_append(html, at, 1);
        } else if (*at == 's') {
            append_escaped(html, va_arg(values, const char *));
        } else if (*at == 'd') {
            buffer_printf(html, "%d", va_arg(values, int));
        } else {
            assert(at[0] == '.' && at[2] == 'f');
            buffer_printf(html, "%.*f", at[1] - '0', va_arg(values, double));
            at += 2;
        }
    }
    va_end(values);
}

void markup_base64(buffer *html, const void *bytes, size_t size) {
    uint8_t *room = buffer_reserve(html, 4 * (size / 3 + 1) + 1);
    html->size += (size_t)EVP_EncodeBlock(room, bytes, (int)size);
}
