#include "app/graphs/value_axis.h"

#include "core/text/text.h"

#include <algorithm>

namespace loopscope {
namespace {

double roundFactorAbove(double value, std::initializer_list<double> factors)
{
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : factors) {
        if (factor * decade >= value * (1 - 1e-9))
            return factor * decade;
    }
    return 10 * decade;
}

QString withProperMinus(const std::string& number)
{
    return QString::fromStdString(number).replace('-', QChar(0x2212));
}

} // namespace

double roundStepAbove(double value)
{
    return roundFactorAbove(value, {1, 2, 5});
}

double roundLimitAbove(double value)
{
    return roundFactorAbove(value, {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8});
}

std::vector<double> ValueAxis::ticks(double gap, double finest) const
{
    std::vector<double> result;
    if (!isLogarithmic) {
        const double step = roundStepAbove(std::max((high - low) * std::max(gap, 0.01), finest));
        const double first = std::ceil(low / step - 1e-9);
        for (int index = 0; index <= 100 && (first + index) * step <= high + step * 1e-9; ++index)
            result.push_back((first + index) * step);
        return result;
    }
    const auto offer = [&](double value) {
        const auto isClose = [&](double taken) {
            return std::abs(fractionOf(taken) - fractionOf(value)) < gap * 0.75;
        };
        if (value >= low && value <= high && std::ranges::none_of(result, isClose))
            result.push_back(value);
    };
    offer(0);
    for (const double factor : {1, 3}) {
        for (int power = 12; power >= -3 && std::pow(10, power) >= finest; --power) {
            offer(factor * std::pow(10, power));
            offer(-factor * std::pow(10, power));
        }
    }
    return result;
}

QString formatTick(double value)
{
    if (std::abs(value) >= 1e6)
        return withProperMinus(formatRounded(value / 1e6, 4)) + 'M';
    if (std::abs(value) >= 1e4)
        return withProperMinus(formatRounded(value / 1e3, 3)) + 'k';
    return withProperMinus(formatRounded(value, 4));
}

QString formatReading(double value)
{
    if (!std::isfinite(value))
        return {QChar(0x2013)};
    const double size = std::abs(value);
    return withProperMinus(formatFixed(value, size < 99.995 ? 2 : size < 999.95 ? 1 : 0));
}

} // namespace loopscope
