// Charts, each a whole SVG element. Each needs at least one row or line, and finite numbers.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace tabiya::report {

// Intervals around a centre. Those that exclude it are coloured.
struct Forest {
  struct Row {
    std::string label;
    double value = 0;
    double low = 0;
    double high = 0;
  };

  std::string axis;
  std::vector<Row> rows;
  double centre = 0;
  double band = 0;  // Shaded on each side of the centre.
};

// Intervals, from zero up, along a logarithmic axis.
struct Curves {
  struct Point {
    int64_t at = 1;
    double value = 0;
    double low = 0;
    double high = 0;
  };
  struct Curve {
    std::string label;
    std::vector<Point> points;
  };

  std::string across;
  std::string axis;
  std::vector<Curve> curves;
};

// Rows that are split among kinds, in percent.
struct Stacks {
  struct Row {
    std::string label;
    std::vector<double> percents;
  };

  std::string axis;
  std::vector<std::string> kinds;
  std::vector<Row> rows;
};

// Five rising numbers in each row: the whiskers, the box and its middle.
struct Boxes {
  struct Row {
    std::string label;
    std::array<double, 5> marks{};
  };

  std::string axis;
  std::vector<Row> rows;
};

std::string SvgOf(const Forest& forest);
std::string SvgOf(const Curves& chart);
std::string SvgOf(const Stacks& stacks);
std::string SvgOf(const Boxes& boxes);

}  // namespace tabiya::report
