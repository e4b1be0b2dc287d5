#include "report/render.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <md4c-html.h>

#include "tests/support/status.h"

namespace tabiya::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kUsersText =
    "<script>a|b *c* _d_ [x](y) ![x](y) `e` ~~f~~ {{x}} {{body}} {{>code}} &amp; \\\"\n\n# g #";
constexpr const char* kUsersTextAsHtml = "&lt;script&gt;a|b *c* _d_ [x](y) ![x](y) `e` ~~f~~ {{x}} "
                                         "{{body}} {{&gt;code}} &amp;amp; \\&quot;  # g #";

std::string MarkdownOf(std::string_view text, const Object& values) {
  return Must(Render(text, values, "markdown"));
}

// What a reader of Markdown such as GitHub shows.
std::string AsViewed(const std::string& markdown) {
  std::string html;
  const auto append = [](const char* text, MD_SIZE size, void* to) {
    static_cast<std::string*>(to)->append(text, size);
  };
  EXPECT_EQ(md_html(markdown.data(), markdown.size(), append, &html, MD_DIALECT_GITHUB, 0), 0);
  return html;
}

TEST(RenderTest, UsersTextStaysTextInEveryBlockOfBothFormats) {
  const char* text = "# {{x}}\n\nSee {{x}}\n\n- Item {{x}}\n\n{{#table}}{{>table}}{{/table}}\n\n"
                     "{{>code}}\n";
  const Object values = {{"x", kUsersText},
                         {"table", Table{{"a", kUsersText}, {{"b", kUsersText}}}},
                         {"lines", Object::array({kUsersText})}};
  const std::string shown = kUsersTextAsHtml;
  for (const std::string& html :
       {Must(Render(text, values, "html")), AsViewed(MarkdownOf(text, values))}) {
    for (const std::string& part :
         {"<h1>" + shown + "</h1>", "<p>See " + shown + "</p>", "<li>Item " + shown + "</li>",
          "<th>" + shown + "</th>", "<td>" + shown + "</td>", "<code>" + shown + "\n</code>"})
      EXPECT_THAT(html, HasSubstr(part));
    EXPECT_THAT(html, Not(HasSubstr("<script")));
  }
}

TEST(RenderTest, UsersTextStaysTextWhereThePageHasHtmlOfItsOwn) {
  const std::string page = Must(
      Render("# {{steps}}\n\n{{>board}}\n", {{"steps", "</title>*\""}, {"svg", "<svg/>"}}, "html"));
  EXPECT_THAT(page, HasSubstr("<title>&#60;/title&#62;&#42;&#34;</title>"));
  EXPECT_THAT(page, HasSubstr("<svg/><figcaption>&#60;/title&#62;&#42;&#34;</figcaption>"));
}

TEST(RenderTest, AHeatMapIsShadedInHtmlAndATableInMarkdown) {
  const Object map = Object::parse(
      R"({"columns": ["a"], "rows": [{"label": "king", "cells": [{"text": "7", "heat": 0.25}]}]})");
  EXPECT_EQ(MarkdownOf("{{>heat_map}}\n", map), "|  | a |\n| --- | --- |\n| king | 7 |\n");
  EXPECT_THAT(Must(Render("# T\n\n{{>heat_map}}\n", map, "html")),
              HasSubstr(R"(<tr><th>king</th><td style="--heat:0.25">7</td></tr>)"));
}

TEST(RenderTest, AnIndentedLineContinuesTheOneBefore) {
  EXPECT_EQ(MarkdownOf("It has\n  {{n}} games.\n\n    code\n", {{"n", 12345}}),
            "It has 12,345 games.\n\n    code\n");
}

TEST(RenderTest, WhatIsEmptyLeavesNeitherAHeadingNorAGap) {
  const char* text = "# T\n\n## A\n\n{{#text}}x{{/text}}\n\n{{#table}}x{{/table}}\n\n"
                     "{{#any_none}}x{{/any_none}}\n\n## B\n\n{{#any_two}}y{{/any_two}}\n";
  EXPECT_EQ(MarkdownOf(text, {{"text", ""},
                              {"table", Table{{"heading"}}},
                              {"none", Object::array()},
                              {"two", {1, 2}}}),
            "# T\n\n## B\n\ny\n");
}

TEST(RenderTest, CodeKeepsItsBlankLines) {
  EXPECT_EQ(MarkdownOf("{{>code}}\n", {{"lines", {"a", "", "", "  b"}}}), "    a\n\n\n      b\n");
}

TEST(RenderTest, AMistakeInATemplateIsNamed) {
  for (const char* text : {"{{typo}}", "{{#typo}}x{{/typo}}", "{{>typo}}", "{{#typo}}"})
    EXPECT_THAT(Render(text, {{"n", 1}}, "markdown").status().ToString(), HasSubstr("typo"));
}

TEST(RenderTest, AValueIsNeverTakenForAPartial) {
  EXPECT_FALSE(Render("{{>name}}", {{"name", "x"}}, "markdown").ok());
}

TEST(RenderTest, PlainLinesAreNotEscaped) {
  EXPECT_THAT(Must(RenderLines("a\n  {{x}}\n\nb\n", {{"x", "<*>\n"}})), ElementsAre("a <*> ", "b"));
}

}  // namespace
}  // namespace tabiya::report
