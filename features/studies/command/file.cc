#include "features/studies/command/file.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/lines.h"
#include "base/status.h"
#include "base/toml.h"
#include "base/whole_file.h"
#include "client/flags.h"
#include "client/input_files.h"
#include "features/proposals/plan/settings.h"
#include "features/studies/plan/settings.h"
#include "proto/enums.h"
#include "report/objects.h"

namespace tabiya::study {
namespace {

using Field = google::protobuf::FieldDescriptor;
using Message = google::protobuf::Message;

constexpr size_t kMaxFileBytes = 1 << 20;

const Field* FieldOf(const Message& message, const std::string& key) {
  return key == "main" ? nullptr : message.GetDescriptor()->FindFieldByName(key);
}

std::string KeysOf(std::initializer_list<const Message*> messages) {
  std::vector<std::string> keys;
  for (const Message* message : messages) {
    for (int i = 0; i < message->GetDescriptor()->field_count(); ++i) {
      const std::string key(message->GetDescriptor()->field(i)->name());
      if (FieldOf(*message, key) != nullptr && std::ranges::count(keys, key) == 0)
        keys.push_back(key);
    }
  }
  return absl::StrJoin(keys, ", ");
}

absl::StatusOr<std::string> TextOf(const toml::node& node) {
  if (!node.is_string()) return Invalid("it needs text in quotes");
  return node.as_string()->get();
}

absl::StatusOr<uint64_t> CountOf(const toml::node& node) {
  // toml++ would cast a real number that no integer can hold.
  const bool fits =
      node.is_integer() || std::abs(node.value_exact<double>().value_or(INFINITY)) < 0x1p63;
  const int64_t number = fits ? node.value_or(int64_t{-1}) : -1;
  if (number >= 0) return number;
  if (const std::optional<uint64_t> count = ParseCount(node.value_or(std::string()))) return *count;
  return Invalid(R"(it needs a whole number, such as 2000 or "2k")");
}

// Only text and counts come in lists.
absl::Status SetValue(const toml::node& node, const Field* field, Message& message) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  if (field->cpp_type() == Field::CPPTYPE_UINT64) {
    TABIYA_ASSIGN_OR_RETURN(const uint64_t count, CountOf(node));
    field->is_repeated() ? access.AddUInt64(&message, field, count)
                         : access.SetUInt64(&message, field, count);
  } else if (field->cpp_type() == Field::CPPTYPE_DOUBLE) {
    if (!node.is_number()) return Invalid("it needs a number with no quotes, such as 0.02");
    access.SetDouble(&message, field, node.value_or(double{INFINITY}));
  } else if (field->cpp_type() == Field::CPPTYPE_BOOL) {
    if (!node.is_boolean()) return Invalid("it is true or false, with no quotes");
    access.SetBool(&message, field, node.value_or(false));
  } else if (field->cpp_type() == Field::CPPTYPE_ENUM) {
    TABIYA_ASSIGN_OR_RETURN(const std::string word, TextOf(node));
    TABIYA_ASSIGN_OR_RETURN(const int value, ValueNamed(*field->enum_type(), word));
    access.SetEnumValue(&message, field, value);
  } else {
    TABIYA_ASSIGN_OR_RETURN(const std::string text, TextOf(node));
    field->is_repeated() ? access.AddString(&message, field, text)
                         : access.SetString(&message, field, text);
  }
  return absl::OkStatus();
}

class Reader {
 public:
  explicit Reader(std::filesystem::path path) : path_(std::move(path)) {}

  absl::StatusOr<v1::RunSpec> Read(const std::string& text) {
    const absl::StatusOr<toml::table> parsed = ParseToml(text);
    if (!parsed.ok()) return Invalid(path_.string(), ":", parsed.status().message());
    const toml::table& top = *parsed;
    v1::RunSpec spec;
    v1::Study& study = *spec.mutable_study();
    study.set_name(ValidUtf8(path_.stem().string()));
    for (const auto& [name, node] : top) {
      const std::string key(name.str());
      lines_[key] = node.source().begin.line;
      if (key == "engine") {
        const absl::StatusOr<std::string> engine = TextOf(node);
        if (!engine.ok()) return At(key, engine.status().message());
        spec.set_engine(*engine);
      } else if (FieldOf(study, key) != nullptr) {
        TABIYA_RETURN_IF_ERROR(Fill(node, key, FieldOf(study, key), study));
      } else if (const Field* field = FieldOf(study.main(), key)) {
        TABIYA_RETURN_IF_ERROR(Fill(node, key, field, *study.mutable_main()));
      } else {
        return At(key, absl::StrCat("a study has no such key; it has ",
                                    KeysOf({&study.main(), &study}), ", engine"));
      }
    }
    const absl::StatusOr<v1::Study> completed = Completed(study);
    if (!completed.ok()) {
      const std::pair<std::string, std::string> parts =
          absl::StrSplit(completed.status().message(), absl::MaxSplits(": ", 1));
      return At(parts.first, parts.second);
    }
    study = *completed;
    return spec;
  }

 private:
  // `place` is a path such as group[0].nodes. What the file lacks is laid to the table that lacks
  // it.
  absl::Status At(std::string place, absl::string_view problem) const {
    const std::string at_top = place.substr(place.find('.') + 1);
    const std::string key = at_top.substr(0, at_top.find('['));
    if (place.starts_with("group[") && !lines_.contains(place) && lines_.contains(key))
      place = at_top;
    while (!lines_.contains(place) && place.find_last_of(".[") != std::string::npos)
      place.resize(place.find_last_of(".["));
    return Invalid(path_.string(),
                   lines_.contains(place) ? absl::StrCat(":", lines_.at(place)) : "", ": ", key,
                   ": ", problem);
  }

  absl::Status Fill(const toml::node& node, const std::string& place, const Field* field,
                    Message& message) {
    const toml::array* list = field->is_repeated() ? node.as_array() : nullptr;
    for (size_t i = 0; i < (list == nullptr ? 1 : list->size()); ++i) {
      const toml::node& item = list == nullptr ? node : (*list)[i];
      const std::string at = absl::StrCat(place, "[", i, "]");
      lines_[at] = item.source().begin.line;
      if (field->message_type() == nullptr) {
        if (const absl::Status set = SetValue(item, field, message); !set.ok())
          return At(at, set.message());
      } else if (item.is_table()) {
        TABIYA_RETURN_IF_ERROR(
            FillTable(*item.as_table(), at, *message.GetReflection()->AddMessage(&message, field)));
      } else {
        return At(at, absl::StrCat("it is a table, which begins with [[", place, "]]"));
      }
    }
    return absl::OkStatus();
  }

  absl::Status FillTable(const toml::table& table, const std::string& within, Message& message) {
    auto* proposals = dynamic_cast<v1::Study::Proposals*>(&message);
    for (const auto& [name, node] : table) {
      const std::string key(name.str());
      const std::string place = absl::StrCat(within, ".", key);
      lines_[place] = node.source().begin.line;
      if (proposals != nullptr && key == "file") {
        if (const absl::Status read = ReadPositions(node, *proposals); !read.ok())
          return At(place, read.message());
      } else if (const Field* field = FieldOf(message, key)) {
        TABIYA_RETURN_IF_ERROR(Fill(node, place, field, message));
      } else {
        return At(place, absl::StrCat("this table has no such key; it has ", KeysOf({&message}),
                                      proposals == nullptr ? "" : ", file",
                                      ". Keys of the whole study go above the first table"));
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadPositions(const toml::node& node, v1::Study::Proposals& proposals) const {
    TABIYA_ASSIGN_OR_RETURN(const std::string name, TextOf(node));
    TABIYA_ASSIGN_OR_RETURN(
        const auto input, InputFiles::Open({path_.parent_path() / name}, {.rule_set = RuleSet()}));
    while (proposals.positions_size() <= kMaxMatchCandidates) {
      TABIYA_ASSIGN_OR_RETURN(const auto position, input->Next());
      if (!position) break;
      const Record& record = input->last();
      if (!record.position.ok() || record.position->rule_set() != RuleSet())
        return Invalid("line ", record.line, " of ", name, " is not a position of chess");
      proposals.add_positions(record.position->Fen());
    }
    return absl::OkStatus();
  }

  const std::filesystem::path path_;
  std::map<std::string, uint32_t> lines_;
};

// What JSON writes for these, TOML reads.
Object ValueOf(const Message& message, const Field* field) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  const bool is_text = field->cpp_type() == Field::CPPTYPE_STRING;
  if (field->is_repeated()) {
    Object list;
    for (int i = 0; i < access.FieldSize(message, field); ++i)
      list.push_back(is_text ? Object(access.GetRepeatedString(message, field, i))
                             : Object(access.GetRepeatedUInt64(message, field, i)));
    return list;
  }
  if (is_text) return access.GetString(message, field);
  if (field->cpp_type() == Field::CPPTYPE_DOUBLE) return access.GetDouble(message, field);
  if (field->cpp_type() == Field::CPPTYPE_BOOL) return access.GetBool(message, field);
  if (field->cpp_type() == Field::CPPTYPE_UINT64) return access.GetUInt64(message, field);
  return WordFor(*field->enum_type(), access.GetEnumValue(message, field));
}

void Write(const Message& message, std::string& text) {
  constexpr size_t kLongestLine = 90;
  const google::protobuf::Reflection& access = *message.GetReflection();
  std::vector<const Field*> fields;
  access.ListFields(message, &fields);
  // In TOML, tables come last.
  std::ranges::stable_partition(
      fields, [](const Field* field) { return field->message_type() == nullptr; });
  for (const Field* field : fields) {
    if (field->message_type() == nullptr) {
      const Object value = ValueOf(message, field);
      absl::StrAppend(&text, field->name(), " = ",
                      value.dump(value.dump().size() > kLongestLine ? 2 : -1), "\n");
      continue;
    }
    for (int i = 0; i < access.FieldSize(message, field); ++i) {
      absl::StrAppend(&text, "\n[[", field->name(), "]]\n");
      Write(access.GetRepeatedMessage(message, field, i), text);
    }
  }
}

}  // namespace

absl::StatusOr<v1::RunSpec> ReadFile(const std::filesystem::path& path) {
  TABIYA_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMaxFileBytes));
  return ParseFile(path, text);
}

absl::StatusOr<v1::RunSpec> ParseFile(const std::filesystem::path& path, const std::string& text) {
  return Reader(path).Read(text);
}

std::string FileText(const v1::RunSpec& spec) {
  std::string text = absl::StrCat("engine = ", Object(spec.engine()).dump(), "\n");
  Write(spec.study(), text);
  return text;
}

}  // namespace tabiya::study
