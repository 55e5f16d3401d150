// What the report takes from the viewer. client/web/embed/report.mjs writes these when Shoal is built.
#pragma once

extern const char report_script[], report_style[];
// JSON, by language: the page's texts by key, and the forms of dates and numbers.
extern const char report_texts[], report_formats[];
// JSON, by language: the usual founders' names.
extern const char report_founders[];
