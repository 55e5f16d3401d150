#include "client/terminal/report/command.h"

#include "client/terminal/history/source.h"
#include "client/terminal/report/document.h"
#include "client/terminal/text/output.h"
#include "common/memory.h"

#include <stdlib.h>
#include <unistd.h>

static json_t *ask_figures(source *from, failure *why) {
    source_forward(from, (const char *const[]){"from", "to", NULL});
    json_t *figures = source_ask(from, "/api/report", why);
    json_object_clear(from->query);
    const json_t *offset = json_object_get(figures, "counted_utc_offset");
    if (from->file && json_is_integer(offset))
        output_remark(
            "the visits were counted at UTC%+g, and the report is in %s; for the exhibit's own days and hours, "
            "set TZ to its zone",
            json_number_value(offset) / 3600, field_text(figures, "zone"));
    return figures;
}

static bool download_logo(source *from, buffer *logo, failure *why) {
    char *bytes = NULL;
    FILE *memory = memory_required(open_memstream(&bytes, &logo->size));
    bool done = source_download(from, "/api/exhibit/logo", memory, why);
    fclose(memory);
    *logo = (buffer){(uint8_t *)bytes, logo->size, logo->size};
    return done;
}

// Nothing is written unless all of it can be.
static bool write_in_language(source *from, wording *words, failure *why) {
    buffer logo = {0}, html = {0};
    json_t *figures = ask_figures(from, why);
    bool is_ready = figures && (!*field_text(words->exhibit, "logo") || download_logo(from, &logo, why));
    if (is_ready) {
        document_write(&(report_page){&html, words, figures}, &logo);
        fwrite(html.bytes, 1, html.size, stdout);
    }
    json_decref(figures);
    buffer_free(&logo);
    buffer_free(&html);
    return is_ready;
}

static bool write_html(source *from, failure *why) {
    json_t *exhibit = from->file ? NULL : source_ask(from, "/api/exhibit", why);
    if (!from->file && !exhibit) return false;
    wording words;
    from->call->misused = !wording_open(&words, exhibit, invocation_text(from->call, "lang"), why);
    bool written = !from->call->misused && write_in_language(from, &words, why);
    wording_close(&words);
    json_decref(exhibit);
    return written;
}

static bool write_json(source *from, failure *why) {
    if (invocation_has(from->call, "lang")) output_remark("--lang is ignored: the figures have no language");
    json_t *figures = ask_figures(from, why);
    if (!figures) return false;
    output_json(figures);
    json_decref(figures);
    return true;
}

bool run_report(invocation *call, failure *why) {
    // The variable is set for the sheets of `shoal watch`.
    if (!call->json && (isatty(STDOUT_FILENO) || getenv(OUTPUT_COLUMNS_VARIABLE)))
        return invocation_misuse(call, why, "the report is a page of HTML; save it with: shoal report > report.html");
    source from;
    if (!source_open_as_typed(&from, call, why)) return false;
    bool written = (call->json ? write_json : write_html)(&from, why);
    source_close(&from);
    return written;
}
