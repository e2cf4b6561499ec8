#include "app/captures/json_scanner.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace loopscope {
namespace {

constexpr std::size_t longestToken = 1000;

} // namespace

void JsonScanner::feed(std::string_view bytes)
{
    while (!bytes.empty()) {
        bytes.remove_prefix(readRun(bytes));
        if (bytes.empty())
            return;
        read(bytes.front());
        bytes.remove_prefix(1);
    }
}

/// Most of a capture is digits or the insides of strings, so those are taken a run at a time. Returns how
/// many there were.
std::size_t JsonScanner::readRun(std::string_view bytes)
{
    auto end = bytes.begin();
    if (m_place == Place::BetweenStrings && !m_tokenEnded)
        end = std::ranges::find_if(bytes, [](char c) { return (c < '0' || c > '9') && c != '.'; });
    else if (m_place == Place::String && !m_escaped)
        end = std::ranges::find_if(bytes, [](char c) { return c == '"' || c == '\\' || c == '\n'; });
    const auto count = static_cast<std::size_t>(end - bytes.begin());
    if (count > 0)
        m_token.append(bytes.substr(0, std::min(count, longestToken - m_token.size())));
    m_column += static_cast<std::int64_t>(count);
    return count;
}

void JsonScanner::read(char c)
{
    m_line += c == '\n' ? 1 : 0;
    m_column = c == '\n' ? 0 : m_column + 1;
    if (m_place == Place::AfterSlash && c != '/' && c != '*') {
        m_place = Place::BetweenStrings; // it was part of a word, such as N/A
        addToToken('/');
    }
    if (m_place == Place::BetweenStrings) {
        readBetweenStrings(c);
    } else if (m_place == Place::String) {
        if (c == '"' && !m_escaped)
            m_place = Place::BetweenStrings;
        m_escaped = c == '\\' && !m_escaped;
        keep(c);
    } else {
        readInComment(c);
    }
}

void JsonScanner::readInComment(char c)
{
    if (m_place == Place::AfterSlash) {
        m_place = c == '/' ? Place::LineComment : Place::BlockComment;
        m_tokenEnded = !m_token.empty();
    } else if (m_place == Place::LineComment) {
        m_place = c == '\n' || c == '\r' ? Place::BetweenStrings : Place::LineComment;
    } else if (m_place == Place::AfterStar && c == '/') {
        m_place = Place::BetweenStrings;
    } else {
        m_place = c == '*' ? Place::AfterStar : Place::BlockComment;
    }
}

void JsonScanner::addToToken(char c)
{
    if (m_tokenEnded)
        refuseSyntax();
    keep(c);
}

void JsonScanner::readBetweenStrings(char c)
{
    switch (c) {
    case '/':
        m_place = Place::AfterSlash;
        break;
    case '#':
        // Among frames it is a spreadsheet's #N/A, which must not hide the rest of the line.
        if (m_inNumbers)
            addToToken(c);
        else
            m_place = Place::LineComment;
        break;
    case '{':
    case '[':
        open(c == '{' ? '}' : ']');
        break;
    case '}':
    case ']':
        if (m_open.empty() || m_open.back().closer != c)
            refuseSyntax();
        endValue();
        closing();
        m_open.pop_back();
        m_inNumbers = false;
        break;
    case ':':
        if (m_open.empty() || m_open.back().closer != '}' || m_token.size() < 2 || !m_token.starts_with('"'))
            refuseSyntax();
        m_open.back().key = unquotedToken(m_token);
        m_token.clear();
        m_tokenEnded = false;
        break;
    case ',':
        endValue();
        break;
    case ' ':
    case '\t':
    case '\r':
    case '\n':
        m_tokenEnded = !m_token.empty();
        break;
    default:
        addToToken(c);
        if (c == '"')
            m_place = Place::String;
    }
}

void JsonScanner::keep(char c)
{
    if (m_token.size() < longestToken)
        m_token += c;
}

void JsonScanner::open(char closer)
{
    constexpr std::size_t deepest = 1000;
    if (m_open.size() == deepest || !m_token.empty() || m_inNumbers)
        refuseSyntax();
    m_open.push_back({closer, {}});
    opened(closer == ']');
}

void JsonScanner::endValue()
{
    if (!m_token.empty() && !m_open.empty())
        found(m_token);
    m_token.clear();
    m_tokenEnded = false;
}

void JsonScanner::refuseSyntax() const
{
    refuseHere(CaptureText::tr("the JSON is damaged here; save the capture again"));
}

std::string_view unquotedToken(std::string_view token)
{
    return token.size() >= 2 && token.starts_with('"') ? token.substr(1, token.size() - 2) : token;
}

std::string textOfToken(std::string_view token)
{
    if (token.find('\\') == std::string_view::npos)
        return token.starts_with('"') ? std::string(unquotedToken(token)) : std::string();
    return QJsonDocument::fromJson(QByteArray::fromStdString('[' + std::string(token) + ']'))[0]
        .toString()
        .toStdString();
}

} // namespace loopscope
