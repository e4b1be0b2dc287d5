#include "report/render.h"

#include <md4c-html.h>

#include <kainjow/mustache.hpp>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "report/text.h"

namespace tabiya::report {
namespace {

namespace mustache = kainjow::mustache;

Templates CommonTemplates() {
  return {
#include "report_templates.inc"
  };
}

// What could begin or end markup within a line.
bool IsMarkup(char c) { return absl::StrContains(R"(\`*_[]<>|&~#)", c); }

std::string WithBackslashes(const std::string& text) {
  std::string escaped;
  for (char c : text) absl::StrAppend(&escaped, IsMarkup(c) ? "\\" : "", std::string{c});
  return escaped;
}

// A backslash means nothing in a block of HTML, but an entity is text both there and in Markdown.
std::string WithEntities(const std::string& text) {
  std::string escaped;
  for (char c : text)
    escaped += IsMarkup(c) || c == '"' ? absl::StrCat("&#", int{c}, ";") : std::string{c};
  return escaped;
}

mustache::data DataOf(const Object& value) {
  if (value.is_null() || value == "") return false;
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number_integer()) return Grouped(value.get<int64_t>());
  if (value.is_number()) return absl::StrCat(value.get<double>());
  if (value.is_string()) return Printable(value.get<std::string>());
  mustache::data data(value.is_array() ? mustache::data::type::list : mustache::data::type::object);
  for (const auto& [key, item] : value.items()) {
    if (value.is_array()) {
      data.push_back(DataOf(item));
      continue;
    }
    data.set(key, DataOf(item));
    if (item.is_array()) data.set("any_" + key, !item.empty());
  }
  return data;
}

// Mustache's own context passes over a misspelt name, and would take a value for a partial.
struct StrictContext : mustache::context<std::string> {
  const mustache::data* get(const std::string& name) const override {
    return Noted(name, context::get(name));
  }
  const mustache::data* get_partial(const std::string& name) const override {
    return Noted(name, partials.get(name));
  }
  const mustache::data* Noted(const std::string& name, const mustache::data* found) const {
    if (found == nullptr) missing = name;
    return found;
  }

  mustache::data partials;
  mutable std::string missing;
};

std::string Unfolded(absl::string_view text) {
  // Four spaces begin a line of code.
  return absl::StrReplaceAll(text, {{"\n    ", "\n    "}, {"\n  ", " "}});
}

absl::StatusOr<std::string> Fill(std::string_view text, const Object& values,
                                 const mustache::mustache::escape_handler& escape,
                                 const Templates& partials) {
  const mustache::data data = DataOf(values);
  StrictContext context;
  context.push(&data);
  for (const auto& [name, partial] : partials)
    context.partials.set(name, Unfolded(absl::StripSuffix(std::string(partial), "\n")));
  mustache::mustache parsed(Unfolded(std::string(text)));
  parsed.set_custom_escape(escape);
  const std::string filled = parsed.is_valid() ? parsed.render(context) : "";
  if (!parsed.is_valid()) return absl::InternalError("in a template: " + parsed.error_message());
  if (!context.missing.empty())
    return absl::InternalError("in a template: nothing is called " + Quoted(context.missing));
  return filled;
}

// Without the blank lines that skipped sections leave, or a heading that has nothing under it.
std::string Tidied(const std::string& markdown) {
  std::string text;
  std::string heading;
  bool gap = false;
  for (const std::string& line : std::vector<std::string>(absl::StrSplit(markdown, '\n'))) {
    if (line.empty()) {
      gap = !text.empty();
    } else if (line.starts_with("## ")) {
      heading = "\n" + line + "\n";
    } else {
      absl::StrAppend(&text, std::exchange(heading, ""), std::exchange(gap, false) ? "\n" : "",
                      line == "    " ? "" : line, "\n");
    }
  }
  return text;
}

// A figure and its interval stay on one line, and a long rule set may break between its options.
// md4c gives each cell a line.
std::string WithCellBreaks(const std::string& html) {
  constexpr size_t kLongestUnbroken = std::string_view("<td></td>").size() + 24;
  std::string page;
  for (std::string line : std::vector<std::string>(absl::StrSplit(html, '\n'))) {
    if (line.starts_with("<td>") && line.size() <= kLongestUnbroken) {
      if (absl::StrContains(line, ' ')) line.replace(0, 3, R"(<td class="short")");
    } else if (page.ends_with("<tr>\n") && absl::StrContains(line, '=')) {
      absl::StrReplaceAll({{":", ":<wbr>"}, {",", ",<wbr>"}, {" *", "&nbsp;*"}}, &line);
    }
    absl::StrAppend(&page, line, "\n");
  }
  return page;
}

absl::StatusOr<std::string> PageOf(const std::string& markdown) {
  std::string body;
  const auto append = [](const char* text, MD_SIZE size, void* to) {
    static_cast<std::string*>(to)->append(text, size);
  };
  if (md_html(markdown.data(), markdown.size(), append, &body, MD_FLAG_TABLES, 0) != 0)
    return absl::InternalError("md4c could not read the report");
  const std::string title = markdown.substr(0, markdown.find('\n'));
  return absl::StrReplaceAll(
      std::string(CommonTemplates().at("page")),
      {{"{{title}}", absl::StripPrefix(title, "# ")}, {"{{body}}\n", WithCellBreaks(body)}});
}

}  // namespace

absl::StatusOr<std::string> Render(std::string_view markdown, const Object& values,
                                   const std::string& format, Templates partials) {
  const bool html = format == "html";
  Object all = values;
  all["html"] = html;
  partials.merge(CommonTemplates());
  TABIYA_ASSIGN_OR_RETURN(const std::string filled,
                          Fill(markdown, all, html ? WithEntities : WithBackslashes, partials));
  return html ? PageOf(Tidied(filled)) : Tidied(filled);
}

absl::StatusOr<std::vector<std::string>> RenderLines(std::string_view text, const Object& values) {
  TABIYA_ASSIGN_OR_RETURN(const std::string filled, Fill(text, values, std::identity(), {}));
  return std::vector<std::string>(absl::StrSplit(filled, '\n', absl::SkipEmpty()));
}

void to_json(Object& values, const Table& table) {
  if (!table.rows.empty()) values = {{"headings", table.headings}, {"rows", table.rows}};
}

}  // namespace tabiya::report
