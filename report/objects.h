// Results for programs: a JSON object a line, or the same as rows of CSV.
#pragma once

#include <iostream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace tabiya {

using Object = nlohmann::ordered_json;

class ObjectWriter {
 public:
  struct Column {
    std::string key;
    // A user's own words, which a spreadsheet must not take for a formula.
    bool users_text = false;
  };

  // `format` is json or csv. CSV has just `columns`, and begins with their keys.
  ObjectWriter(const std::string& format, std::vector<Column> columns,
               std::ostream& out = std::cout);

  void Write(const Object& object) const;

 private:
  bool csv_;
  std::vector<Column> columns_;
  std::ostream& out_;
};

// Writes one object, whose keys are the columns.
void PrintObject(const std::string& format, const Object& object);

// To four decimal places.
double Rounded(double value);

template <typename Range>
Object ArrayOf(const Range& items) {
  return std::vector(items.begin(), items.end());
}

// Steps with spaces between, as an array.
Object StepArray(const std::string& steps);

}  // namespace tabiya
