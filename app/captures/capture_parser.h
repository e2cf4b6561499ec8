#pragma once

#include "app/captures/capture_builder.h"
#include "app/captures/format_reader.h"

#include <QStringDecoder>

#include <memory>

namespace loopscope {

/// Any capture: works out the encoding and the kind of file, and passes the content to its reader.
class CaptureParser final : public FormatReader {
public:
    explicit CaptureParser(CaptureBuilder& builder) : m_builder(builder) {}

    void feed(std::string_view bytes) override;
    void settle() override;
    void finish() override;

private:
    void readSignature();
    void startText();
    std::string decoded(std::string_view bytes);

    CaptureBuilder& m_builder;
    std::string m_head; ///< held back until it shows which reader is needed
    bool m_isText = false;
    std::optional<QStringDecoder> m_decoder; ///< only for UTF-16 and UTF-32
    std::unique_ptr<FormatReader> m_reader;
};

} // namespace loopscope
