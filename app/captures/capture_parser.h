#pragma once

#include "app/captures/capture_builder.h"
#include "core/qt/text_encoding.h"

#include <memory>
#include <string_view>

namespace loopscope {

/// Takes a file's content piece by piece, cut anywhere, and fills a CaptureBuilder.
class FormatReader {
public:
    virtual ~FormatReader() = default;
    virtual void feed(std::string_view bytes) = 0;
    /// Called when no more input is at hand for now. The reader then stops holding rows back as a sample of
    /// the file's layout, and adds their frames.
    virtual void settle() {}
    virtual void finish() = 0;
};

/// Reads every capture that is lines of UTF-8 or Latin-1: the known tables, any other, and plain lists.
std::unique_ptr<FormatReader> makeTextCaptureReader(CaptureBuilder& builder);

/// Empty if `text` holds only comments and blanks, or ends inside a comment.
std::string_view withoutLeadingComments(std::string_view text);

/// A game that is `followed` may print JSON of its own, so in that case only CapFrameX's JSON counts.
bool startsLikeJsonCapture(std::string_view head, bool followed);

/// Reads CapFrameX's JSON, a Chrome trace, and a bare array of frame times.
std::unique_ptr<FormatReader> makeJsonCaptureReader(CaptureBuilder& builder);

/// Any capture: works out the encoding and the kind of file, and passes the content to its reader.
class CaptureParser final : public FormatReader {
public:
    explicit CaptureParser(CaptureBuilder& builder, bool isUnpacked = false)
        : m_builder(builder), m_isUnpacked(isUnpacked)
    {
    }

    void feed(std::string_view bytes) override;
    void settle() override;
    void finish() override;

private:
    void readSignature();
    void startText();

    CaptureBuilder& m_builder;
    bool m_isUnpacked;  ///< from gzip, which is done only once
    std::string m_head; ///< held back until it shows which reader is needed
    bool m_isText = false;
    StreamDecoder m_decoder;
    std::unique_ptr<FormatReader> m_reader;
};

} // namespace loopscope
