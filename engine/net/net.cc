#include "engine/net/net.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "absl/strings/match.h"
#include "base/status.h"

namespace tabiya {
namespace {

static_assert(std::endian::native == std::endian::little, "net files are copied, not converted");

// Then a byte for the format's version, and one for the tiles.
constexpr absl::string_view kMagic = "TabiyaNet\n";
constexpr char kVersion = 1;
constexpr size_t kHeaderBytes = kMagic.size() + 2;

// Calls function(span) for each array, in the file's order.
template <typename Self, typename Function>
void ForEachPart(Self& net, Function function) {
  function(std::span(net.rows));
  function(std::span(net.biases));
  function(std::span(net.output_weights));
  function(std::span(net.output_biases));
  function(std::span(net.psqt));
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Net>> Net::Parse(absl::string_view file) {
  if (file.size() < kHeaderBytes || !absl::StartsWith(file, kMagic))
    return Invalid("it is not a Tabiya net");
  if (file[kMagic.size()] != kVersion) return Invalid("the net is in the format of a later Tabiya");
  const int tiles = static_cast<uint8_t>(file[kMagic.size() + 1]);
  if (tiles < 1 || tiles > kMaxTiles) return Invalid("the net has an impossible width");
  const auto net = std::make_shared<Net>(tiles);
  size_t size = kHeaderBytes;
  ForEachPart(*net, [&](auto part) { size += part.size_bytes(); });
  if (file.size() != size)
    return Invalid("the net has ", file.size(), " bytes and should have ", size);
  file.remove_prefix(kHeaderBytes);
  ForEachPart(*net, [&](auto part) {
    std::memcpy(part.data(), file.data(), part.size_bytes());
    file.remove_prefix(part.size_bytes());
  });
  for (const Tile& tile : net->output_weights) {
    if (std::ranges::any_of(tile.values,
                            [](int weight) { return std::abs(weight) > kLargestOutputWeight; }))
      return Invalid("the net has a weight out of range");
  }
  return net;
}

std::string Net::File() const {
  std::string file = std::string(kMagic) + kVersion + static_cast<char>(tiles);
  ForEachPart(*this, [&](auto part) {
    file.append(reinterpret_cast<const char*>(part.data()), part.size_bytes());
  });
  return file;
}

}  // namespace tabiya
