// A whole book as one file. docs/books.md has the format.
#pragma once

#include <filesystem>
#include <map>

#include "engine/book/graph.h"

namespace tabiya::book {

inline constexpr size_t kMaxFileBytes = 128 << 20;

class FileWriter {
 public:
  explicit FileWriter(const Header& header);

  // Every node, in the order of their numbers.
  void Add(const Node& node);
  std::string Finish() &&;

 private:
  void Number(uint64_t number);
  void Text(absl::string_view text);
  void StepText(const std::string& step);

  std::string bytes_;
  bool has_chances_;
  std::map<std::string, size_t> steps_;
};

// Of a graph with no store.
std::string FormatFile(const Graph& graph);

// By its first bytes alone.
bool IsBookFile(absl::string_view bytes);

// Replays every step and checks every value against the node's own steps. The costs are not set.
absl::StatusOr<Graph> ParseFile(absl::string_view bytes);
absl::StatusOr<Graph> ReadFile(const std::filesystem::path& path);

}  // namespace tabiya::book
