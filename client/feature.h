// A feature, as the program sees it. docs/adding-a-feature.md shows how to write one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/client.h"
#include "client/command.h"
#include "coordinator/extension.h"
#include "report/objects.h"

namespace tabiya {

// How the command line shows the runs of one kind.
struct RunOutput {
  using Printer = absl::Status (*)(const Client& client, const v1::Run& run,
                                   const std::string& format);

  const char* kind;
  // What a run was asked to do, in a line.
  std::string (*describe)(const v1::RunSpec& spec);
  // For `tabiya export`, without --summary and with it. The second may be left out.
  Printer records;
  Printer summary = nullptr;
  // Whether both also take the formats markdown and html.
  bool has_report = false;
  // For --every and --within, if its records are games.
  absl::Status (*positions)(const Client& client, const v1::Run& run, int every,
                            int within) = nullptr;
  // Adds keys of its own to the run's row in JSON.
  void (*add_keys)(const v1::RunSpec& spec, Object& row) = nullptr;
};

// What a feature adds to `tabiya serve`. Any member may be left out.
struct ExplorerParts {
  struct Page {
    const char* path;
    std::string_view html;
  };

  // GET /api/v1/FOLDER/RUN.html and RUN.csv.
  struct Download {
    const char* folder;
    absl::StatusOr<std::string> (*make)(const Client& client, const v1::Run& run,
                                        const std::string& format);
  };

  std::vector<Page> pages;
  std::vector<Download> downloads;
  // Gives a new database something to look at.
  absl::Status (*load_shipped)(const Client& client) = nullptr;
};

struct Feature {
  Extension coordinator;
  std::vector<Declaration> commands;
  std::vector<RunOutput> outputs;
  ExplorerParts explorer;
};

inline Extensions ExtensionsOf(const Features& features) {
  Extensions extensions;
  for (const Feature& feature : features) extensions.all.push_back(feature.coordinator);
  return extensions;
}

// Null for a kind that this program does not know.
inline const RunOutput* OutputOf(const Features& features, const v1::RunSpec& spec) {
  for (const Feature& feature : features) {
    for (const RunOutput& output : feature.outputs) {
      if (output.kind == KindNameOf(spec)) return &output;
    }
  }
  return nullptr;
}

}  // namespace tabiya
