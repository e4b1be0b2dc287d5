#include "report/charts.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "report/svg.h"
#include "report/text.h"

namespace tabiya::report {
namespace {

constexpr int kPlot = 420;
constexpr int kRow = 22;
constexpr int kGap = 20;
constexpr const char* kGrid = "#ddd";
constexpr const char* kInk = "#333";
constexpr const char* kStrong = "#1a5fb4";

// Paul Tol's muted scheme, which colour-blind readers can tell apart.
const char* ColourOf(size_t index) {
  static constexpr std::array kColours = {"#332288", "#cc6677", "#117733", "#ddcc77", "#88ccee",
                                          "#882255", "#44aa99", "#999933", "#aa4499", "#999999"};
  return kColours.at(index % kColours.size());
}

template <typename Rows>
int WidthOfLabels(const Rows& rows) {
  size_t characters = 0;
  for (const auto& row : rows) characters = std::max(characters, WidthOf(row.label));
  return static_cast<int>(characters * 13 / 2) + kGap;
}

std::string Text(double x, double y, const std::string& text, const char* anchor = "middle") {
  return absl::StrFormat(R"(<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>)", x, y + 4, anchor,
                         EscapedMarkup(text));
}

std::string Line(double x, double y, double to_x, double to_y, const char* colour, int width = 1) {
  return absl::StrFormat(R"(<path d="M%.1f %.1fL%.1f %.1f" stroke="%s" stroke-width="%d"/>)", x, y,
                         to_x, to_y, colour, width);
}

std::string Box(double x, double to_x, double middle, double height, const char* colour) {
  return absl::StrFormat(R"(<rect x="%.1f" y="%.1f" width="%.1f" height="%g" fill="%s"/>)", x,
                         middle - height / 2, to_x - x, height, colour);
}

std::string Dot(double x, double y, const char* colour) {
  return absl::StrFormat(R"(<circle cx="%.1f" cy="%.1f" r="4" fill="%s"/>)", x, y, colour);
}

std::string Key(double x, size_t index, const std::string& label) {
  const double y = kRow * (static_cast<double>(index) + 0.5);
  return Box(x, x + 12, y, 12, ColourOf(index)) + Text(x + 18, y, label, "start");
}

// Round numbers that span a range, a tick apart.
class Scale {
 public:
  Scale(double least, double most) {
    const double rough = std::max(most - least, 1.0) / 7;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    tick_ = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    first_ = static_cast<int>(std::floor(least / tick_));
    last_ = std::max(static_cast<int>(std::ceil(most / tick_)), first_ + 1);
  }

  // From 0 to 1.
  double ShareOf(double value) const { return (value / tick_ - first_) / (last_ - first_); }

  std::vector<double> Marks() const {
    std::vector<double> marks;
    for (int mark = first_; mark <= last_; ++mark) marks.push_back(mark * tick_);
    return marks;
  }

 private:
  double tick_;
  int first_;
  int last_;
};

// Labelled rows over a scale that runs from left to right.
class Ladder {
 public:
  template <typename Rows>
  Ladder(const Rows& rows, Scale scale)
      : scale_(scale),
        left_(WidthOfLabels(rows) + kGap),
        bottom_(kRow * static_cast<int>(rows.size())) {
    for (size_t i = 0; i < rows.size(); ++i) frame_ += Text(left_ - 12, Y(i), rows[i].label, "end");
    for (double mark : scale_.Marks())
      frame_ += Upright(mark, kGrid) + Text(X(mark), bottom_ + 11, absl::StrCat(mark));
  }

  double X(double value) const { return left_ + kPlot * scale_.ShareOf(value); }
  static double Y(size_t row) { return kRow * (static_cast<double>(row) + 0.5); }

  std::string Upright(double value, const char* colour) const {
    return Line(X(value), 0, X(value), bottom_, colour);
  }
  std::string Band(double from, double to) const {
    return Box(X(from), X(to), bottom_ / 2.0, bottom_, "#2e9e5b22");
  }

  std::string Around(const std::string& body, const std::string& axis,
                     const std::vector<std::string>& keys = {}) const {
    std::string legend;
    size_t characters = 0;
    for (size_t i = 0; i < keys.size(); ++i) {
      legend += Key(left_ + kPlot + kGap, i, keys[i]);
      characters = std::max(characters, WidthOf(keys[i]) + 4);
    }
    return Svg(left_ + kPlot + kGap + 7 * static_cast<int>(characters),
               std::max(bottom_ + 42, kRow * static_cast<int>(keys.size())), axis,
               frame_ + body + Text(left_ + kPlot / 2.0, bottom_ + 30, axis) + legend);
  }

 private:
  Scale scale_;
  int left_;
  int bottom_;
  std::string frame_;
};

}  // namespace

std::string SvgOf(const Forest& forest) {
  double least = forest.centre - forest.band;
  double most = forest.centre + forest.band;
  for (const Forest::Row& row : forest.rows) {
    least = std::min(least, row.low);
    most = std::max(most, row.high);
  }
  const Ladder ladder(forest.rows, {least, most});
  std::string body = ladder.Band(forest.centre - forest.band, forest.centre + forest.band) +
                     ladder.Upright(forest.centre, kInk);
  for (size_t i = 0; i < forest.rows.size(); ++i) {
    const Forest::Row& row = forest.rows[i];
    const char* colour = row.low > forest.centre || row.high < forest.centre ? kStrong : "#888";
    const double y = Ladder::Y(i);
    body += Line(ladder.X(row.low), y, ladder.X(row.high), y, colour, 2) +
            Dot(ladder.X(row.value), y, colour);
  }
  return ladder.Around(body, forest.axis);
}

std::string SvgOf(const Curves& chart) {
  constexpr int kLeft = 50;
  constexpr int kBottom = 300;
  constexpr int kInset = 40;
  std::set<int64_t> places;
  double most = 0;
  for (const Curves::Curve& curve : chart.curves) {
    for (const Curves::Point& point : curve.points) {
      places.insert(point.at);
      most = std::max(most, point.high);
    }
  }
  const Scale scale(0, most);
  const double least = std::log2(*places.begin());
  const double span = std::max(std::log2(*places.rbegin()) - least, 1.0);
  const auto x = [&](int64_t at) {
    return kLeft + kInset + (kPlot - 2 * kInset) * (std::log2(at) - least) / span;
  };
  const auto y = [&](double value) {
    return kBottom - (kBottom - 2 * kGap) * scale.ShareOf(value);
  };
  std::string body =
      Text(4, 14, chart.axis, "start") + Text(kLeft + kPlot / 2.0, kBottom + 30, chart.across);
  for (double mark : scale.Marks())
    body += Line(kLeft, y(mark), kLeft + kPlot, y(mark), kGrid) +
            Text(kLeft - 6, y(mark), absl::StrCat(mark), "end");
  for (int64_t at : places) body += Text(x(at), kBottom + 11, Grouped(at));
  const auto count = static_cast<double>(chart.curves.size());
  for (size_t i = 0; i < chart.curves.size(); ++i) {
    // Side by side, so that their intervals do not hide each other.
    const double shift = std::min(5.0, kInset / count) * (static_cast<double>(i) - (count - 1) / 2);
    const Curves::Point* last = nullptr;
    for (const Curves::Point& point : chart.curves[i].points) {
      const double at = x(point.at) + shift;
      if (last != nullptr)
        body += Line(x(last->at) + shift, y(last->value), at, y(point.value), ColourOf(i), 2);
      body += Line(at, y(point.low), at, y(point.high), ColourOf(i)) +
              Dot(at, y(point.value), ColourOf(i));
      last = &point;
    }
    body += Key(kLeft + kPlot + kGap, i, chart.curves[i].label);
  }
  return Svg(kLeft + kPlot + 2 * kGap + WidthOfLabels(chart.curves),
             std::max(kBottom + 42, kRow * static_cast<int>(count)), chart.axis, body);
}

std::string SvgOf(const Stacks& stacks) {
  const Ladder ladder(stacks.rows, {0, 100});
  std::string body;
  for (size_t i = 0; i < stacks.rows.size(); ++i) {
    double reached = 0;
    for (size_t kind = 0; kind < stacks.kinds.size(); ++kind) {
      const double from = std::exchange(reached, reached + stacks.rows[i].percents.at(kind));
      if (reached > from)
        body += Box(ladder.X(from), ladder.X(reached), Ladder::Y(i), 16, ColourOf(kind));
    }
  }
  return ladder.Around(body, stacks.axis, stacks.kinds);
}

std::string SvgOf(const Boxes& boxes) {
  double most = 0;
  for (const Boxes::Row& row : boxes.rows) most = std::max(most, row.marks.back());
  const Ladder ladder(boxes.rows, {0, most});
  std::string body;
  for (size_t i = 0; i < boxes.rows.size(); ++i) {
    const auto x = [&](size_t mark) { return ladder.X(boxes.rows[i].marks.at(mark)); };
    const double y = Ladder::Y(i);
    body += Line(x(0), y, x(4), y, kInk) + Box(x(1), x(3), y, 14, "#9cc0ee") +
            Line(x(2), y - 7, x(2), y + 7, kStrong, 3);
  }
  return ladder.Around(body, boxes.axis);
}

}  // namespace tabiya::report
