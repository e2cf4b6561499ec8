#pragma once

#include "app/captures/capture_parser.h"

namespace loopscope {

/// Reads JSON as it comes and keeps no tree, since a long capture is hundreds of megabytes. It is our own
/// because captures that people have edited hold # comments and a bare N/A among the frames, which yajl and
/// RapidJSON refuse.
class JsonScanner : public FormatReader {
public:
    explicit JsonScanner(CaptureBuilder& builder) : m_builder(builder) {}

    void feed(std::string_view bytes) override;

protected:
    /// An array or an object has begun, and depth() counts it.
    virtual void opened(bool isArray) = 0;
    /// One is about to end.
    virtual void closing() = 0;
    /// A string with its quotes, a number or a word. A long one is cut short.
    virtual void found(std::string_view token) = 0;

    CaptureBuilder& builder() const { return m_builder; }
    std::size_t depth() const { return m_open.size(); }
    /// Of the member that is being read in the object at that depth, from 0. Empty in an array.
    const std::string& keyAt(std::size_t level) const { return m_open[level].key; }
    /// The array that has just begun holds numbers alone, so a # in it starts no comment.
    void expectNumbers() { m_inNumbers = true; }
    std::int64_t line() const { return m_line; }
    std::int64_t column() const { return m_column; }
    [[noreturn]] void refuseHere(const QString& cause) const { m_builder.refuse(cause, m_line, m_column); }

private:
    enum class Place { BetweenStrings, String, AfterSlash, LineComment, BlockComment, AfterStar };

    struct Container {
        char closer;
        std::string key;
    };

    std::size_t readRun(std::string_view bytes);
    void read(char c);
    void readInComment(char c);
    void readBetweenStrings(char c);
    void keep(char c);
    void addToToken(char c);
    void open(char closer);
    void endValue();
    [[noreturn]] void refuseSyntax() const;

    CaptureBuilder& m_builder;
    std::vector<Container> m_open;
    std::string m_token;
    bool m_tokenEnded = false;
    Place m_place = Place::BetweenStrings;
    bool m_escaped = false;
    bool m_inNumbers = false;
    std::int64_t m_line = 1;
    std::int64_t m_column = 0;
};

/// A token without its quotes, if it has any. Escapes stay as they are.
std::string_view unquotedToken(std::string_view token);
/// A string token as text.
std::string textOfToken(std::string_view token);

} // namespace loopscope
