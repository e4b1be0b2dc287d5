#include "base/lines.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"

namespace tabiya {
namespace {

bool IsPadding(char c) { return c == '\0' || c == '\x1a' || absl::ascii_isspace(c); }

// Compressed and other binary files have a control code in every ten bytes or so. Some old test
// suites pad the end of each line with a NUL, which does not count.
bool IsText(absl::string_view sample) {
  size_t controls = 0;
  for (size_t at = 0; at < sample.size(); ++at) {
    const bool ends_line =
        at + 1 == sample.size() || sample[at + 1] == '\n' || sample[at + 1] == '\r';
    const bool control = absl::ascii_iscntrl(sample[at]) && !absl::ascii_isspace(sample[at]);
    controls += control && !(ends_line && IsPadding(sample[at])) ? 1 : 0;
  }
  return controls * 32 <= sample.size();
}

}  // namespace

struct Lines::Decoder {
  std::istream& input;
  icu::LocalUConverterPointer converter{nullptr};
  std::array<char, 1 << 16> bytes{};
  int32_t size = 0;

  void Read() { size = static_cast<int32_t>(input.read(bytes.data(), bytes.size()).gcount()); }

  std::string Decode() {
    if (ucnv_getType(converter.getAlias()) == UCNV_UTF8) return {bytes.data(), bytes.data() + size};
    std::u16string units(2 * bytes.size(), 0);
    const char* from = bytes.data();
    char16_t* to = units.data();
    UErrorCode error = U_ZERO_ERROR;
    ucnv_toUnicode(converter.getAlias(), &to, to + units.size(), &from, from + size, nullptr,
                   static_cast<UBool>(!input), &error);
    std::string text;
    return icu::UnicodeString(units.data(), static_cast<int32_t>(to - units.data()))
        .toUTF8String(text);
  }
};

std::string Lines::TooLongMessage() {
  return absl::StrCat("the line is longer than the limit of ", kMaxLineBytes, " bytes");
}

absl::StatusOr<std::unique_ptr<Lines>> Lines::Open(std::istream& input,
                                                   const std::string& encoding) {
  std::unique_ptr<Decoder> decoder(new Decoder{input});
  decoder->Read();
  if (input.bad()) return Invalid("it cannot be read");
  UErrorCode error = U_ZERO_ERROR;
  const char* marked =
      ucnv_detectUnicodeSignature(decoder->bytes.data(), decoder->size, nullptr, &error);
  decoder->converter.adoptInstead(ucnv_open(marked != nullptr ? marked : encoding.c_str(), &error));
  if (U_FAILURE(error) != 0) return Invalid("there is no encoding ", Quoted(encoding));
  const std::string start = decoder->Decode();
  if (!IsText(start)) {
    return Invalid("it is not text; save a spreadsheet as CSV, or name its --encoding");
  }
  std::unique_ptr<Lines> lines(new Lines(std::move(decoder)));
  lines->Split(start);
  return lines;
}

Lines::Lines(std::unique_ptr<Decoder> decoder) : decoder_(std::move(decoder)) {}
Lines::~Lines() = default;

void Lines::Split(absl::string_view text) {
  while (!text.empty()) {
    if (std::exchange(after_return_, false) && text[0] == '\n') text.remove_prefix(1);
    const size_t end =
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
    partial_.too_long |= partial_.text.size() + end > kMaxLineBytes;
    if (partial_.too_long) {
      partial_.text.clear();
    } else {
      partial_.text.append(text.data(), end);
    }
    if (end == text.size()) break;
    after_return_ = text[end] == '\r';
    text.remove_prefix(end + 1);
    EndLine();
  }
  if (!decoder_->input && (partial_.too_long || !partial_.text.empty())) EndLine();
}

void Lines::EndLine() {
  std::string& text = partial_.text;
  while (!text.empty() && (text.back() == '\0' || text.back() == '\x1a')) text.pop_back();
  // What web pages and joined files leave behind, unseen.
  absl::StrReplaceAll({{"\uFEFF", ""}, {"\u200B", ""}, {"\u00A0", " "}, {{"\0", 1}, " "}}, &text);
  ready_.push_back(std::exchange(partial_, {partial_.number + 1}));
}

const TextLine* Lines::Peek(size_t index) {
  while (index >= ready_.size() && decoder_->input) {
    decoder_->Read();
    Split(decoder_->Decode());
  }
  return index < ready_.size() ? &ready_[index] : nullptr;
}

std::optional<TextLine> Lines::Next() {
  if (Peek(0) == nullptr) return std::nullopt;
  TextLine line = std::move(ready_.front());
  ready_.pop_front();
  return line;
}

std::string ValidUtf8(absl::string_view bytes) {
  std::string text;
  return icu::UnicodeString::fromUTF8({bytes.data(), static_cast<int32_t>(bytes.size())})
      .toUTF8String(text);
}

std::string WithoutControls(absl::string_view text, absl::string_view kept) {
  std::string plain;
  for (const char c : text) {
    // U+0080 to U+009F are controls too.
    const bool is_high = plain.ends_with('\xC2') && (c & 0xE0) == 0x80;
    if (is_high) plain.pop_back();
    plain += is_high || (absl::ascii_iscntrl(c) && !absl::StrContains(kept, c)) ? ' ' : c;
  }
  return plain;
}

}  // namespace tabiya
