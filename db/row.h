// Reading a row of a result into a type.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"

namespace tabiya::db {

// A value for a bytea column.
struct Bytes {
  std::string bytes;
};

// Hands out a row's columns from left to right.
class Row {
 public:
  explicit Row(std::vector<std::string> columns) : columns_(std::move(columns)) {}

  // A struct or a tuple takes the next columns for its members in turn. A vector of numbers is an
  // array with no nulls, and a vector of strings is a text with one on each line. Null is read as
  // empty, zero or false.
  template <typename T>
  T Read() {
    if constexpr (std::same_as<T, std::string>) {
      return next_++ < columns_.size() ? std::move(columns_[next_ - 1]) : "";
    } else if constexpr (std::same_as<T, bool>) {
      return Read<std::string>() == "t";
    } else if constexpr (std::floating_point<T>) {
      return std::strtod(Read<std::string>().c_str(), nullptr);
    } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
      return static_cast<T>(std::strtoll(Read<std::string>().c_str(), nullptr, 10));
    } else if constexpr (std::is_aggregate_v<T>) {
      return ReadMembers<T>();
    } else {
      return ReadMany(std::type_identity<T>());
    }
  }

  // Whether more was read than the row has.
  bool overrun() const { return next_ > columns_.size(); }

 private:
  // Becomes whatever member it initialises.
  struct Member {
    Row& row;
    template <typename T>
    operator T() const {  // NOLINT(google-explicit-constructor)
      return row.Read<T>();
    }
  };

  // Adds an initialiser for as long as the struct takes another.
  template <typename T, typename... Members>
  T ReadMembers(Members... members) {
    if constexpr (requires(Member next) { T{members..., next}; }) {
      return ReadMembers<T>(members..., Member{*this});
    } else {
      return T{members...};
    }
  }

  template <typename... Parts>
  std::tuple<Parts...> ReadMany(std::type_identity<std::tuple<Parts...>> /*type*/) {
    return {Read<Parts>()...};
  }

  template <typename Element>
  std::vector<Element> ReadMany(std::type_identity<std::vector<Element>> /*type*/) {
    const auto text = Read<std::string>();
    const absl::ByAnyChar separators(std::same_as<Element, std::string> ? "\n" : "{,}");
    std::vector<Element> elements;
    for (absl::string_view part : absl::StrSplit(text, separators, absl::SkipEmpty()))
      elements.push_back(Row({std::string(part)}).Read<Element>());
    return elements;
  }

  std::vector<std::string> columns_;
  size_t next_ = 0;
};

}  // namespace tabiya::db
