/* The style sheet of the HTML report, which also does its filtering and draws its diagrams. */
#ifndef REPORT_HTML_STYLE_H
#define REPORT_HTML_STYLE_H

extern const char html_style[];

#endif
